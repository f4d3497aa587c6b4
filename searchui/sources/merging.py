"""Makes one ranked list of several, by weighted reciprocal rank fusion."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from searchui.documents.duplicates import Works, find_works
from searchui.documents.record import Record

K = 60  # the method's usual constant: the higher, the more agreement between sources outweighs rank


class Ranking(NamedTuple):
    source: str  # its name
    hits: Sequence[Record]  # best first
    weight: float = 1.0


def merge(rankings: Iterable[Ranking]) -> Works:
    """A document scores weight / (K + rank) in each source that has it. Ties go to the earlier source."""
    rankings = list(rankings)
    hits = [hit.found_by(ranking.source) for ranking in rankings for hit in ranking.hits]
    weights = {ranking.source: ranking.weight for ranking in rankings}
    works = find_works(hits, by_address=True)
    groups = works.groups
    group_of = {position: number for number, group in enumerate(groups) for position in group}

    # A source's repeats neither vote twice nor push its later hits down.
    votes: list[dict[str, float]] = [{} for _ in groups]
    ranks = dict.fromkeys(weights, 0)
    for position, hit in enumerate(hits):
        source, vote = hit.sources[0], votes[group_of[position]]
        if source not in vote:
            ranks[source] += 1
            vote[source] = weights[source] / (K + ranks[source])

    best_first = sorted(zip(groups, votes, strict=True), key=lambda pair: -sum(sorted(pair[1].values())))
    ranked = [sorted(group, key=lambda at: -vote[hits[at].sources[0]]) for group, vote in best_first]
    return replace(works, groups=ranked)
