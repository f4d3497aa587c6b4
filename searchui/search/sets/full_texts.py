"""Gives a collection's hits their whole texts back. A result set holds only their snippets."""

from contextlib import suppress
from dataclasses import replace

from searchui.documents.record import Record
from searchui.limits.refusals import TooLarge
from searchui.search.models import ResultSet
from searchui.search.sets.copies.decisions import decided
from searchui.sources.backend import SourceError
from searchui.sources.collections.local import LocalCollection
from searchui.sources.models import LOCAL, Source, Visitor

MAX_CHARACTERS = 100_000_000  # of one export, which is made in memory


class FullTexts:
    def __init__(self, result_set: ResultSet, visitor: Visitor) -> None:
        self.collections: dict[str, LocalCollection] = {}
        for source in Source.visible_to(visitor):
            if source.pk in result_set.source_ids and source.kind == LOCAL:
                with suppress(SourceError):
                    self.collections[source.name] = LocalCollection(source)
        self.hits = result_set.records
        self.copies = copies_in(result_set) if self.collections else {}
        self.characters = 0

    def at(self, position: int) -> Record:
        """With the longest text among its copies. If their entries are gone, the hit stays as it is."""
        hit = self.hits[position]
        text = max(map(self.text_of, self.copies.get(position, [hit])), key=len)
        if not text or len(text) < len(hit.text.strip("… ")):
            return hit
        self.characters += len(text)
        if self.characters > MAX_CHARACTERS:
            raise TooLarge(
                f"The texts of these results pass the limit of {MAX_CHARACTERS:,} characters for one export. "
                "Export a folder at a time."
            )
        return replace(hit, text=text)

    def text_of(self, copy: Record) -> str:
        collection = self.collections.get(copy.sources[0]) if copy.sources else None
        entry = collection.entry(copy.identifiers.get("entry", "")) if collection else None
        return entry.text if entry else ""


def copies_in(result_set: ResultSet) -> dict[int, list[Record]]:
    """Of the hits that were merged, by position. A hit itself names only its first copy's entry."""
    if result_set.copies is None:
        return {}
    records = dict(result_set.copies.records)
    groups = enumerate(decided(result_set.copies.groups, result_set.decisions))
    return {at: [Record(**records[key]) for key in keys] for at, keys in groups if len(keys) > 1}
