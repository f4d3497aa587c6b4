"""What a backend has to do."""

from dataclasses import dataclass
from typing import Protocol

from searchui.documents.record import Record


class SourceError(Exception):
    """A source could not answer. The message is shown and logged, so it never holds the query."""


@dataclass(frozen=True)
class Answer:
    hits: list[Record]  # best first
    total: int | None = None  # how many the source has in all, if it says


class Backend(Protocol):
    def search(self, query: str, limit: int) -> Answer:
        """Return up to `limit` hits, or raise SourceError."""
