"""The report's statistics, against published values, other ways of working them out, and simulated runs."""

import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mocksites.episodes.reports import estimates
from mocksites.episodes.reports.estimates import difference, estimate, pass_all, pass_at, student
from tests.runs import simulated


@pytest.mark.parametrize(("passed", "count", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)])
def test_independent_episodes_get_wilsons_interval(passed, count, low, high):
    found = estimate([(f"task-{number}", number < passed) for number in range(count)])
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize("passed", [0, 3, 10])
def test_variants_that_always_agree_add_no_confidence(passed):
    once = [(f"task-{number}", number < passed) for number in range(10)]
    assert (estimate(once * 5).low, estimate(once * 5).high) == (estimate(once).low, estimate(once).high)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.floats(0, 1)), min_size=1))
def test_an_interval_holds_its_mean_and_is_never_a_point(results):
    found = estimate(results)
    assert 0 <= found.low <= found.value <= found.high <= 1 and found.low < found.high


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.7062), (2, 4.3027), (5, 2.5706), (30, 2.0423), (1000, 1.9623)])
def test_students_t_is_that_of_the_tables(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=1e-4)


def test_related_variants_get_korn_and_graubards_number_of_episodes():
    draw = np.random.default_rng(3)
    passes = draw.random((31, 6)) < draw.beta(1, 2, (31, 1))
    design_effect = (passes.mean(axis=1).var(ddof=1) / 31) / (passes.var(ddof=1) / passes.size)
    size, rate, z = passes.size / design_effect * (1.959964 / 2.0423) ** 2, passes.mean(), 1.959964
    assert 31 < size < passes.size
    # Wilson's ends are where the score test's statistic equals z.
    ends = sorted(np.roots([1 + z**2 / size, -2 * rate - z**2 / size, rate**2]))
    found = estimate([(task, bool(value)) for (task, _), value in np.ndenumerate(passes)])
    assert [found.low, found.high] == pytest.approx(ends, abs=1e-4)


def test_a_difference_has_the_paired_t_interval_of_the_tasks_means():
    gains = np.random.default_rng(4).choice([-1, 0, 1], (31, 1)) * np.random.default_rng(5).random((31, 4))
    reach = 2.0423 * gains.mean(axis=1).std(ddof=1) / math.sqrt(31)
    found = difference([(task, float(value)) for (task, _), value in np.ndenumerate(gains)])
    assert [found.low, found.high] == pytest.approx([gains.mean() - reach, gains.mean() + reach], abs=1e-4)


@pytest.mark.parametrize(("better", "worse", "within"), [(6, 0, 1e-4), (9, 3, 1e-4), (4, 4, 0), (25, 12, 0.006)])
def test_with_one_variant_a_task_the_p_is_mcnemars(better, worse, within):
    exact = min(2 * sum(math.comb(better + worse, n) for n in range(worse + 1)) / 2 ** (better + worse), 1)
    gains = list(enumerate([1] * better + [-1] * worse + [0] * 20))
    assert difference(gains).p == pytest.approx(exact, abs=within)
    assert difference(gains * 10).p == difference(gains).p, "Variants that always agree are no more evidence"


def test_a_small_gain_on_nearly_every_task_is_found_and_no_difference_proves_nothing():
    found = difference([(task, [0.1, 0.2, 0.0, 0.1][task % 4]) for task in range(24)])
    assert found.low > 0 and found.p < 0.001
    found = difference([(task, 0) for task in range(20)] * 50)
    assert (found.low, found.high, found.p) == pytest.approx((-0.1611, 0.1611, 1), abs=1e-4)


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.floats(-1, 1)), min_size=1))
def test_a_difference_is_never_certain_and_turns_with_the_runs(gains):
    found, turned = difference(gains), difference([(task, -gain) for task, gain in gains])
    assert -1 <= found.low <= found.value <= found.high <= 1 and found.low < found.high and 0 < found.p <= 1
    assert (turned.low, turned.high, turned.p) == (-found.high, -found.low, found.p)


def test_pass_at_k_and_pass_all_k_are_the_shares_of_all_subsets():
    for passes, k in itertools.product(range(7), range(1, 7)):
        subsets = list(itertools.combinations([True] * passes + [False] * (6 - passes), k))
        assert pass_at(k, passes, 6) == pytest.approx(sum(map(any, subsets)) / len(subsets))
        assert pass_all(k, passes, 6) == pytest.approx(sum(map(all, subsets)) / len(subsets))


@pytest.mark.parametrize("case", simulated.CASES)
def test_intervals_hold_the_truth_nineteen_times_in_twenty(case, monkeypatch):
    monkeypatch.setattr(estimates, "_by_swapping", lambda totals: 1)
    rate, if_unrelated, twice, gain = simulated.covered(case, 200)
    # 0.91 is two and a half standard errors short of 0.95.
    assert min(rate, twice, gain) >= 0.91
    assert if_unrelated < 0.91 or "unrelated" in case


def test_runs_that_are_equally_good_are_seldom_told_apart():
    draw, sizes, alarms = random.Random(1), [5] * 8, 0
    for _ in range(400):
        runs = [simulated.play(draw, sizes, simulated.chances(draw, 8, 0.4, 0.5)) for _ in range(2)]
        alarms += difference([(task, new - old) for (task, old), (_, new) in zip(*runs, strict=True)]).p <= 0.05
    assert 0 < alarms <= 0.07 * 400
