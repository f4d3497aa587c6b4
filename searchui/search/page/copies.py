"""What the page of copies shows: doubtful pairs, merged results and decisions."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.text import Truncator

from searchui.documents.record import Record
from searchui.search.models import Copies, ResultSet
from searchui.search.sets import showing
from searchui.search.sets.copies.decisions import decided, open_pairs
from searchui.search.sets.marks import Marks

MOST_AUTHORS = 8
TEXT_LENGTH = 240


@dataclass(frozen=True)
class Copy:
    key: str
    source: str
    record: Record

    @property
    def facts(self) -> list[str]:
        return [
            fact
            for name in ("Authors", "Venue", "Year", "Pages", "DOI or URL")
            if (fact := FACTS[name](self.record))
        ]


@dataclass(frozen=True)
class Work:
    position: int
    title: str
    copies: list[Copy]


@dataclass(frozen=True)
class Fact:
    name: str
    one: str
    other: str

    @property
    def differs(self) -> bool:
        return self.one.casefold() != self.other.casefold()


@dataclass(frozen=True)
class Pair:
    name: str  # of its field in the form
    facts: list[Fact]


@dataclass(frozen=True)
class Decided:
    number: int
    same: bool
    sides: list[Copy]  # the first of each


def authors_of(record: Record) -> str:
    more = len(record.authors) - MOST_AUTHORS
    return "; ".join(record.authors[:MOST_AUTHORS]) + (f" and {more:,} more" if more > 0 else "")


def pages_of(record: Record) -> str:
    issue = f"({record.issue})" if record.issue else ""
    return ": ".join(filter(None, [record.volume + issue, record.pages]))


FACTS: dict[str, Callable[[Record], str]] = {
    "Title": lambda record: record.title,
    "Authors": authors_of,
    "Venue": lambda record: record.venue,
    "Year": lambda record: record.date[:4],
    "Pages": pages_of,
    "Type": lambda record: record.type,
    "DOI or URL": lambda record: record.identifiers.get("doi", "") or record.url,
    "Text": lambda record: Truncator(record.text).chars(TEXT_LENGTH),
}


def field_of(pair: tuple[int, int]) -> str:
    return f"pair-{pair[0]}-{pair[1]}"


class CopyLists:
    def __init__(self, result_set: ResultSet, copies: Copies, marks: Marks) -> None:
        self.result_set, self.copies, self.marks = result_set, copies, marks
        self.groups = decided(copies.groups, result_set.decisions)
        self.pairs = open_pairs(self.groups, copies.doubtful, result_set.decisions)
        self.merged = [position for position, group in enumerate(self.groups) if len(group) > 1]
        # The latest first.
        self.decisions = list(range(len(result_set.decisions)))[::-1]

    @cached_property
    def records(self) -> dict[str, Record]:
        return showing.copied_records(self.result_set, self.copies)

    def source_of(self, record: Record) -> str:
        titles = {outcome["name"]: outcome["title"] for outcome in self.result_set.outcomes}
        return ", ".join(titles.get(name, name) for name in record.sources) or self.result_set.title

    def copy(self, key: str) -> Copy:
        return Copy(key, self.source_of(self.records[key]), self.records[key])

    def work(self, position: int) -> Work:
        title = self.result_set.hits[position]["title"] or "Untitled"
        return Work(position, title, list(map(self.copy, self.groups[position])))

    def pair(self, pair: tuple[int, int]) -> Pair:
        one, other = (Record(**self.result_set.hits[position]) for position in pair)
        facts = [Fact(name, fact(one), fact(other)) for name, fact in FACTS.items()]
        facts.append(Fact("From", self.source_of(one), self.source_of(other)))
        facts.append(Fact("Your mark", *(self.marks.get(position, "").capitalize() for position in pair)))
        return Pair(field_of(pair), [fact for fact in facts if fact.one or fact.other])

    def decision(self, number: int) -> Decided:
        decision = self.result_set.decisions[number]
        firsts = (next((key for key in side if key in self.records), "") for side in decision["sides"])
        return Decided(number, decision["same"], [self.copy(key) for key in firsts if key])
