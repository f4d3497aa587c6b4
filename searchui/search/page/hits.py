"""What the page shows of one result."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from searchui.documents.record import Record
from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.sets import links
from searchui.search.sets.progress import Progress

EXCERPT_LENGTH = 280
REASON_WORDS = 5
FIRST_HITS = 10  # of a search under way


@dataclass(frozen=True)
class Relevance:
    """A study participant's button for one result."""

    marked: bool
    shown_rank: int


@dataclass
class Row:
    position: int
    hit: Record
    url: str
    place: str
    sources: str
    excerpt: str
    # These need a selection.
    folders: Sequence[Folder] = ()
    reason: str = ""
    similar_url: str = ""
    mark: str = ""
    relevance: Relevance | None = None

    @property
    def rank(self) -> int:
        return self.position + 1


def row(position: int, hit: Record, source_titles: dict[str, str]) -> Row:
    """The part that needs no folders, and so shows while sources still answer."""
    names = hit.sources if len(source_titles) != 1 else []  # a sole source is named above the list
    sources = ", ".join(source_titles.get(name, name) for name in names)
    return Row(position, hit, links.hit_url(hit), place(hit.web_url), sources, excerpt(hit.text))


def first_rows(progress: Progress) -> list[Row]:
    """In order of arrival, so that nothing moves under the reader's eyes."""
    titles = {source.name: source.title for source in progress.sources}
    hits = [hit for arrival in progress.arrivals.values() for hit in arrival.hits][:FIRST_HITS]
    return [row(position, Record(**hit), titles) for position, hit in enumerate(hits)]


def rows_in(selection: Selection, positions: Sequence[int]) -> list[Row]:
    folders = selection.memberships(positions)
    return [row_in(selection, position, folders.get(position, [])) for position in positions]


def row_in(selection: Selection, position: int, folders: list[Folder]) -> Row:
    return replace(
        row(position, Record(**selection.result_set.hits[position]), selection.source_titles),
        folders=folders,
        reason=next((reason(folder, position) for folder in folders if folder.selected), ""),
        similar_url=f"{selection.base_url}&like={position + 1}",
        mark=selection.marks.state(position),
    )


def reason(folder: Folder, position: int) -> str:
    """Why the result is in the folder."""
    assert folder.cluster
    words = folder.cluster.words[bisect_left(folder.positions, position)][:REASON_WORDS]
    return f"Here for: {', '.join(words)}" if words else "Here for its likeness to the others"


def excerpt(text: str) -> str:
    """The start of a long text. A text only a little longer than that stays whole."""
    if len(text) <= 1.25 * EXCERPT_LENGTH:
        return text
    last_space = text.rfind(" ", EXCERPT_LENGTH // 2, EXCERPT_LENGTH)
    return f"{text[: last_space if last_space > 0 else EXCERPT_LENGTH]} …"


def place(url: str) -> str:
    """Shorten https://www.example.org/animals/cats?id=1 to: example.org › animals › cats."""
    address = re.split("[?#]", url.partition("://")[2])[0]
    host, *steps = re.split(r"[/\\]", address)
    host = host.rpartition("@")[2].removeprefix("www.")
    return " › ".join([host, *(unquote(step) for step in steps if step)][:3])
