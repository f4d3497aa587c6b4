"""A record in the form in which it is compared. Each field is parsed when it is first needed."""

import re
from functools import cached_property, lru_cache

from searchui.documents.duplicates.names import Author, parse_author, parse_authors
from searchui.documents.duplicates.places import Pages, number_in, parse_issue, parse_pages
from searchui.documents.duplicates.titles import Title
from searchui.documents.duplicates.words import words_of
from searchui.documents.record import Record

IDENTIFIERS = ("doi", "pmid", "arxiv")
FEWEST_ABSTRACT_WORDS = 25
# By genre, what a record's type says, in words or in the codes of RIS and BibTeX. The first that fits counts.
GENRES = {
    "correction": r"errat|correction",
    "meeting": r"conference|meeting|proceeding|congress|^(?:conf|cpaper|abst)$",
    "thesis": r"thes[ie]s|dissertation|^thes$",
    "chapter": r"chapter|book section|incollection|inbook|^chap$",
    "book": r"^(?:edited |whole |e)?book(?:, whole)?$",
    "report": r"techreport|^(?:rprt|report)$",
    "article": r"journal|^(?:e?jour|article)$",
}
MEETING_ABSTRACT = re.compile(r"[\[(][^\])]{0,20}\babstract\b", re.IGNORECASE)
THESIS = re.compile(r"dissertation|\bthes[ie]s|\bph\.? ?d\b", re.IGNORECASE)
TICKET_COLUMN = re.compile(r"(?:ticket|requester|issue key)(?:$|[\W_]|id)", re.IGNORECASE)
ARTICLE_NUMBER_COLUMNS = ("Article number", "Article Number", "Art. No.")


def is_reference(record: Record, keys: dict[str, str]) -> bool:
    """A ticket has a title, an author and a date too, and a publisher's may even have a DOI."""
    if has_ticket_column(*record.columns):
        return False
    if not keys.keys().isdisjoint(IDENTIFIERS):
        return True
    if record.authors:
        return bool(
            record.venue or record.authors[1:] or len(record.date) == len("2024") or genre_of(record.type)
        )
    return bool(record.venue and (record.volume or record.pages))


@lru_cache(maxsize=256)
def has_ticket_column(*columns: str) -> bool:
    return any(map(TICKET_COLUMN.match, columns))


def pages_or_number(record: Record) -> str:
    """PubMed gives an article's number as its pages, where Scopus and Web of Science have a field for it."""
    if record.pages or not record.volume:
        return record.pages
    return next(filter(None, map(record.columns.get, ARTICLE_NUMBER_COLUMNS)), "")


def stated_type(record: Record) -> str:
    """In RIS, Embase gives a meeting's abstract the type of an article, and says what it is elsewhere."""
    detail = record.columns.get("Type of work", "")
    return detail if detail.lower() == "conference abstract" else record.type


@lru_cache(maxsize=256)
def genre_of(kind: str) -> str:
    return next((genre for genre, pattern in GENRES.items() if re.search(pattern, kind.lower())), "")


class Copy:
    def __init__(self, record: Record, keys: dict[str, str]) -> None:
        self.record, self.keys, self.is_reference = record, keys, is_reference(record, keys)
        self.identifiers = {scheme: keys[scheme] for scheme in IDENTIFIERS if scheme in keys}

    @cached_property
    def title(self) -> Title:
        return Title(self.record.title)

    @cached_property
    def authors(self) -> list[Author]:
        return parse_authors(self.record.authors)

    @cached_property
    def first_author(self) -> str:
        return parse_author(self.record.authors[0]).letters if self.record.authors else ""

    @cached_property
    def year(self) -> int | None:
        return number_in(self.record.date[:4])

    @cached_property
    def volume(self) -> int | None:
        number = number_in(self.record.volume)
        return None if number == self.year else number  # one database's volume is another's year

    @cached_property
    def issue(self) -> int | None:
        return parse_issue(self.record.issue)

    @cached_property
    def pages(self) -> Pages | None:
        return parse_pages(pages_or_number(self.record))

    @cached_property
    def final_pages(self) -> Pages | None:
        """Until a paper has a volume, its pages count from 1."""
        return None if self.pages and self.pages.first == 1 and self.volume is None else self.pages

    @property
    def is_placed(self) -> bool:
        return self.volume is not None or self.final_pages is not None

    @cached_property
    def abstract(self) -> frozenset[str]:
        """The words of its start, if there are enough to tell by."""
        words = frozenset(words_of(self.record.text))
        return words if len(words) >= FEWEST_ABSTRACT_WORDS else frozenset()

    @cached_property
    def genre(self) -> str:
        """Databases call a meeting's abstracts articles, so an article counts as one only by its length."""
        record = self.record
        if MEETING_ABSTRACT.search(record.title) or "sup" in (record.volume + record.issue).lower():
            return "meeting"
        if THESIS.search(f"{record.venue} {record.volume}"):
            return "thesis"
        genre = genre_of(stated_type(record))
        return "" if genre == "article" and not (self.pages and self.pages.length > 2) else genre
