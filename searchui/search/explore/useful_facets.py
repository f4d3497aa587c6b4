"""Which facets are worth a tab for these results."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from django.db import OperationalError, transaction

from searchui.documents.record import RecordFields
from searchui.search.explore.facets import BASIC, COLUMN, DETAILS, NUMBER, Facet, Hits, site_of
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets.showing import slot_for_all_of

SAMPLE = 200  # results, by which details and columns are judged
MOST_VALUES, MOST_NUMBERS, LONGEST_VALUE = 100, 12, 80  # in a column that has few
LEAST_FILLED, LEAST_OF_PAPERS = 0.1, 0.8
MOST_COLUMNS = 20
MOMENT_OR_LINK = re.compile(r"\d{4}[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?:\d\d|https?://")


def tabs_of(clustering: Clustering, scope: Sequence[int]) -> list[str]:
    """A long list's are stored with its folders, so that a click need not read its hits."""
    result_set = clustering.result_set
    if len(result_set.hits) <= SAMPLE:
        return worked_out(result_set, scope)
    whose, key = "shared" if result_set.limited_to else "all", result_set.cache_key
    if key not in clustering.tabs.get(whose, {}):
        clustering.tabs[whose] = {key: worked_out(result_set, scope)}
        with suppress(OperationalError), transaction.atomic():  # a full disk must not stop the reading
            Clustering.objects.filter(pk=clustering.pk).update(tabs=clustering.tabs)
    return list(clustering.tabs[whose][key])


def worked_out(result_set: ResultSet, scope: Sequence[int]) -> list[str]:
    with slot_for_all_of(result_set):  # which a folder click has not taken
        return useful_facets(result_set.hits.whole, scope)


def useful_facets(hits: Hits, scope: Sequence[int]) -> list[str]:
    """Their names, in the order of the tabs."""
    steps = min(SAMPLE, len(scope))
    sample = [hits[scope[step * len(scope) // steps]] for step in range(steps)]
    basic = [name for name in BASIC if name != "site" or not are_papers(sample)]
    return [
        *(name for name in basic if divides(BASIC[name], hits, scope)),
        *(name for name, facet in DETAILS.items() if gathers(facet, sample)),
        *[COLUMN + name for name in columns_with_few_values(sample)][:MOST_COLUMNS],
    ]


def are_papers(sample: Hits) -> bool:
    """A paper's site is its database's or its publisher's, which says nothing about the paper."""
    linked = [hit for hit in sample if hit["url"]]
    return sum(map(is_paper, linked)) > LEAST_OF_PAPERS * len(linked)


def is_paper(hit: RecordFields) -> bool:
    has_number = "doi" in hit["identifiers"] or "pmid" in hit["identifiers"]
    return has_number or bool(hit.get("venue")) or "arxiv.org" in site_of(hit)


def divides(facet: Facet, hits: Hits, scope: Sequence[int]) -> bool:
    return any(one != other for one, other in pairwise(facet.values_of(hits[each]) for each in scope))


def gathers(facet: Facet, sample: Hits) -> bool:
    """Whether some results share a value that others lack."""
    counts: Counter[str] = Counter()
    for read, hit in enumerate(sample, 1):
        if not (values := facet.values_of(hit)):
            continue
        keys = set(map(facet.key_of, values))
        counts.update(keys)
        if any(1 < counts[key] < read for key in keys):
            return True
    return any(1 < count < len(sample) for count in counts.values())


def columns_with_few_values(sample: Hits) -> Iterator[str]:
    cells = defaultdict(list)
    for hit in sample:
        for name, cell in hit.get("columns", {}).items():
            cells[name].append(cell)
    for name, filled in cells.items():
        if len(filled) >= LEAST_FILLED * len(sample) and has_few_values(filled, len(sample)):
            yield name


def has_few_values(filled: Sequence[str], rows: int) -> bool:
    spelled = set(filled)
    if sum(map(len, spelled)) > LONGEST_VALUE * len(spelled):
        return False
    values = {line for cell in spelled for line in cell.casefold().splitlines()}
    if len(values) > min(MOST_VALUES, len(filled) / 2) or (len(values) == 1 and len(filled) == rows):
        return False
    if all(map(NUMBER.fullmatch, values)):
        return len(values) <= MOST_NUMBERS
    return 2 * sum(bool(MOMENT_OR_LINK.match(value)) for value in values) < len(values)
