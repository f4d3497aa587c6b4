"""Gives a collection's hits their whole texts back. A result set holds only their snippets."""

from contextlib import suppress
from dataclasses import replace

from searchui.documents.record import Record
from searchui.limits.refusals import TooLarge
from searchui.search.models import ResultSet
from searchui.sources.backend import SourceError
from searchui.sources.collections.local import LocalCollection
from searchui.sources.models import LOCAL, Source, Visitor

MAX_CHARACTERS = 100_000_000  # of one export, which is made in memory


class FullTexts:
    def __init__(self, result_set: ResultSet, visitor: Visitor) -> None:
        self.collections: dict[str, LocalCollection] = {}
        for source in Source.visible_to(visitor).filter(pk__in=result_set.source_ids, kind=LOCAL):
            with suppress(SourceError):
                self.collections[source.name] = LocalCollection(source)
        self.characters = 0

    def of(self, hit: Record) -> Record:
        """The hit as it is, if its entry is gone or a copy from another source gave it a longer text."""
        collection = self.collections.get(hit.sources[0]) if hit.sources else None
        entry = collection.entry(hit.identifiers.get("entry", "")) if collection else None
        if entry is None or len(entry.text) < len(hit.text.strip("… ")):
            return hit
        self.characters += len(entry.text)
        if self.characters > MAX_CHARACTERS:
            raise TooLarge(
                f"The texts of these results pass the limit of {MAX_CHARACTERS:,} characters for one export. "
                "Export a folder at a time."
            )
        return replace(hit, text=entry.text)
