import random

import numpy as np
import pytest
from nltk.metrics.agreement import AnnotationTask
from pytest import approx
from scipy import stats

from clustering.evaluation import score
from searchui.studies.statistics.agreement import Agreement, agreement, coincidences, resampled_alphas
from searchui.studies.statistics.scores import SUS_ITEMS, Action, Verdict, rating_scores, sus, task_scores
from searchui.tuning.intervals import Estimate, difference, mean


def test_ten_results_in_three_folders_give_the_worked_values():
    found = rating_scores(
        [
            Verdict(4, True, True, ["yes", "yes", "yes", "partly"]),
            Verdict(3, False, True, ["yes"] * 3),
            Verdict(2, False, False, ["no", "yes"]),
        ]
    )
    assert found == approx({"useful": 2 / 3, "meaningful": 1 / 3, "matching": 6 / 7, "matching_partly": 1})
    shape = score([[0, 1, 2, 3], [3, 4, 5], [6, 7]], {}, 10)
    assert (shape.coverage, shape.overlap) == (0.8, 0.125)


def test_a_sample_of_a_large_folder_stands_for_all_its_results():
    folders = [Verdict(18, True, True, ["yes", "no"]), Verdict(2, True, True, ["yes", "yes"])]
    assert rating_scores(folders)["matching"] == 11 / 20
    assert rating_scores([Verdict(2, True, False, ["yes"])])["matching"] is None


@pytest.mark.parametrize(
    ("answers", "expected"), [([3] * 10, 50), ([5, 1] * 5, 100), ([1, 5] * 5, 0), ([3] * 9, None)]
)
def test_sus_gives_the_worked_values(answers, expected):
    assert sus(dict(zip(SUS_ITEMS, answers, strict=False))) == expected


def test_a_task_is_timed_from_its_first_start_on_the_browsers_clock():
    steps = [("start", 100), ("open", 102, 7), ("mark", 103, 7), ("start", 105), ("open", 106, 7)]
    actions = [Action(*step) for step in [*steps, ("mark", 112, 1), ("mark", 115, 2), ("end", 130)]]
    actions += [Action("open", 500, 3), Action("end", 600, late=True)]  # from a tab that was left open
    assert task_scores([1, 2, 7], [1, 2, 3, 4], False, actions, 99) == approx(
        {
            "success": 1,
            "seconds": 30,
            "seconds_to_relevant": 12,
            "precision": 2 / 3,
            "recall": 0.5,
            "opened": 1,
        }
    )


def test_a_measure_that_is_unknown_is_not_zero():
    def known(*arguments):
        return {key: value for key, value in task_scores(*arguments).items() if value is not None}

    assert known([1], [], False, [], 9) == {"seconds": 9}
    assert known([], [1], False, [], 9) == {"seconds": 9, "success": 0, "recall": 0}
    assert known([1], [1], True, [], 9)["success"] == 0


def test_intervals_and_paired_differences_agree_with_scipy():
    one, other = [31, 45, 28, 60, 52, 39], [40, 44, 41, 75, 58, 50]
    assert mean([*one, None]).interval == approx(tuple(stats.ttest_1samp(one, 0).confidence_interval()))
    found = difference(dict(enumerate([*one, 1000])), dict(enumerate(other)))
    test = stats.ttest_rel(one, other)
    assert found.estimate.interval == approx(tuple(test.confidence_interval()))
    assert (found.estimate.n, found.p, found.effect) == approx((6, test.pvalue, test.statistic / 6**0.5))


def test_few_or_equal_values_get_no_interval_and_none_passes_what_is_possible():
    assert mean([]) == Estimate(0)
    assert mean([1, 2, 3, 4]) == Estimate(4, 2.5)
    assert mean([0.1] * 9).interval is None
    assert difference(dict.fromkeys(range(9), 0.3), dict.fromkeys(range(9), 0.1)).effect is None
    assert mean([1, 1, 1, 1, 0], 0, 1).interval[1] == 1


@pytest.mark.parametrize("values", [2, 3])
def test_alpha_agrees_with_nltk_where_raters_skip_items(values):
    draw = random.Random(values)
    units = [
        [item % values if draw.random() < 0.6 else draw.randrange(values) for _ in range(draw.randint(1, 6))]
        for item in range(60)
    ]
    paired = [value for unit in units if len(unit) > 1 for value in unit]

    def ordinal(one, other):
        between = sum(min(one, other) <= value <= max(one, other) for value in paired)
        return (between - (paired.count(one) + paired.count(other)) / 2) ** 2

    rows = [(rater, item, value) for item, unit in enumerate(units) for rater, value in enumerate(unit)]
    expected = (AnnotationTask(rows, ordinal) if values == 3 else AnnotationTask(rows)).alpha()
    groups = [[list(map(unit.count, range(values)))] for unit in units]
    found = agreement(groups)
    assert found.alpha == approx(expected)
    counts = np.array([unit for [unit] in groups if sum(unit) > 1], dtype=float)
    assert resampled_alphas(coincidences(counts)[None]) == approx([expected])
    assert found.interval[0] < expected < found.interval[1]
    assert agreement(groups) == found
    # Copies within a group are no further evidence.
    width = found.interval[1] - found.interval[0]
    low, high = agreement([group * 9 for group in groups]).interval
    assert high - low == approx(width, rel=0.1)


def test_alpha_is_undefined_where_ratings_never_vary_or_never_meet():
    assert agreement([[[3, 0]]] * 9) == Agreement(9, groups=9)
    assert agreement([[[1, 0]], [[0, 1]]]) == Agreement(0)
