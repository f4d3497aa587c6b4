"""Finds the hits of an earlier set again in a later one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from searchui.documents.duplicates.keys import keys_of
from searchui.documents.record import Record
from searchui.search.models import ResultSet
from searchui.search.sets.copies.decisions import Groups, positions_in
from searchui.search.sets.copies.keys import alike_files, groups_of

SCHEMES = ("content", "doi", "pmid", "url")  # the surest first


def match(earlier: ResultSet, later: ResultSet) -> dict[int, int]:
    """For a position in `earlier`, that of the same record in `later`.

    Works that have since been merged lead to one position. One that has been split leads to the part with
    most of its copies, or else with the first.
    """
    (old_copies, before), (new_copies, after) = groups_of(earlier), groups_of(later)
    if old_copies and old_copies == new_copies:
        return match_keys(before, after)
    if not earlier.upload_id or earlier.upload_id != later.upload_id:
        return match_records(earlier.records, later.records)
    files = alike_files(earlier.reading, later.reading)
    sure = [[key for key in group if key.partition(":")[0] in files] for group in before]
    found = match_keys(sure, after)
    if not all(sure):  # a file's rows are not the same in both
        found |= {
            old: new for old, new in match_records(earlier.records, later.records).items() if not sure[old]
        }
    return found


def match_keys(before: Groups, after: Groups) -> dict[int, int]:
    position_of = positions_in(after)
    heirs = ([position_of[key] for key in group if key in position_of] for group in before)
    return {position: Counter(found).most_common(1)[0][0] for position, found in enumerate(heirs) if found}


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
