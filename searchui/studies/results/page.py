"""A study's statistics as the page shows them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from clustering.evaluation import score
from searchui.studies.models import Question, Stimulus
from searchui.studies.results import analysis
from searchui.studies.results.data import Data
from searchui.studies.results.measures import SECONDS, SUCCESS, USEFUL, Measure, number
from searchui.studies.statistics.agreement import ENOUGH_GROUPS, Agreement
from searchui.studies.taking.plan import slot_count
from searchui.tuning import plots
from searchui.tuning.intervals import ENOUGH, Difference, Estimate, average, mean

ANSWERS_SHOWN = 50
AGREED_ON = {
    "useful": "The folder is useful",
    "meaningful": "The label is meaningful",
    "belongs": "A result belongs",
}


@dataclass(frozen=True)
class Cell:
    value: str = "–"
    note: str = ""


@dataclass(frozen=True)
class Progress:
    slots: list[int]  # how many have completed each order of the conditions
    unbalanced: bool
    consented: int
    completed: int
    active: int
    left: int


@dataclass(frozen=True)
class StimulusRow:
    stimulus: Stimulus
    n: int
    cells: list[str]


def context(data: Data) -> dict[str, Any]:
    enough = len(data.completed) >= ENOUGH
    findings = [
        each for each in analysis.findings(data) if any(estimate.n for estimate in each.estimates.values())
    ]
    comparisons = defaultdict(list)
    for finding in findings if enough else []:
        for pair, found in finding.differences.items():
            comparisons[pair].append(compared(finding.measure, found))
    shown = {
        "study": data.study,
        "conditions": list(data.conditions.values()),
        "progress": progress(data),
        "enough": enough,
        "needed": ENOUGH,
        "unjudged": not data.study.is_rating and not any(task.relevant for task in data.tasks.values()),
        "measures": [
            (
                each.measure,
                [cell(each.measure, found, len(data.completed)) for found in each.estimates.values()],
            )
            for each in findings
        ],
        "plots": drawn(plot(each.measure, each.measure.title, each.estimates) for each in findings),
        "comparisons": list(comparisons.items()),
        "stimuli": list(by_stimulus(data)),
        "questions": list(own_questions(data)),
    }
    if data.study.is_rating and enough:
        shown["ranks"] = drawn(
            plot(USEFUL, condition.name, {f"Folder {rank}": found for rank, found in ranks.items()})
            for condition, ranks in analysis.usefulness_by_rank(data).items()
        )
    if data.study.is_rating and len(data.completed) >= 2:  # its interval is over folders, not people
        shown["agreements"] = [
            (AGREED_ON[question], list(map(agreed, found.values())))
            for question, found in analysis.agreements(data).items()
        ]
    return shown


def progress(data: Data) -> Progress:
    since = timezone.now() - timedelta(minutes=data.study.abandon_minutes)
    unfinished = [each for each in data.participants.values() if not each.completed]
    active = sum(each.last_seen > since for each in unfinished)
    filled = Counter(data.participants[pk].slot for pk in data.completed)
    slots = [filled[slot] for slot in range(slot_count(len(data.conditions)))]
    return Progress(
        slots=slots,
        unbalanced=len(set(slots)) > 1,
        consented=len(data.participants),
        completed=len(data.completed),
        active=active,
        left=len(unfinished) - active,
    )


def interval_text(measure: Measure, estimate: Estimate, signed: bool = False) -> str:
    if estimate.interval:
        return " to ".join(measure.text(end, signed) for end in estimate.interval)
    return "too few to tell" if estimate.n < ENOUGH else "all alike"


def cell(measure: Measure, estimate: Estimate, everybody: int | None = None) -> Cell:
    if estimate.value is None:
        return Cell()
    count = "" if estimate.n == everybody else f", n = {estimate.n}"
    return Cell(measure.text(estimate.value) + measure.unit, interval_text(measure, estimate) + count)


def compared(measure: Measure, found: Difference) -> dict[str, Any]:
    estimate = found.estimate
    row = {"title": measure.title, "n": estimate.n, "difference": Cell(note="too few to tell")}
    if estimate.value is not None and estimate.n >= ENOUGH:
        value = measure.text(estimate.value, signed=True) + measure.unit.replace("%", " points")
        row["difference"] = Cell(value, interval_text(measure, estimate, signed=True))
    if found.effect is not None and found.p is not None:
        row["effect"] = number(found.effect, 2, signed=True)
        row["p"] = "< 0.001" if found.p < 0.001 else number(found.p, 3)
    return row


def agreed(found: Agreement) -> Cell:
    if found.alpha is None:
        return Cell("undefined", "the ratings never vary" if found.units else "nothing has two raters")
    ends = " to ".join(number(end, 2) for end in found.interval or ())
    why_none = "all folders alike" if found.groups >= ENOUGH_GROUPS else "too few folders for an interval"
    return Cell(number(found.alpha, 2), ends or why_none)


def plot(measure: Measure, title: str, estimates: Mapping[Any, Estimate]) -> plots.Dots | None:
    rows, texts = [], []
    for label, each in estimates.items():
        if each.value is not None and each.n >= ENOUGH:
            value, low, high = map(measure.shown, (each.value, *(each.interval or (each.value, each.value))))
            rows.append((str(label), value, low, high))
            texts.append(f"{cell(measure, each).value} ({interval_text(measure, each)})")
    highest = measure.highest if math.isfinite(measure.highest) else measure.lowest + 1
    span = [measure.shown(measure.lowest), measure.shown(highest)]
    return plots.dots(rows, title=title, texts=texts, span=span) if rows else None


def drawn(found: Iterable[plots.Dots | None]) -> list[plots.Dots]:
    return [each for each in found if each]


def by_stimulus(data: Data) -> Iterator[StimulusRow]:
    scores = defaultdict(list)
    for trial in data.counted:
        scores[trial.stimulus_id].append(data.scores[trial.pk])
    for stimulus in data.stimuli.values():
        if stimulus.task.practice:
            continue
        own, cells = scores[stimulus.pk], []
        for measure in [USEFUL] if data.study.is_rating else [SUCCESS, SECONDS]:
            value = average(each[measure.key] for each in own)
            cells.append("–" if value is None else measure.text(value) + measure.unit)
        if data.study.is_rating:
            folders = [each.documents for each in stimulus.clustering.found.clusters]
            shape = score(folders, {}, len(stimulus.task.result_set.hits))
            cells += [f"{shape.coverage:.0%}", number(shape.overlap, 2)]
        yield StimulusRow(stimulus, len(own), cells)


def own_questions(data: Data) -> Iterator[dict[str, Any]]:
    """Those that are not among the measures."""
    for question in data.questions:
        if analysis.is_compared(question):
            continue
        given = defaultdict(list)
        for each in data.answers:
            if each.participant_id in data.completed and question.item in each.values:
                given[each.condition_id].append(each.values[question.item])
        for condition, values in given.items():
            row = {"question": question, "condition": data.conditions.get(condition or 0), "n": len(values)}
            if question.kind == Question.Kind.SCALE:
                yield row | {"mean": cell(analysis.scale(question), mean(values, 1, 5), len(values))}
            elif question.kind == Question.Kind.CHOICE:
                counts = Counter(values)
                yield row | {"counts": [(choice, counts[choice]) for choice in question.choices]}
            else:
                yield row | {"texts": values[:ANSWERS_SHOWN]}
