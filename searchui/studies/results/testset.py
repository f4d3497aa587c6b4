"""Ratings as a test set for tuning."""

from django.db import transaction

from clustering.evaluation import LabelledQuery
from searchui.config import locks
from searchui.config.locks import To
from searchui.documents.record import as_documents
from searchui.studies.models import Judgment, Stimulus, Study
from searchui.studies.results.analysis import belonging
from searchui.studies.results.data import Data
from searchui.tuning.models import TestSet, columns_of

# A test set outlives a withdrawal, and what one or two raters confirm is their own answers.
FEWEST_RATERS = 3


def confirmed(data: Data, stimulus: Stimulus) -> dict[int, str]:
    """The useful folder that most raters put each result in. Of equals, the higher folder has it."""
    best: dict[int, tuple[float, str]] = {}
    for row in stimulus.sheet:
        panel = data.panels.get((stimulus.pk, row["folder"]), [])
        if len(panel) < FEWEST_RATERS or 2 * sum(each.useful for each in panel) <= len(panel):
            continue
        for position, votes in belonging(panel).items():
            support = votes.count(Judgment.Belongs.YES) / len(votes)
            if support > best.get(position, (0.5, ""))[0]:
                best[position] = support, row["label"]
    return {position: label for position, (_, label) in best.items()}


def queries(data: Data) -> list[LabelledQuery]:
    found = []
    for task in data.tasks.values():
        # One condition for each result set: two would split a topic between their two labels for it.
        options = (confirmed(data, each) for each in data.stimuli.values() if each.task == task)
        if len(groups := max(options, key=len, default={})) >= 2:
            documents = as_documents(task.result_set.records)
            found.append(LabelledQuery(f"task-{task.pk}", task.searched_for, documents, groups))
    return found


def make(study: Study) -> TestSet | None:
    """None where the ratings confirm too little. The same ratings give the same set again."""
    data = Data(study)
    if not (found := queries(data)):
        return None
    note = (
        f"From the ratings in “{study}” (participants: {len(data.completed)}). "
        "It favours the presets whose folders were rated."
    )
    content = columns_of(found)["content"]
    with transaction.atomic():
        locks.hold_rows(Study.objects.filter(pk=study.pk), To.CHANGE)
        same = (each for each in TestSet.objects.filter(note=note) if each.content == content)
        return next(same, None) or TestSet.make(study.title, found, note)
