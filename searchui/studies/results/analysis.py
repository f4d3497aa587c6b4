"""A study's statistics. A participant's trials are averaged first, so that each person counts once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from searchui.studies.models import Condition, Judgment, Question
from searchui.studies.results.data import Data
from searchui.studies.results.measures import RATING, SUS, TASKS, Measure
from searchui.studies.statistics.agreement import Agreement, Unit, agreement
from searchui.studies.statistics.scores import sus
from searchui.tuning.intervals import Difference, Estimate, difference, mean

Observation = tuple[int | None, int, float | None]  # a condition, a participant and a value


@dataclass(frozen=True)
class Finding:
    measure: Measure
    estimates: dict[Condition, Estimate]
    differences: dict[tuple[Condition, Condition], Difference]  # the first less the second


def findings(data: Data) -> list[Finding]:
    return [finding(data, measure, observations) for measure, observations in observed(data)]


def trial_measures(data: Data) -> list[Measure]:
    return RATING if data.study.is_rating else TASKS


def observed(data: Data) -> Iterator[tuple[Measure, list[Observation]]]:
    trials = [
        (each.stimulus.condition_id, each.participant_id, data.scores[each.pk]) for each in data.counted
    ]
    for measure in trial_measures(data):
        yield measure, [(condition, who, scores[measure.key]) for condition, who, scores in trials]
    forms = [
        (each.condition_id, each.participant_id, each.values)
        for each in data.answers
        if each.participant_id in data.completed
    ]
    if data.study.sus:
        yield SUS, [(condition, who, sus(values)) for condition, who, values in forms]
    for question in filter(is_compared, data.questions):
        yield (
            scale(question),
            [(condition, who, values.get(question.item)) for condition, who, values in forms],
        )


def is_compared(question: Question) -> bool:
    return question.kind == Question.Kind.SCALE and question.when == Question.When.CONDITION


def scale(question: Question) -> Measure:
    return Measure(question.item, question.text, "Agreement, from 1 to 5.", "", 1, 5, 1)


def finding(data: Data, measure: Measure, observations: Iterable[Observation]) -> Finding:
    values: dict[int | None, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for condition, who, value in observations:
        if value is not None:
            values[condition][who].append(value)
    means = {
        condition: {who: fmean(own) for who, own in values[pk].items()}
        for pk, condition in data.conditions.items()
    }
    return Finding(
        measure,
        {each: mean(means[each].values(), measure.lowest, measure.highest) for each in means},
        {
            (later, earlier): difference(means[later], means[earlier], measure.highest - measure.lowest)
            for earlier, later in combinations(means, 2)
        },
    )


def usefulness_by_rank(data: Data) -> dict[Condition, dict[int, Estimate]]:
    votes: dict[Condition, dict[int, dict[int, list[bool]]]] = {each: {} for each in data.conditions.values()}
    for trial in data.counted:
        ranks = {row["folder"]: row["rank"] for row in trial.stimulus.sheet}
        for each in data.judgments[trial.pk]:
            raters = votes[trial.stimulus.condition].setdefault(ranks[each.folder], {})
            raters.setdefault(trial.participant_id, []).append(each.useful)
    return {
        condition: {rank: mean(map(fmean, ranks[rank].values()), 0, 1) for rank in sorted(ranks)}
        for condition, ranks in votes.items()
    }


def agreements(data: Data) -> dict[str, dict[Condition, Agreement]]:
    """By question, then by condition."""
    panels: dict[Condition, list[list[Judgment]]] = {each: [] for each in data.conditions.values()}
    for (stimulus, _), panel in data.panels.items():
        panels[data.stimuli[stimulus].condition].append(panel)
    return {
        question: {
            condition: agreement(units(panel, question) for panel in own) for condition, own in panels.items()
        }
        for question in ("useful", "meaningful", "belongs")
    }


def units(panel: list[Judgment], question: str) -> list[Unit]:
    if question == "belongs":
        return [list(map(votes.count, Judgment.Belongs.values)) for votes in belonging(panel).values()]
    yes = sum(getattr(each, question) for each in panel)
    return [[yes, len(panel) - yes]]


def belonging(panel: list[Judgment]) -> dict[int, list[str]]:
    """What the raters of one folder said of each result."""
    votes = defaultdict(list)
    for each in panel:
        for position, answer in each.belongs.items():
            votes[int(position)].append(answer)
    return votes
