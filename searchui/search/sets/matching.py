"""Finds the hits of an earlier set again in a later one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from searchui.documents.duplicates.keys import keys_of
from searchui.documents.record import Record
from searchui.search.models import Reading, ResultSet

SCHEMES = ("content", "doi", "pmid", "url")  # the surest first


def match(earlier: ResultSet, later: ResultSet) -> dict[int, int]:
    """For a position in `earlier`, that of the same record in `later`."""
    if earlier.upload_id and earlier.upload_id == later.upload_id:
        (before, rows_before), (after, rows_after) = rows_of(earlier.reading), rows_of(later.reading)
        if rows_before == rows_after:  # or one does not say which rows it skipped
            return {position: after[row] for row, position in before.items() if row in after}
    return match_records(earlier.records, later.records)


def rows_of(reading: Reading) -> tuple[dict[int, int], int]:
    """The position that each row of the file has in this reading, and how many rows the file has."""
    skips = dict(reading.get("skips", []))
    positions, skipped = {}, 0
    for position in range(reading["count"]):
        skipped += skips.get(position, 0)
        positions[position + skipped] = position
    return positions, reading["count"] + sum(skips.values())


def match_records(earlier: Sequence[Record], later: Sequence[Record]) -> dict[int, int]:
    """Where it could be one of several different records, a hit has no match."""
    old, new = [keys_with_content(hit) for hit in earlier], [keys_with_content(hit) for hit in later]
    found: dict[int, int] = {}
    for scheme in SCHEMES:
        taken, candidates = set(found.values()), holders(new, scheme)
        for key, ours in holders(old, scheme).items():
            theirs = candidates.get(key, [])
            if scheme == "content" or len(ours) == len(theirs) == 1:
                for one, other in zip(ours, theirs, strict=False):
                    if one not in found and other not in taken and not clash(old[one], new[other]):
                        found[one] = other
    return found


def keys_with_content(hit: Record) -> dict[str, str]:
    return keys_of(hit) | {"content": "\n".join([hit.title, hit.text, hit.url])}


def holders(hits: Iterable[dict[str, str]], scheme: str) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for position, keys in enumerate(hits):
        if scheme in keys:
            positions[keys[scheme]].append(position)
    return positions


def clash(one: dict[str, str], other: dict[str, str]) -> bool:
    return any(one[scheme] != other[scheme] for scheme in {"doi", "pmid"} & one.keys() & other.keys())
