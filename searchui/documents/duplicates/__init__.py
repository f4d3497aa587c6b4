"""Tells which records are copies of one work, and merges them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from searchui.documents.duplicates.combining import combine
from searchui.documents.duplicates.grouping import group_duplicates
from searchui.documents.record import Record

__all__ = ["Works", "combine", "find_works"]


@dataclass(frozen=True)
class Works:
    """Records as they came, and which of them are one work. The numbers are positions in `records`."""

    records: Sequence[Record]
    groups: list[list[int]]  # each work's copies, the preferred one first; every record is in one group
    doubtful: list[tuple[int, int]] = field(default_factory=list)  # perhaps one work: for a person to say

    @classmethod
    def apart(cls, records: Sequence[Record]) -> Self:
        """Each record as a work of its own."""
        return cls(records, [[position] for position in range(len(records))])

    def merged(self) -> list[Record]:
        return [combine([self.records[position] for position in group]) for group in self.groups]


def find_works(records: Sequence[Record], *, by_address: bool = False) -> Works:
    """The works are in the order of their first copies, and the doubtful pairs the likeliest first.

    Only references are merged. `by_address` is for a search's hits, where the same address is the same page.
    """
    return Works(records, *group_duplicates(records, by_address=by_address))
