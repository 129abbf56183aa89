"""Charts as SVG that stands alone: no script, no style sheet and no font of its own."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from mocksites.episodes.reports.estimates import Estimate
from mocksites.episodes.reports.measures import Amount, Effort
from mocksites.episodes.reports.summaries import Summary
from mocksites.episodes.reports.tables import GROUPINGS, names_in

#: The page's. Each run also has a shape, for print without colour.
_COLOURS = ("#6b63ea", "#ee9a35", "#1fa8b8", "#d862a6", "#8aa832", "#7c8498")
_SHAPES = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0",
    "m-4 -4h8v8h-8z",
    "m0 -5.5l5.5 9.5h-11z",
    "m0 -5.5l5.5 5.5l-5.5 5.5l-5.5 -5.5z",
    "m0 5.5l5.5 -9.5h-11z",
)
_INK, _GRID = "#1b1d29", "#e0e2ea"
_WIDTH, _RIGHT, _LINE = 520, 496, 17
_SHARES = (0, 0.25, 0.5, 0.75, 1)
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
Scale = Callable[[float], float]


class _Canvas:
    """It begins with a legend of the runs, and `top` is where that ends."""

    def __init__(self, title: str, runs: Sequence[Summary]) -> None:
        self._root = Element(
            "svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "font-family": "Helvetica, Arial, sans-serif"}
        )
        SubElement(self._root, "title").text = title
        for number, run in enumerate(runs):
            self.mark(66, 12 + _LINE * number, number)
            self.text(78, 12 + _LINE * number, _cut(run.name, 56), "start")
        self.top = 18 + _LINE * len(runs)

    def text(self, x: float, y: float, text: str, anchor: str = "middle", *, upright: bool = False) -> None:
        place = {"x": f"{x:.1f}", "y": f"{y + 4:.1f}", "text-anchor": anchor, "font-size": "12", "fill": _INK}
        turn = {"transform": f"rotate(-90 {x:.1f} {y:.1f})"} if upright else {}
        SubElement(self._root, "text", place | turn).text = _NOT_XML.sub(" ", text)

    def line(self, points: Sequence[tuple[float, float]], colour: str = _GRID, *, dashed: bool = False) -> None:
        look = {"fill": "none", "stroke": colour, "stroke-width": "1" if colour == _GRID else "1.5"}
        look |= {"stroke-dasharray": "5 3"} if dashed else {}
        SubElement(self._root, "polyline", look, points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points))

    def mark(self, x: float, y: float, run: int, *, hollow: bool = False) -> None:
        shape = f"M{x:.1f} {y:.1f}{_SHAPES[run % len(_SHAPES)]}"
        SubElement(self._root, "path", d=shape, fill="#fff" if hollow else _colour(run), stroke=_colour(run))

    def axes(self, across: str, ticks: dict[float, str], up: str, form: str) -> Scale:
        """Shares go up, and `ticks` are by their place across. Gives a share's height."""

        def height(share: float) -> float:
            return self.top + 240 * (1 - share)

        for share in _SHARES:
            self.line([(60, height(share)), (_RIGHT, height(share))])
            self.text(52, height(share), f"{share:{form}}", "end")
        for x, label in ticks.items():
            self.line([(x, height(0)), (x, height(0) + 5)])
            self.text(x, height(0) + 15, label)
        self.text((60 + _RIGHT) / 2, height(0) + 36, across)
        self.text(9, height(0.5), up, upright=True)
        return height

    def finished(self, height: float) -> str:
        self._root.attrib |= {"viewBox": f"0 0 {_WIDTH} {height:.0f}", "width": str(_WIDTH), "height": f"{height:.0f}"}
        return tostring(self._root, encoding="unicode") + "\n"


def _colour(run: int) -> str:
    return _COLOURS[run % len(_COLOURS)]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2 - 1) :]}"


def charts(runs: Sequence[Summary]) -> dict[str, str]:
    """By name, without those that would be empty."""
    made = {"score-against-cost": _score_against_cost(runs), "repeats": _repeats(runs)}
    made |= {f"by-{noun}": _pass_rates(runs, part) for part, noun in GROUPINGS.items()}
    return {name: chart for name, chart in made.items() if chart}


def _spending(efforts: Sequence[Effort]) -> tuple[str, list[float]]:
    """The best measure of cost that every run has."""

    def means(*amounts: Amount | None) -> float:
        return sum(amount.mean for amount in amounts if amount)

    if all(effort.cost for effort in efforts):
        return "cost of an episode ($)", [means(effort.cost) for effort in efforts]
    if all(effort.input_tokens for effort in efforts):
        return "tokens of an episode", [means(effort.input_tokens, effort.output_tokens) for effort in efforts]
    return "steps of an episode", [means(effort.steps) for effort in efforts]


def _score_against_cost(runs: Sequence[Summary]) -> str | None:
    scores = {number: run.overall.mean_score for number, run in enumerate(runs) if run.overall.mean_score}
    if not scores:
        return None
    measure, amounts = _spending([runs[number].effort for number in scores])
    rough = (max(amounts) or 1) * 1.05 / 5
    step = next(size for base in (1, 2, 5, 10) if (size := base * 10 ** math.floor(math.log10(rough))) >= rough)
    count = math.ceil(5 * rough / step)

    def across(amount: float) -> float:
        return float(60 + (_RIGHT - 60) * amount / (step * count))

    canvas = _Canvas(f"Mean score against the mean {measure}", runs)
    ticks = {across(step * n): f"{step * n:,.10g}" for n in range(count + 1)}
    height = canvas.axes(f"Mean {measure}", ticks, "Mean score, with its 95% interval", ".2f")
    for (number, score), amount in zip(scores.items(), amounts, strict=True):
        canvas.line([(across(amount), height(score.low)), (across(amount), height(score.high))], _colour(number))
        canvas.mark(across(amount), height(score.value), number)
    return canvas.finished(height(0) + 48)


def _repeats(runs: Sequence[Summary]) -> str | None:
    tries = sorted({one.k for run in runs for one in run.repeats})
    if len(tries) < 2:
        return None
    # Tries go up by ones and then by doubling, which a logarithmic scale suits.
    across = {k: 76 + (_RIGHT - 92) * math.log(k) / math.log(tries[-1]) for k in tries}
    canvas = _Canvas("pass@k and pass^k", runs)
    ticks = {x: str(k) for k, x in across.items() if tries[-1] <= 10 or k.bit_count() == 1}
    height = canvas.axes("Tries, k", ticks, "pass@k (solid) and pass^k (dashed)", ".0%")
    for number, run in enumerate(runs):
        for is_all in (True, False):
            found = {one.k: one.pass_all_k if is_all else one.pass_at_k for one in run.repeats}
            points = [(across[k], height(share.value)) for k, share in found.items() if share]
            canvas.line(points, _colour(number), dashed=is_all)
            for x, y in points:
                canvas.mark(x, y, number, hollow=is_all)
    return canvas.finished(height(0) + 48)


def _pass_rates(runs: Sequence[Summary], part: str) -> str | None:
    if not (names := names_in(runs, part)):
        return None
    labels = [_cut(name, 26) for name in names]
    left, band = max(20 + 7 * max(map(len, labels)), 60), 13 * len(runs) + 12

    def across(share: float) -> float:
        return left + (_RIGHT - left) * share

    canvas = _Canvas(f"Pass rate by {GROUPINGS[part]}", runs)
    bottom = canvas.top + band * len(names)
    for share in _SHARES:
        canvas.line([(across(share), canvas.top), (across(share), bottom)])
        canvas.text(across(share), bottom + 13, f"{share:.0%}")
    canvas.text(across(0.5), bottom + 34, "Pass rate, with its 95% interval")
    for row, (name, label) in enumerate(zip(names, labels, strict=True)):
        top = canvas.top + band * row
        canvas.line([(left, top + band), (_RIGHT, top + band)])
        canvas.text(left - 12, top + band / 2, label, "end")
        for number, run in enumerate(runs):
            rate: Estimate | None = (figures := getattr(run, part).get(name)) and figures.pass_rate
            if rate:
                y = top + 12.5 + 13 * number
                canvas.line([(across(rate.low), y), (across(rate.high), y)], _colour(number))
                canvas.mark(across(rate.value), y, number)
    return canvas.finished(bottom + 46)
