import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypedDict, cast

from clustering import Document

WEB_URL = re.compile(r"https?://[^\s/]", re.IGNORECASE)


class RecordFields(TypedDict):
    """A Record as JSON holds it."""

    title: str
    text: str
    url: str
    date: str
    identifiers: dict[str, str]
    sources: list[str]


@dataclass(frozen=True)
class Record:
    """A document from a file, or a hit from a source. Every string is plain text."""

    title: str = ""
    text: str = ""
    url: str = ""
    date: str = ""
    # By scheme: "doi", "pmid", and "entry" for the key of a document in a local collection.
    identifiers: dict[str, str] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)

    @property
    def web_url(self) -> str:
        """The URL if it is safe as a link, or else nothing."""
        return self.url if WEB_URL.match(self.url) else ""

    def fields(self) -> RecordFields:
        return cast(RecordFields, vars(self))

    def found_by(self, source: str) -> "Record":
        return replace(self, sources=[source])


def as_documents(records: Iterable[Record]) -> list[Document]:
    return [Document(record.title, record.text) for record in records]
