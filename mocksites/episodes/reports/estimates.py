"""Means and paired differences, with 95% confidence intervals that treat the results of one group as related."""

from __future__ import annotations

import itertools
import math
import operator
import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from statistics import fmean

import msgspec

#: Each value with its group, which is usually its task.
Grouped = Sequence[tuple[Hashable, float]]
_Z = 1.959964
_MOST_ENUMERATED, _DRAWS = 14, 9_999
_NOISE = 1e-9


class Estimate(msgspec.Struct, frozen=True):
    value: float
    low: float
    high: float
    count: int


class Difference(Estimate, frozen=True):
    """`p` is the chance of a difference this large, either way, if it made no odds which run was which."""

    p: float


class _Groups:
    """`fewest` is how many independent results these would be worth if those of a group always agreed."""

    def __init__(self, results: Grouped) -> None:
        by_group: defaultdict[Hashable, list[float]] = defaultdict(list)
        for group, value in results:
            by_group[group].append(value)
        self.values = list(by_group.values())
        self.count = len(results)
        self.mean = math.fsum(value for _, value in results) / self.count
        self.fewest = self.count**2 / sum(len(values) ** 2 for values in self.values)

    def reach(self) -> float:
        """Student's t times the mean's standard error. The two ways agree if the groups are of one size."""
        return max(self._by_totals(), self._by_components())

    def _by_totals(self) -> float:
        """The cluster-robust error, corrected for few groups (CR2)."""
        variance = math.fsum(
            (math.fsum(values) - len(values) * self.mean) ** 2 / (1 - len(values) / self.count)
            for values in self.values
        )
        return student(max(round(self.fewest) - 1, 1)) * math.sqrt(variance) / self.count

    def _by_components(self) -> float:
        """From the variances within and between groups. It holds when a few large ones agree by chance."""
        within = fmean([_variance(values) for values in self.values if len(values) > 1] or [0])
        of_means = _variance([fmean(values) for values in self.values])
        between = of_means - within * fmean(1 / len(values) for values in self.values)
        return student(len(self.values) - 1) * math.sqrt(max(between / self.fewest + within / self.count, 0))


def _variance(values: Sequence[float]) -> float:
    """As `statistics.variance`, whose exact fractions take many times as long."""
    mean = fmean(values)
    return math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)


def estimate(results: Grouped, trials: int | None = None) -> Estimate | None:
    """The mean of results from 0 to 1, and Wilson's interval for as many independent ones as they are worth.

    For scores between the ends the interval errs on the wide side, since none vary more than passes and failures do.
    Where each result is a share of several passes and failures, `trials` is how many there are in all.
    """
    if not results:
        return None
    groups = _Groups(results)
    mean, size = groups.mean, _worth(groups, trials)
    centre = (mean + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    reach = _Z * math.sqrt(max(mean * (1 - mean), 0) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    low, high = max(centre - reach, 0.0), min(centre + reach, 1.0)
    return Estimate(_rounded(mean), _rounded(min(low, mean)), _rounded(max(high, mean)), len(results))


def _worth(groups: _Groups, trials: int | None) -> float:
    most = trials or groups.count
    if len(groups.values) == 1:
        return most
    variance = _variance([value for values in groups.values for value in values])
    if variance < _NOISE:
        # With every result alike, nothing shows that those of a group are independent.
        return groups.fewest
    if trials:
        variance = groups.mean * (1 - groups.mean) * trials / (trials - 1)
    if_independent = _Z * math.sqrt(variance / most)
    return max(most * (if_independent / max(groups.reach(), if_independent)) ** 2, groups.fewest)


def difference(pairs: Grouped) -> Difference | None:
    """The mean of differences from -1 to 1."""
    if not pairs:
        return None
    groups = _Groups(pairs)
    mean, reach = groups.mean, groups.reach() if len(groups.values) > 1 else 2
    # However well these groups agree, about this share of all could be unlike them without one having been drawn.
    unseen = _Z**2 / (groups.fewest + _Z**2)
    # Those may differ wholly. Against a clear gain or loss, they are taken to differ by no more than any drawn.
    largest = max(abs(fmean(values)) for values in groups.values)
    least, most = -largest if mean > reach + _NOISE else -1, largest if mean < -reach - _NOISE else 1
    low = max(mean - max(reach, unseen * (mean - least)), -1.0)
    high = min(mean + max(reach, unseen * (most - mean)), 1.0)
    chance = _by_swapping([math.fsum(values) for values in groups.values])
    return Difference(_rounded(mean), _rounded(low), _rounded(high), len(pairs), _rounded(chance))


def _rounded(value: float) -> float:
    """To enough places that rounding again for a table seldom errs. Adding zero turns a negative one into 0."""
    return round(value, 6) + 0.0


def _by_swapping(totals: Sequence[float]) -> float:
    """A permutation test that swaps the two runs within whole groups. It is exact unless many groups differ."""
    totals = [total for total in totals if abs(total) > _NOISE]
    seen = abs(sum(totals)) - _NOISE
    if len(totals) <= _MOST_ENUMERATED:
        swaps: list[Sequence[int]] = list(itertools.product((1, -1), repeat=len(totals)))
    else:
        draw = random.Random(0)
        swaps = [[1] * len(totals), *(draw.choices((1, -1), k=len(totals)) for _ in range(_DRAWS))]
    return sum(abs(sum(map(operator.mul, signs, totals))) >= seen for signs in swaps) / len(swaps)


@cache
def student(freedom: int) -> float:
    """The t within which 95% of Student's distribution lies. This saves depending on SciPy for one number."""
    # With t = √freedom · tan(angle), the density is in proportion to cos(angle) ** (freedom - 1).
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        is_short = _cosine_integral(angle, freedom - 1) < 0.95 * _cosine_integral(math.pi / 2, freedom - 1)
        low, high = (angle, high) if is_short else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _cosine_integral(angle: float, power: int) -> float:
    """Of cos ** power, from 0 to `angle`, by the reduction formula."""
    sine, cosine = math.sin(angle), math.cos(angle)
    total = sine if power % 2 else angle
    for n in range(2 + power % 2, power + 1, 2):
        total = (cosine ** (n - 1) * sine + (n - 1) * total) / n
    return total


def pass_at(k: int, passes: int, tries: int) -> float:
    """The chance that of `k` of these tries, drawn without replacement, at least one passed."""
    return 1 - math.comb(tries - passes, k) / math.comb(tries, k)


def pass_all(k: int, passes: int, tries: int) -> float:
    """The chance that all of them did."""
    return math.comb(passes, k) / math.comb(tries, k)
