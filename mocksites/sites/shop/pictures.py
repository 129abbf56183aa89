"""Product pictures: a drawing of the kind of thing sold, painted in a colour and a pattern.

The files in `drawings/` are SVG fragments on a 200 by 200 canvas. Their classes name a material, and `body` takes the
pattern. No word for a colour or a pattern reaches the finished picture, so that a task can require looking at it.
"""

from functools import cache
from html import escape
from pathlib import Path

COLORS = {
    "red": "#d6322e",
    "orange": "#f2831f",
    "yellow": "#f5cb23",
    "green": "#33994a",
    "teal": "#1b9a9a",
    "blue": "#2d6fdb",
    "navy": "#263a6b",
    "purple": "#8146c2",
    "pink": "#f28dbb",
    "brown": "#96633a",
    "black": "#3a3d44",
    "gray": "#8f96a1",
    "white": "#eeeeea",
}
PATTERNS = {
    "plain": "",
    "stripes": '<path d="M0 6h20v7H0z"/>',
    "dots": '<circle cx="5" cy="5" r="3.2"/><circle cx="15" cy="15" r="3.2"/>',
    "checks": '<path d="M0 0h10v10H0zM10 10h10v10H10z"/>',
    "zigzag": '<path d="M0 11 10 2l10 9v6L10 8l-10 9z"/>',
}
_FOLDER = Path(__file__).with_name("drawings")
DRAWINGS = frozenset(path.stem for path in _FOLDER.glob("*.svg"))
_MATERIALS = {"ink": "#22252b", "metal": "#b9c0c9", "paper": "#fff", "glass": "#cfe7f3", "wood": "#b9854f"}


def draw(drawing: str = "parcel", color: str = "gray", pattern: str = "plain", label: str = "") -> str:
    """Return a complete SVG document. `label` is printed on packaging; an unknown name falls back to the default."""
    tint = COLORS.get(color, COLORS["gray"])
    paints = {"tint": tint, "dark": _mix(tint, 0, 0.3), "light": _mix(tint, 255, 0.5), **_MATERIALS}
    selectors = ",".join(f".{name}" for name in ("body", *paints))
    style = (
        f"{selectors}{{stroke:#0003;stroke-linejoin:round}}.body{{fill:url(#p)}}"
        + "".join(f".{name}{{fill:{paint}}}.line.{name}{{stroke:{paint}}}" for name, paint in paints.items())
        + ".line{fill:none;stroke-linecap:round}.dashed{stroke-linecap:butt}"
        + "text{font:700 10px sans-serif;text-anchor:middle;fill:#22252b;transform:translateX(100px)}"
    )
    motif = "#6b7280" if color == "white" else "#fff"
    shapes = _fragment(drawing if drawing in DRAWINGS else "parcel").replace("$label", escape(_fitting(label)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200" width="400" height="400"><style>{style}</style>'
        f'<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">'
        f'<path fill="{tint}" d="M-1-1h22v22H-1z"/><g fill="{motif}">{PATTERNS.get(pattern, "")}</g></pattern>'
        f'<path fill="#f5f4f1" d="M0 0h200v200H0z"/><ellipse cx="100" cy="177" rx="62" ry="5" fill="#0001"/>'
        f"{shapes}</svg>"
    )


@cache
def _fragment(drawing: str) -> str:
    return (_FOLDER / f"{drawing}.svg").read_text(encoding="utf-8")


def _fitting(label: str) -> str:
    label = "".join(filter(str.isprintable, label))
    return label if len(label) <= 11 else label.partition(" ")[0][:11]


def _mix(color: str, towards: int, share: float) -> str:
    return "#" + bytes(round(part + (towards - part) * share) for part in bytes.fromhex(color[1:])).hex()
