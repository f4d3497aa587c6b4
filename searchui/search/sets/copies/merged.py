"""Turns records and their copies into what a set stores, for a search and an upload alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self, TypedDict

from searchui.documents.duplicates import Works, combine
from searchui.documents.record import Record, RecordFields
from searchui.search.models import Copies, Decision
from searchui.search.sets.copies.decisions import Groups, decided, open_pairs


class MergedFields(TypedDict):
    hits: list[RecordFields]
    copies: Copies | None
    decisions: list[Decision]
    copy_counts: list[int]
    doubtful: int


@dataclass(frozen=True)
class Merged:
    hits: list[RecordFields]
    groups: Groups
    copies: Copies | None  # not yet saved, if they were just found
    decisions: list[Decision]

    @classmethod
    def of(cls, works: Works, keys: Sequence[str] = (), decisions: Sequence[Decision] = ()) -> Self:
        """`keys` name the records. Without them, their positions do."""
        keys = keys or [str(position) for position in range(len(works.records))]
        records = dict(zip(keys, works.records, strict=True))
        found = [[keys[position] for position in group] for group in works.groups]
        doubtful = [[keys[one], keys[other]] for one, other in works.doubtful]
        sides = (side for decision in decisions for side in decision["sides"])
        involved = set(chain(*(group for group in found if len(group) > 1), *doubtful, *sides))
        kept = [(key, record.fields()) for key, record in records.items() if key in involved]
        copies = Copies(groups=found, doubtful=doubtful, records=kept) if involved else None
        groups = decided(found, decisions)
        return cls([hit_of(group, records) for group in groups], groups, copies, list(decisions))

    def after(self, decisions: list[Decision]) -> "Merged":
        """With these decisions for its own. Only the works that change are merged again."""
        assert self.copies
        groups = decided(self.copies.groups, decisions)
        hits = {tuple(group): hit for group, hit in zip(self.groups, self.hits, strict=True)}
        records = {key: Record(**fields) for key, fields in self.copies.records}
        made = [hits.get(tuple(group)) or hit_of(group, records) for group in groups]
        return Merged(made, groups, self.copies, decisions)

    def with_columns(self, names: Sequence[str]) -> list[str]:
        """The names, and those of any column that merging has added."""
        merged = (hit for hit, group in zip(self.hits, self.groups, strict=True) if len(group) > 1)
        return list(dict.fromkeys(chain(names, *(hit.get("columns", {}) for hit in merged))))

    def fields(self) -> MergedFields:
        doubtful = open_pairs(self.groups, self.copies.doubtful, self.decisions) if self.copies else []
        return {
            "hits": self.hits,
            "copies": self.copies,
            "decisions": self.decisions,
            "copy_counts": list(map(len, self.groups)) if self.copies else [],
            "doubtful": len(doubtful),
        }


def hit_of(group: Sequence[str], records: Mapping[str, Record]) -> RecordFields:
    return combine([records[key] for key in group]).fields()
