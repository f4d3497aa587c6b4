import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict, cast

from clustering import Document

WEB_URL = re.compile(r"https?://[^\s/]", re.IGNORECASE)
BARE_URL = re.compile(r"www\.[\w-]+(?:\.[\w-]+)+(?:[:/?#]\S*)?", re.IGNORECASE)
# What a reference has besides its title, text, address and date.
DETAILS = ("authors", "venue", "volume", "issue", "pages", "type", "keywords")
OPTIONAL = frozenset({*DETAILS, "columns"})


class RecordFields(TypedDict):
    """A Record as JSON holds it. A detail that is empty is left out."""

    title: str
    text: str
    url: str
    date: str
    identifiers: dict[str, str]
    sources: list[str]
    authors: NotRequired[list[str]]
    venue: NotRequired[str]
    volume: NotRequired[str]
    issue: NotRequired[str]
    pages: NotRequired[str]
    type: NotRequired[str]
    keywords: NotRequired[list[str]]
    columns: NotRequired[dict[str, str]]


@dataclass(frozen=True)
class Record:
    """A document from a file, or a hit from a source. Every string is plain text."""

    title: str = ""
    text: str = ""
    url: str = ""
    date: str = ""
    # By scheme: "doi", "pmid", and "entry" for the key of a document in a local collection.
    # With "entry" may come "file", the name of the file that it opens, and the "page" that matched.
    identifiers: dict[str, str] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)  # "Family, Given" where the source tells them apart
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    type: str = ""  # in the source's own words, such as "Journal Article" or "book-chapter"
    keywords: list[str] = field(default_factory=list)
    # The file's other cells that are not empty, by their columns' names. Repeated values take a line each.
    columns: dict[str, str] = field(default_factory=dict)

    @property
    def web_url(self) -> str:
        """The URL if it is safe as a link, or else nothing."""
        return as_link(self.url)

    def fields(self) -> RecordFields:
        kept = {name: value for name, value in vars(self).items() if value or name not in OPTIONAL}
        return cast(RecordFields, kept)

    def found_by(self, source: str) -> "Record":
        return self if self.sources == [source] else self.changed(sources=[source])

    def changed(self, **changes: Any) -> "Record":
        """As `dataclasses.replace`, which takes twice as long, for every hit of every search."""
        return Record(**vars(self) | changes)


def as_link(url: str) -> str:
    return url if WEB_URL.match(url) else f"https://{url}" if BARE_URL.fullmatch(url) else ""


def as_documents(records: Iterable[Record]) -> list[Document]:
    return [Document(record.title, record.text) for record in records]
