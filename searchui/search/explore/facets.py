"""Grouping results by source, site, year, a reference's details or a file's column."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from clustering.text.searching import plain_texts
from searchui.documents.author_names import short_name
from searchui.documents.record import RecordFields, as_link
from searchui.documents.references.fields import SUBJECTS

HOST = re.compile(r"https?://(?:[^/\\?#]*@)?(?:www\.)?(\[[^\]]*\]|[^/\\?#:\s]+)", re.IGNORECASE)
YEAR, YEARS = re.compile(r"\d{4}(?!\d)"), re.compile(r"(\d{4})–(\d{4})")
NUMBER = re.compile(r"-?\d{1,9}(?:\.\d{1,9})?")
NAME_GAP = re.compile(r"(?:[-–—\s.,:;'’()_]|\bthe\b)+")
UNKNOWN = "-"  # the value of a result that has none
COLUMN = "column."  # in a URL, before a column's name
LONGEST_VALUE = 200
SPELLINGS_COUNTED = 50

Hits = Sequence[RecordFields]


def site_of(hit: RecordFields) -> Sequence[str]:
    host = HOST.match(as_link(hit["url"]))
    return [host[1].lower()] if host else ()


def year_of(hit: RecordFields) -> Sequence[str]:
    year = YEAR.match(hit["date"])
    return [year[0]] if year else ()


def keywords_of(hit: RecordFields) -> Sequence[str]:
    if "columns" not in hit:
        return hit.get("keywords", ())
    subjects = (hit["columns"].get(name, "") for name in SUBJECTS)
    return [
        *hit.get("keywords", ()),
        *(line.replace("*", "") for cell in subjects for line in cell.splitlines()),
    ]


def caseless(value: str) -> str:
    return value[:LONGEST_VALUE].casefold().strip() or UNKNOWN


def loosely(name: str) -> str:
    """Databases differ in case, accents, hyphens, "&" and "The"."""
    spelled = plain_texts(name[:LONGEST_VALUE].replace("&", " and "))[0]
    return " ".join(NAME_GAP.split(spelled)).strip() or UNKNOWN


@dataclass(frozen=True)
class Facet:
    title: str
    unknown: str  # the label of the results that have no value
    values_of: Callable[[RecordFields], Sequence[str]]
    key_of: Callable[[str], str] = str  # the same for all spellings of a value; this is what a URL holds
    everything: str = ""  # the label of all results, unless it follows from the title

    def group(self, hits: Hits, positions: Iterable[int]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = defaultdict(list)
        key_of = cache(self.key_of)
        for position in positions:
            for value in self.values_of(hits[position]) or [UNKNOWN]:
                group = groups[key_of(value)]
                if not group or group[-1] != position:
                    group.append(position)
        return dict(groups)

    def holders(self, hits: Hits, positions: Iterable[int], value: str) -> list[int]:
        """The results with this value. For years it may be a range, such as 2010–2014."""
        groups = self.group(hits, positions)
        if self.values_of is year_of and (years := YEARS.fullmatch(value)):
            return sorted(at for year in groups if years[1] <= year <= years[2] for at in groups[year])
        return groups.get(self.key_of(value), [])

    def label(self, hits: Hits, key: str, holders: Sequence[int]) -> str:
        """The value's most usual spelling."""
        if key == UNKNOWN:
            return self.unknown
        counts = Counter(value for at in holders[:SPELLINGS_COUNTED] for value in self.values_of(hits[at]))
        best_first = sorted(counts, key=lambda value: (-counts[value], value.isupper()))
        wanted = self.key_of(key)
        best = next((value for value in best_first if self.key_of(value) == wanted), key)
        return best[:LONGEST_VALUE]

    def ordered(self, groups: dict[str, list[int]]) -> list[str]:
        """Years from the latest, other numbers from the lowest, and the rest from the largest group."""
        keys = [key for key in groups if key != UNKNOWN]
        if all(map(NUMBER.fullmatch, keys)):
            return sorted(keys, key=float, reverse=self.values_of is year_of)
        return sorted(keys, key=lambda key: (-len(groups[key]), key))


# By the URL's parameter. `source` is taken: it names the sources that were asked.
BASIC = {
    "via": Facet("Sources", "No source", lambda hit: hit["sources"]),
    "site": Facet("Sites", "No site", site_of),
    "year": Facet("Years", "No date", year_of),
}
DETAILS = {
    "author": Facet("Authors", "No author", lambda hit: [*map(short_name, hit.get("authors", ()))], loosely),
    "venue": Facet("Venues", "No venue", lambda hit: hit.get("venue", "").splitlines(), loosely),
    "type": Facet("Types", "No type", lambda hit: hit.get("type", "").splitlines(), loosely),
    "keyword": Facet("Keywords", "No keyword", keywords_of, loosely),
}


def is_facet(name: str) -> bool:
    return name in BASIC or name in DETAILS or (name.startswith(COLUMN) and name != COLUMN)


def named(name: str) -> Facet:
    """A column that the results lack is an empty one, so a link does not tell whether it is hidden."""
    column = name.removeprefix(COLUMN)

    def cell(hit: RecordFields) -> Sequence[str]:
        return hit.get("columns", {}).get(column, "").splitlines()

    return BASIC.get(name) or DETAILS.get(name) or Facet(column, "Empty", cell, caseless, "All results")
