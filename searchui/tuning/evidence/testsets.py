"""Test sets from the sample and from corrected searches."""

import hashlib
from collections.abc import Mapping

from django.db import transaction
from django.shortcuts import get_object_or_404

from clustering.evaluation import LabelledQuery
from searchui.documents.labelled import judgments
from searchui.documents.labelled.judgments import SAMPLE_NOTE
from searchui.documents.record import as_documents
from searchui.search.models import Saved
from searchui.tuning.models import TestSet, columns_of

MAX_CORRECTED = 400  # results of one search: with their groups, within Django's 1,000 fields a form
CORRECTED_NOTE = "Corrected searches. Whatever was left as it was favours the preset that sorted them."


def sample() -> TestSet:
    found = TestSet.objects.filter(is_sample=True).defer("content")
    if test_set := found.first():
        return test_set
    values = {"name": "Sample", "note": SAMPLE_NOTE, **columns_of(judgments.read_sample())}
    return TestSet.objects.get_or_create(is_sample=True, defaults=values)[0]


def folders_of(saved: Saved) -> dict[int, str]:
    """For each result to correct, the first top-level folder that holds it, or nothing."""
    positions = saved.clustering.selection or range(len(saved.result_set.hits))
    labels = dict.fromkeys(positions[:MAX_CORRECTED], "")
    for folder in reversed(saved.clustering.found.clusters):
        labels |= {position: folder.label for position in folder.documents if position in labels}
    return labels


def corrected(saved: Saved, groups: Mapping[int, str]) -> LabelledQuery:
    """`groups` names the group of each judged result, by its position in the search."""
    result_set = saved.result_set
    positions = saved.clustering.selection or range(len(result_set.hits))
    return LabelledQuery(
        hashlib.sha256(result_set.pk.encode()).hexdigest()[:12],  # the id itself would open the search
        result_set.subject,
        as_documents(result_set.records[position] for position in positions),
        {
            number: groups[position].casefold()
            for number, position in enumerate(positions)
            if position in groups
        },
    )


@transaction.atomic
def add_query(test_set: TestSet, query: LabelledQuery) -> None:
    """A search that is corrected again replaces its earlier correction."""
    test_set = get_object_or_404(TestSet.objects.select_for_update(no_key=True), pk=test_set.pk)
    test_set.replace_queries([*(each for each in test_set.queries() if each.id != query.id), query])
