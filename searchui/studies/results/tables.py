"""The tidy tables of the download. Each declares its columns, and the codebook is made of those."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from searchui.studies.models import Event, Trial
from searchui.studies.results import analysis
from searchui.studies.results.data import Data
from searchui.studies.results.measures import RATING, TASKS
from searchui.studies.statistics.scores import sus
from searchui.tuning.intervals import Estimate

Row = dict[str, Any]
Rows = Iterator[Row]


@dataclass(frozen=True)
class Table:
    name: str
    row: str  # what one row stands for
    columns: dict[str, str]
    rows: Callable[[Data], Rows]


TABLES: list[Table] = []


def table(row: str, /, **columns: str) -> Callable[[Callable[[Data], Rows]], Table]:
    def declare(rows: Callable[[Data], Rows]) -> Table:
        TABLES.append(Table(f"{rows.__name__}.csv", row, columns, rows))
        return TABLES[-1]

    return declare


WHO = {"participant": "A random pseudonym."}
WHERE = WHO | {
    "trial": "Its place in the participant's plan.",
    "task": "The task's id in stimuli.json.",
    "condition": "The condition's name.",
    "practice": "1 for the practice task.",
    "counted": "1 if the statistics use it: it is no practice, and the participant completed the study.",
}
FOLDER = "The folder's key in stimuli.json: 3 is the third folder, and 3-1 its first child."
RANK = "The result's rank in the whole list, from 1, as in stimuli.json."


def where(data: Data, trial: Trial) -> Row:
    return {
        "participant": trial.participant.pseudonym,
        "trial": trial.number,
        "task": trial.stimulus.task_id,
        "condition": trial.stimulus.condition.name,
        "practice": trial.stimulus.task.practice,
        "counted": data.counts(trial),
    }


@table(
    "a person who consented and has not withdrawn",
    **WHO,
    slot="Their row of the Latin square, from 0.",
    consent_version="The consent text that they agreed to, in stimuli.json.",
    consented="When they agreed.",
    last_seen="When they were last active.",
    completed="When they completed the study. Empty if they have not.",
)
def participants(data: Data) -> Rows:
    for each in data.participants.values():
        yield {
            "participant": each.pseudonym,
            "slot": each.slot,
            "consent_version": each.consent.number,
            "consented": each.consented,
            "last_seen": each.last_seen,
            "completed": each.completed,
        }


@table(
    "a task or result set in a participant's plan",
    **WHERE,
    query="The search whose results were shown. Empty for a file that names none.",
    started="On the server's clock. Empty if it was never reached.",
    finished="On the server's clock. An unfinished trial has no measures.",
    gave_up="1 if the participant gave up.",
    marked="The ranks of the results that stood marked, parted by spaces.",
    **{each.key: f"Search tasks only. {each.meaning}" for each in TASKS},
    **{each.key: f"Rating studies only. {each.meaning}" for each in RATING},
)
def trials(data: Data) -> Rows:
    for each in data.trials.values():
        yield where(data, each) | {
            "query": each.stimulus.task.searched_for,
            "started": each.started,
            "finished": each.finished,
            "gave_up": each.gave_up,
            "marked": " ".join(str(position + 1) for position in sorted(each.marks)),
            **data.scores.get(each.pk, {}),
        }


@table(
    "something done in the browser",
    **WHERE,
    client="A random name for the counter of `sequence`. Each page load has its own, so sort by time.",
    sequence="The event's number within its client.",
    kind=f"One of: {', '.join(Event.Kind.values)}. Hidden and shown are said of the browser's tab.",
    client_time="When it happened, on the browser's clock.",
    server_time="When it arrived.",
    folder=FOLDER,
    rank=RANK,
    shown_rank="The result's rank in the list that was on the screen.",
    page="The page of that list.",
)
def events(data: Data) -> Rows:
    same = ("client", "sequence", "kind", "client_time", "server_time", "folder", "shown_rank", "page")
    for each in data.events().iterator():
        if trial := data.trials.get(each.trial_id):
            rank = None if each.result is None else each.result + 1
            yield where(data, trial) | {name: getattr(each, name) for name in same} | {"rank": rank}


@table(
    "one answer about a folder, or about a result in it",
    **WHERE,
    folder=FOLDER,
    folder_rank="The folder's place in the sidebar, from 1.",
    label="The folder's label.",
    size="How many results the folder holds, rated or not.",
    question="meaningful (the label), useful (the folder) or belongs (a result).",
    rank=f"{RANK} Only for belongs.",
    answer="yes or no; for belongs also partly.",
    answered="When it arrived.",
)
def judgments(data: Data) -> Rows:
    for trial in data.trials.values():
        sheet = {row["folder"]: row for row in trial.stimulus.sheet}
        for each in data.judgments[trial.pk]:
            folder = sheet[each.folder]
            row = where(data, trial) | {name: folder[name] for name in ("folder", "label", "size")}
            row |= {"folder_rank": folder["rank"], "answered": each.created}
            for question in ("meaningful", "useful"):
                yield row | {"question": question, "answer": "yes" if getattr(each, question) else "no"}
            for position, answer in each.belongs.items():
                yield row | {"question": "belongs", "rank": int(position) + 1, "answer": answer}


@table(
    "one answered item of a questionnaire",
    **WHO,
    counted="1 if the participant completed the study.",
    when="start, condition (after one) or end.",
    condition="The condition that it followed.",
    item="sus1 to sus10, or a question's id, as in stimuli.json; or sus for the score of those ten.",
    answer="A text, a SUS score, or a number from 1 (strongly disagree) to 5 (strongly agree).",
    answered="When it arrived.",
)
def questionnaires(data: Data) -> Rows:
    for each in data.answers:
        row = {
            "participant": data.participants[each.participant_id].pseudonym,
            "counted": each.participant_id in data.completed,
            "when": each.when,
            "condition": data.conditions[each.condition_id].name if each.condition_id else None,
            "answered": each.created,
        }
        for item, answer in (each.values | {"sus": sus(each.values)}).items():
            if answer is not None:
                yield row | {"item": item, "answer": answer}


@table(
    "a statistic of the results page",
    statistic="mean; difference (condition less baseline, within participants); or alpha (Krippendorff's).",
    measure="A column of trials.csv, an item of questionnaires.csv or a question of judgments.csv.",
    condition=WHERE["condition"],
    baseline="The other condition of a difference.",
    folder_rank="Only for usefulness by the folder's rank.",
    n="Participants; for alpha, the folders or results with two or more ratings.",
    value="The statistic. Empty where it is undefined.",
    low="The lower end of its 95% interval. Empty with too few participants, or where nothing varies.",
    high="The upper end.",
    sd="The standard deviation between participants.",
    effect="Cohen's d_z: the mean difference over its standard deviation.",
    p="Of the two-sided paired t test, not corrected for the number of comparisons.",
)
def summary(data: Data) -> Rows:
    for finding in analysis.findings(data):
        key = finding.measure.key
        for condition, estimate in finding.estimates.items():
            yield statistic("mean", key, condition.name, estimate)
        for (condition, baseline), found in finding.differences.items():
            test = {"baseline": baseline.name, "effect": found.effect, "p": found.p}
            yield statistic("difference", key, condition.name, found.estimate) | test
    if not data.study.is_rating:
        return
    for condition, ranks in analysis.usefulness_by_rank(data).items():
        for rank, estimate in ranks.items():
            yield statistic("mean", "useful", condition.name, estimate) | {"folder_rank": rank}
    for question, by_condition in analysis.agreements(data).items():
        for condition, each in by_condition.items():
            yield statistic(
                "alpha", question, condition.name, Estimate(each.units, each.alpha, each.interval)
            )


def statistic(kind: str, measure: str, condition: str, estimate: Estimate) -> Row:
    low, high = estimate.interval or (None, None)
    numbers = {"n": estimate.n, "value": estimate.value, "low": low, "high": high, "sd": estimate.sd}
    return {"statistic": kind, "measure": measure, "condition": condition, **numbers}
