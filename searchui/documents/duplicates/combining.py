"""Makes the fullest record of a work from its copies. Of two values that are as good, the earlier counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from searchui.documents.duplicates.copies import Copy
from searchui.documents.duplicates.keys import ARXIV_DOI, url_key
from searchui.documents.duplicates.names import NOBODY, same_venue
from searchui.documents.duplicates.pairs import Pair
from searchui.documents.duplicates.places import AS_DATE, parse_pages
from searchui.documents.duplicates.titles import CUT, Likeness, Title, without_notes
from searchui.documents.record import Record


def combine(copies: Sequence[Record]) -> Record:
    if len(copies) == 1:
        return copies[0]
    # A preprint or an online-first copy has another year, venue and pages than the paper is cited by.
    years = Counter(copy.date[:4] for copy in copies if copy.volume and copy.date)
    cited = sorted(
        copies, key=lambda copy: (not copy.volume, copy.pages.startswith("1-"), -years[copy.date[:4]])
    )
    best = Record(
        title=best_title(copies),
        text=max((copy.text for copy in copies), key=len),
        url=next((copy.url for copy in copies if copy.web_url), first(copy.url for copy in copies)),
        date=best_date([copy.date for copy in cited]),
        identifiers=all_identifiers(copies),
        sources=list(dict.fromkeys(chain.from_iterable(copy.sources for copy in copies))),
        authors=best_authors([copy.authors for copy in copies if copy.authors]),
        venue=best_venue([copy.venue for copy in cited]),
        volume=cited[0].volume,
        issue=first(copy.issue for copy in cited),
        pages=best_pages([copy.pages for copy in cited]),
        type=first(copy.type for copy in cited),
        keywords=all_keywords(copies),
    )
    others = [left_over(copy, best) for copy in copies]
    return best.changed(columns=all_columns([*(copy.columns for copy in copies), *others]))


def first(values: Iterable[str]) -> str:
    return next(filter(None, values), "")


def best_title(copies: Sequence[Record]) -> str:
    titles = list(dict.fromkeys(copy.title for copy in copies if copy.title))
    if len(titles) < 2:
        return first(titles)
    # What follows a web page's title is its site's name, where a paper's has its subtitle.
    described = {copy.title for copy in copies if copy.authors or "doi" in copy.identifiers}
    letters = {title: "".join(Title(title).forms[:1]) for title in described}
    longest = max(letters.values(), key=len, default="")

    def faults(title: str) -> tuple[bool, ...]:
        own = letters.get(title, longest)
        return (
            title.endswith(CUT),
            bool(described) and title not in described,
            own != longest and longest.startswith(own),
            title.isupper(),
            "\ufffd" in title,
            without_notes(title)[0] != title,
        )

    return min(titles, key=faults)


def best_date(dates: list[str]) -> str:
    year = first(dates)[:4]
    return max((date for date in dates if date.startswith(year)), key=len)


def best_authors(lists: list[list[str]]) -> list[str]:
    if all(each == lists[0] for each in lists):
        return lists[0] if lists else []
    return max(lists, key=fullness)


def fullness(authors: list[str]) -> tuple[int, int, bool]:
    named = [author for author in authors if not NOBODY.fullmatch(author)]
    letters = "".join(named)
    return len(named), sum(map(str.isalpha, letters)), not letters.isupper()


def best_venue(venues: list[str]) -> str:
    """The name in full, rather than its abbreviation."""
    cited = first(venues)
    if len({*venues} - {""}) < 2:
        return cited
    spellings = [venue for venue in venues if same_venue(venue, cited)]
    return max(
        spellings, key=lambda venue: (not venue.isupper() or " " not in venue, len(venue)), default=cited
    )


def best_pages(ranges: list[str]) -> str:
    if len({*ranges} - {""}) < 2:
        return first(ranges)
    cited = first(each for each in ranges if not AS_DATE.fullmatch(each.lower())) or first(ranges)
    if not (start := parse_pages(cited)):
        return cited
    whole = (each for each in ranges if (pages := parse_pages(each)) and pages.first == start.first)
    return max((each for each in whole if not AS_DATE.fullmatch(each.lower())), key=len, default=cited)


def all_identifiers(copies: Sequence[Record]) -> dict[str, str]:
    """A journal's DOI comes before arXiv's. An entry's key means something only in the first source."""
    found: dict[str, str] = {}
    for copy in copies:
        for scheme, value in copy.identifiers.items():
            is_open = scheme not in found or is_arxivs(found[scheme])
            if is_open and (scheme != "entry" or copy is copies[0]):
                found[scheme] = value
    return found


def all_keywords(copies: Sequence[Record]) -> list[str]:
    spellings: dict[str, str] = {}
    for keyword in chain.from_iterable(copy.keywords for copy in copies):
        spellings.setdefault(keyword.casefold(), keyword)
    return list(spellings.values())


def left_over(copy: Record, best: Record) -> dict[str, str]:
    """What a copy says that the merged record does not, even in a fuller spelling."""
    ours, theirs = Copy(copy, {}), Copy(best, {})
    pair, doi = Pair(ours, theirs), copy.identifiers.get("doi", "")
    columns = {}
    if copy.title != best.title and pair.title in (Likeness.DIFFERENT, Likeness.SIMILAR):
        columns["Other titles"] = copy.title
    if copy.text not in best.text and ours.abstract and not pair.abstract:
        columns["Other abstract"] = copy.text
    if copy.url not in ("", best.url) and url_key(copy.url) != url_key(best.url):
        columns["Other URLs"] = copy.url
    if is_arxivs(doi) and not is_arxivs(best.identifiers["doi"]):
        columns["Other identifiers"] = doi
    if not best.date.startswith(copy.date):
        columns["Other dates"] = copy.date
    if copy.venue != best.venue and pair.venue is False:
        columns["Other venues"] = copy.venue
    if copy.volume != best.volume and pair.volume is False:
        columns["Other volumes"] = copy.volume
    if copy.issue != best.issue and pair.issue is False:
        columns["Other issues"] = copy.issue
    if copy.pages not in ("", best.pages) and ours.pages and theirs.pages:
        columns |= {"Other pages": copy.pages} if ours.pages.first != theirs.pages.first else {}
    return columns


def is_arxivs(doi: str) -> bool:
    return doi.lower().startswith(ARXIV_DOI)


def all_columns(columns: Iterable[dict[str, str]]) -> dict[str, str]:
    """Each distinct value takes a line. One copy's own repeats stay, such as its authors' addresses."""
    cells: dict[str, dict[str, None]] = defaultdict(dict)
    for name, cell in chain.from_iterable(each.items() for each in columns):
        cells[name][cell] = None
    return {name: joined_lines(*distinct) for name, distinct in cells.items()}


def joined_lines(cell: str, *others: str) -> str:
    if not others:
        return cell
    lines = cell.split("\n")
    known = set(lines)
    for other in others:
        lines += (new := [line for line in other.split("\n") if line not in known])
        known.update(new)
    return "\n".join(lines)
