"""What the page shows of one result."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from searchui.documents.author_names import short_name
from searchui.documents.record import Record
from searchui.search.explore.folders import Folder, walk
from searchui.search.explore.selection import Selection
from searchui.search.sets import links
from searchui.search.sets.progress import Progress

EXCERPT_LENGTH = 280
REASON_WORDS = 5
AUTHORS_SHOWN, LONGEST_DETAIL = 3, 2000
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
    is_new: bool = False
    relevance: Relevance | None = None

    @property
    def rank(self) -> int:
        return self.position + 1

    @property
    def byline(self) -> list[str]:
        """A paper's authors, venue and year. Any other result has none."""
        hit = self.hit
        authors = [short_name(author) for author in hit.authors[:AUTHORS_SHOWN]]
        if len(hit.authors) > AUTHORS_SHOWN:
            authors.append("et al.")
        return [*filter(None, [", ".join(authors), hit.venue, hit.date[:4]])] if authors or hit.venue else []

    @property
    def details(self) -> list[tuple[str, str]]:
        """The whole record, if it has more than its line shows."""
        hit = self.hit
        if not (self.byline or hit.columns or hit.keywords):
            return []
        own = {
            "Authors": "; ".join(hit.authors),
            "Venue": hit.venue,
            "Date": hit.date,
            "Volume": hit.volume,
            "Issue": hit.issue,
            "Pages": hit.pages,
            "Type": hit.type,
            "Keywords": "; ".join(hit.keywords),
            "DOI": hit.identifiers.get("doi", ""),
            "PMID": hit.identifiers.get("pmid", ""),
        }
        cells = [*own.items(), *hit.columns.items()]
        return [(name, excerpt(cell, LONGEST_DETAIL)) for name, cell in cells if cell]


def row(position: int, hit: Record, source_titles: dict[str, str]) -> Row:
    """The part that needs no folders, and so shows while sources still answer."""
    names = hit.sources if len(source_titles) != 1 else []  # a sole source is named above the list
    sources = ", ".join(source_titles.get(name, name) for name in names)
    where = place(hit.web_url) or links.file_place(hit)
    return Row(position, hit, links.hit_url(hit), where, sources, excerpt(hit.text))


def first_rows(progress: Progress) -> list[Row]:
    """In order of arrival, so that nothing moves under the reader's eyes."""
    titles = {source.name: source.title for source in progress.sources}
    hits = [hit for arrival in progress.arrivals.values() for hit in arrival.hits][:FIRST_HITS]
    return [row(position, Record(**hit), titles) for position, hit in enumerate(hits)]


def rows_in(selection: Selection, positions: Sequence[int]) -> list[Row]:
    folders = selection.memberships(positions)
    hits = zip(positions, selection.result_set.hits.at(positions), strict=True)
    return [row_in(selection, at, Record(**hit), folders.get(at, [])) for at, hit in hits]


def row_in(selection: Selection, position: int, hit: Record, folders: list[Folder]) -> Row:
    made = row(position, hit, selection.source_titles)
    made.folders = folders
    made.reason = next((reason(selection, folder, position) for folder in folders if folder.selected), "")
    made.similar_url = f"{selection.start_url}&like={position + 1}"
    made.mark, made.is_new = selection.marks.state(position), position in selection.new
    return made


def reason(selection: Selection, folder: Folder, position: int) -> str:
    """Why the result is in the folder. Of a folder that was kept from elsewhere, that is no longer known."""
    if position in selection.whose.own.moved and folder.is_own:
        return "Moved here by hand"
    for source in (source for each in walk([folder]) for source in each.sources):
        at = bisect_left(source.documents, position)
        if source.documents[at : at + 1] == [position]:
            words = source.words[at][:REASON_WORDS]
            return f"Here for: {', '.join(words)}" if words else "Here for its likeness to the others"
    return ""


def excerpt(text: str, length: int = EXCERPT_LENGTH) -> str:
    """The start of a long text. A text only a little longer than that stays whole."""
    if len(text) <= 1.25 * length:
        return text
    last_space = text.rfind(" ", length // 2, length)
    return f"{text[: last_space if last_space > 0 else length]} …"


def place(url: str) -> str:
    """Shorten https://www.example.org/animals/cats?id=1 to: example.org › animals › cats."""
    address = url.partition("://")[2].partition("?")[0].partition("#")[0]
    host, *steps = address.replace("\\", "/").split("/")
    host = host.rpartition("@")[2].removeprefix("www.")
    return " › ".join([host, *map(unquote, [*filter(None, steps)][:2])])
