"""How often the report's intervals hold the truth, on simulated runs. As a program, it prints the docs' table."""

import math
import random

from mocksites.episodes.reports.estimates import difference, estimate, pass_all

#: The variants of each task, the true pass rate, and the correlation between two variants of a task.
CASES = {
    "5 tasks × 20": ([20] * 5, 0.5, 0.5),
    "20 tasks × 5": ([5] * 20, 0.3, 0.5),
    "20 tasks × 5, rarely passed": ([5] * 20, 0.05, 0.3),
    "20 tasks × 5, unrelated": ([5] * 20, 0.3, 0.001),
    "20 tasks, of which 3 × 30 and the rest × 2": ([30] * 3 + [2] * 17, 0.3, 0.5),
    "100 tasks × 3": ([3] * 100, 0.3, 0.5),
}


def chances(draw, tasks, rate, correlation):
    weight = 1 / correlation - 1
    return [draw.betavariate(rate * weight, (1 - rate) * weight) for _ in range(tasks)]


def play(draw, sizes, by_task):
    return [(task, draw.random() < by_task[task]) for task, size in enumerate(sizes) for _ in range(size)]


def covered(case, runs):
    """How often intervals hold: the pass rate, the same if variants were taken as unrelated, pass^2, and a gain."""
    (sizes, rate, correlation), draw, held = CASES[case], random.Random(case), [0] * 4
    truths = rate, rate, rate**2 + correlation * rate * (1 - rate), 0.2 * (1 - rate)
    for _ in range(runs):
        first = chances(draw, len(sizes), rate, correlation)
        tries = [play(draw, sizes, first) for _ in range(4)]
        twice = [(each[0][0], pass_all(2, sum(passed for _, passed in each), 4)) for each in zip(*tries, strict=True)]
        # The second agent masters one task in five, and is as the first on the others.
        after = play(draw, sizes, [1 if draw.random() < 0.2 else chance for chance in first])
        gains = [(task, new - old) for (task, old), (_, new) in zip(tries[0], after, strict=True)]
        unrelated = list(enumerate(passed for _, passed in tries[0]))
        found = estimate(tries[0]), estimate(unrelated), estimate(twice, 2 * len(twice)), difference(gains)
        held = [count + (one.low <= truth <= one.high) for count, one, truth in zip(held, found, truths, strict=True)]
    return [count / runs for count in held]


if __name__ == "__main__":
    from unittest.mock import patch

    # The permutation test is nearly all of the work, and no part of an interval.
    with patch("mocksites.episodes.reports.estimates._by_swapping", lambda totals: math.nan):
        for case in CASES:
            print(f"| {case} |", *(f"{share:.1%} |" for share in covered(case, 2000)))
