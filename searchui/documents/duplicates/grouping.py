"""Tells which hits are the same document."""

from collections import defaultdict
from collections.abc import Sequence

from searchui.documents.duplicates.keys import keys_of
from searchui.documents.record import Record

# Rows of one file can all share a URL. Comparing with only this many keeps the work linear.
MOST_RIVALS = 20


def group_duplicates(hits: Sequence[Record]) -> list[list[int]]:
    """Group the hits' positions by shared DOI, then PMID, then URL, through any chain of them.

    A group never has two DOIs. A URL alone joins neither two PMIDs nor two entries of one collection.
    """
    keys = [keys_of(hit) for hit in hits]
    groups = [[position] for position in range(len(hits))]
    marks = [
        {"doi": key.get("doi"), "pmid": key.get("pmid"), f"entry {hit.sources}": hit.identifiers.get("entry")}
        for hit, key in zip(hits, keys, strict=True)
    ]
    known = [{name: value for name, value in mark.items() if value} for mark in marks]
    leader = list(range(len(hits)))

    def join(one: int, other: int, scheme: str) -> bool:
        one, other = sorted((leader[one], leader[other]))
        clashes = {name for name, value in known[other].items() if known[one].get(name, value) != value}
        if "doi" in clashes or (clashes and scheme == "url"):
            return False
        if one != other:
            known[one] |= known[other]
            for position in groups[other]:
                leader[position] = one
            groups[one] += groups[other]
            groups[other] = []
        return True

    for scheme in ("doi", "pmid", "url"):
        holders: dict[str, list[int]] = defaultdict(list)
        for position, key in enumerate(keys):
            if scheme in key:
                rivals = holders[key[scheme]]
                if not any(join(rival, position, scheme) for rival in rivals[:MOST_RIVALS]):
                    rivals.append(position)
    return [sorted(group) for group in groups if group]
