"""Makes one ranked list of several, by weighted reciprocal rank fusion."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from searchui.documents.duplicates.grouping import group_duplicates
from searchui.documents.record import Record

K = 60  # the method's usual constant: the higher, the more agreement between sources outweighs rank


class Ranking(NamedTuple):
    source: str  # its name
    hits: Sequence[Record]  # best first
    weight: float = 1.0


def merge(rankings: Iterable[Ranking]) -> list[Record]:
    """A document scores weight / (K + rank) in each source that has it. Ties go to the earlier source."""
    rankings = list(rankings)
    hits = [hit.found_by(ranking.source) for ranking in rankings for hit in ranking.hits]
    weights = {ranking.source: ranking.weight for ranking in rankings}
    groups = group_duplicates(hits)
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
    return [combine([hits[position] for position in group], vote) for group, vote in best_first]


def combine(copies: list[Record], votes: dict[str, float]) -> Record:
    """The best-ranked copy, with the longest text and with its gaps filled from the others."""
    if len(copies) == 1:
        return copies[0]
    copies = sorted(copies, key=lambda copy: -votes[copy.sources[0]])
    best = copies[0]
    # An entry's key means something only in the first source.
    shared = {
        key: value for copy in copies[::-1] for key, value in copy.identifiers.items() if key != "entry"
    }
    return replace(
        best,
        title=next((copy.title for copy in copies if copy.title), ""),
        text=max((copy.text for copy in copies), key=len),
        url=next((copy.url for copy in copies if copy.web_url), best.url),
        date=next((copy.date for copy in copies if copy.date), ""),
        identifiers=shared | best.identifiers,
        sources=list(dict.fromkeys(copy.sources[0] for copy in copies)),
    )
