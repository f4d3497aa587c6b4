"""Adds records to a set's works. Each old work keeps its position, and so its marks and folders."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from typing import Self

from django.utils import timezone

from searchui.documents.duplicates import Works, find_works
from searchui.documents.readers.uploads import MAX_DOCUMENTS
from searchui.documents.record import Record
from searchui.search.models import Decision, Growth, ResultSet, new_id
from searchui.search.sets.copies.decisions import Groups, decided
from searchui.search.sets.copies.keys import groups_of
from searchui.search.sets.copies.merged import Merged
from searchui.search.sets.matching import match_records

MAX_RESULTS = MAX_DOCUMENTS


class UpdateError(Exception):
    """Nothing was changed. The message is fit for users."""


@dataclass(frozen=True)
class Known:
    """A set's records as they came, before their copies were merged."""

    records: dict[str, Record]  # by key
    found: Groups  # before any decision
    doubtful: list[list[str]]
    decisions: list[Decision]

    @classmethod
    def of(cls, result_set: ResultSet) -> Self:
        copies, hits = result_set.copies, result_set.records
        found = copies.groups if copies else groups_of(result_set)[1] or [[str(n)] for n in range(len(hits))]
        works = zip(decided(found, result_set.decisions), hits, strict=True)
        records = {key: hit for group, hit in works for key in group}
        records |= {key: Record(**fields) for key, fields in (copies.records if copies else [])}
        return cls(records, found, copies.doubtful if copies else [], result_set.decisions)

    def joined_by(self, arrivals: Mapping[str, Record], *, by_address: bool = False) -> Merged:
        """A copy of an old work joins it, and the other arrivals follow the old works in their own order."""
        records = self.records | dict(arrivals)
        keys, listed = list(records), list(records.values())
        works = find_works(listed, by_address=by_address)
        followers: dict[str, list[str]] = {}
        new: Groups = []
        for group in works.groups:
            old = [keys[at] for at in group if keys[at] not in arrivals]
            come = [keys[at] for at in group if keys[at] in arrivals]
            if not old:
                new.append(come)
            for key in come if old else []:
                followers.setdefault(self.nearest(old, arrivals[key]), []).append(key)

        def followed(group: Sequence[str]) -> list[str]:
            return [*group, *chain.from_iterable(followers.get(key, []) for key in group)]

        place = {key: at for at, key in enumerate(keys)}
        groups = [[place[key] for key in group] for group in [*map(followed, self.found), *new]]
        doubtful = [(place[one], place[other]) for one, other in self.doubtful]
        doubtful += [pair for pair in works.doubtful if keys[max(pair)] in arrivals]
        decisions = [each | {"sides": list(map(followed, each["sides"]))} for each in self.decisions]
        return Merged.of(Works(listed, groups, doubtful), keys, decisions)

    def nearest(self, keys: Sequence[str], arrival: Record) -> str:
        """An arrival may match several old works. It joins one of them, and they stay apart."""
        return next((key for key in keys if match_records([self.records[key]], [arrival])), keys[0])


def later_state(earlier: ResultSet, merged: Merged, notes: Sequence[str]) -> ResultSet:
    """The set that follows, not yet stored."""
    if len(merged.hits) > MAX_RESULTS:
        raise UpdateError(
            f"With the new results this list would have {len(merged.hits):,}, and the limit is "
            f"{MAX_RESULTS:,}. Search again to start a new one."
        )
    new = list(range(len(earlier.hits), len(merged.hits)))
    added = [*earlier.growth.get("added", []), *new]
    growth: Growth = {
        "day": timezone.localdate().isoformat(),
        "new": new,
        "added": added,
        "notes": list(notes),
    }
    later = copy(earlier)
    vars(later).pop("records", None)
    for name, value in merged.fields().items():
        setattr(later, name, value)
    later.pk, later.earlier, later.created = new_id(), earlier.pk, timezone.now()
    later.decider, later.growth = "", growth
    return later
