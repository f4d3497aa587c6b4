"""Makes records from rows that have their own field names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from urllib.parse import unquote

from searchui.documents.markup import one_line, plain
from searchui.documents.readers.base import Notes, ReadError, Row
from searchui.documents.readers.dates import day_comes_first, iso_date
from searchui.documents.readers.web_page import from_html
from searchui.documents.record import Record
from searchui.documents.writers.columns import LIST_SEPARATOR, is_export

FieldMap = dict[str, list[str]]

PARTS = ("title", "text", "url", "date")
# Best first, and spelled as key_of() gives them.
USUAL_NAMES: FieldMap = {
    "title": "title articletitle documenttitle headline heading name subject tytuł titel titre".split(),
    "text": "snippet text content abstract abstractnote body description summary question".split(),
    "url": "url link href uri".split(),
    "date": "date published publicationdate pubdate publishedat created year publicationyear".split(),
    "doi": ["doi"],
    "pmid": ["pmid", "pubmedid"],
}
KNOWN = set(chain(*USUAL_NAMES.values()))
EXPORTED: FieldMap = {"title": ["title"], "text": ["snippet"], "url": ["url"], "date": ["date"]}
# Wordy, but not about a document's subject.
NOT_PROSE = re.compile(r"^(?:first)?author|citation|journal|affiliation|publisher|sourcetitle")
# As ticket systems, blogs and Crossref store a body. Text that only mentions a tag stays as it is.
WHOLLY_HTML = re.compile(r"<(?:p|div|span|ul|ol|h[1-6]|table|html|jats:\w+)[ >]", re.IGNORECASE)
MAX_TAGS = 200_000  # a parsed tag takes hundreds of bytes
DOI = re.compile(r"10\.\d{4,9}/\S+")
GAPS = {"NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "-", "[No abstract available]"}
ROWS_TO_GUESS_FROM, VALUES_TO_GUESS_FROM = 1000, 500_000


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) or name


def to_records(
    rows: Iterable[Row], notes: Notes | None = None, columns: Mapping[str, str] | None = None
) -> Iterator[Record]:
    notes = notes or Notes()
    rows = iter(rows)
    head = first_rows(rows)
    names = {key_of(name): name.strip() for row in head for name in row}
    first = [keyed(row) for row in head]
    notes.columns = list(names.values())
    given = {part: [key_of(name)] if name else [] for part, name in (columns or {}).items()}
    for part, keys in given.items():
        if columns and head and keys and keys[0] not in names:
            raise ReadError(f"it has no column “{columns[part]}”, only {', '.join(notes.columns[:50])}")
    fields = guess_fields(first, (EXPORTED if is_export(names) else {}) | given)
    for part in PARTS:
        used = (key for key in fields[part] if key in names and any(as_text(row.get(key)) for row in first))
        notes.chosen[part] = names.get(next(chain(given.get(part, []), used), ""), "")
    day_first = day_comes_first(value(row, fields["date"]) for row in first)
    for row in chain(first, map(keyed, rows)):
        record = to_record(row, fields, day_first, notes)
        yield as_exported(record, row, fields) if is_export(row) else record


def first_rows(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    values = 0
    for row in rows:
        head.append(row)
        values += count_values(row)
        if len(head) == ROWS_TO_GUESS_FROM or values > VALUES_TO_GUESS_FROM:
            break
    return head


def count_values(value: object) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(count_values, inner))


def keyed(row: Row) -> Row:
    return {key_of(name): cell for name, cell in row.items()}


def guess_fields(rows: list[Row], given: FieldMap) -> FieldMap:
    """Go by the usual names and, for a part that has none, by what the other columns hold."""
    taken = set(chain(*given.values()))
    fields = {part: [key for key in keys if key not in taken] for part, keys in USUAL_NAMES.items()} | given
    cells: dict[str, list[str]] = {}
    for row in rows:
        for key, cell in row.items():
            if text := as_text(cell):
                cells.setdefault(key, []).append(text[:1000])
    free = {key: texts for key, texts in cells.items() if key not in KNOWN | taken}

    def fill(part: str, candidates: Iterable[str]) -> None:
        if part not in given and not any(key in cells for key in fields[part]):
            for key in list(islice(candidates, 1)):
                fields[part].append(key)
                del free[key]

    def mostly(pattern: str) -> list[str]:
        return [
            key for key in free if 2 * sum(bool(re.match(pattern, t)) for t in free[key]) > len(free[key])
        ]

    fill("url", mostly(r"https?://\S+$"))
    fill("date", mostly(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}"))
    fill("date", [key for key in free if re.search(r"date$|^date|year$", key)])
    fill("title", [key for key in free if "title" in key and not NOT_PROSE.search(key)])
    # Words beyond the first, where each Chinese or Japanese character counts as one.
    words = Counter({key: len(re.findall(r" \w|[\u3040-\u9fff]", "|".join(free[key]))) for key in free})
    links = mostly(r"https?://\S+(?:\W+https?://|$)")
    prose = [key for key, n in words.most_common() if n and key not in links and not NOT_PROSE.search(key)]
    fill("text", prose)
    fill("title", [key for key in prose if key in free and 2 * len(set(free[key])) > len(rows)])
    return fields


def value(row: Row, keys: list[str]) -> str:
    for key in keys:
        if key in row and (text := as_text(row[key])):
            return text
    return ""


def to_record(row: Row, fields: FieldMap, day_first: bool | None, notes: Notes) -> Record:
    spelled = value(row, fields["date"])[:60]
    date, whole = iso_date(spelled, day_first) if spelled else ("", True)
    if not whole and "date" not in notes.warnings:
        notes.warnings["date"] = (
            f"Dates such as “{spelled}” are ambiguous or unknown, so at most their year is kept. "
            "Write them as 2024-01-31."
        )
    identifiers, url = {}, value(row, fields["url"])
    if doi := DOI.search(unquote(value(row, fields["doi"]))):
        identifiers["doi"] = doi[0]
    if pmid := re.search(r"\d+", value(row, fields["pmid"])):
        identifiers["pmid"] = pmid[0]
    title, text = value(row, fields["title"]), value(row, fields["text"])
    if text.endswith(">") and WHOLLY_HTML.match(text) and text.count("<") < MAX_TAGS:
        text = from_html(text.replace("jats:title", "h2").replace("jats:", ""))["text"]
    return Record(plain(title), plain(text), url, date, identifiers)


def as_exported(record: Record, row: Row, fields: FieldMap) -> Record:
    """In one of Sheaf's own exports, a title such as "NaN" or "<b>" means what it says."""

    def exact(keys: list[str]) -> str:
        cell = row.get(keys[0]) if keys else ""
        return one_line(cell if isinstance(cell, str) else as_text(cell))

    sources = row["sources"]
    names = sources if isinstance(sources, list) else exact(["sources"]).split(LIST_SEPARATOR)
    return replace(
        record,
        title=exact(fields["title"]),
        text=exact(fields["text"]),
        identifiers=record.identifiers | ({"doi": doi} if DOI.match(doi := exact(["doi"])) else {}),
        sources=list(dict.fromkeys(one_line(name) for name in names if name and isinstance(name, str))),
    )


def as_text(value: object) -> str:
    if isinstance(value, list):
        return " … ".join(filter(None, map(as_text, value)))  # the ellipsis ends a phrase
    if value is None or isinstance(value, bool | dict):
        return ""
    if isinstance(value, float) and value.is_integer():  # spreadsheets hold years and ids as floats
        return str(int(value))
    # JSON can spell half of a surrogate pair, which no encoding can store.
    text = str(value).strip().encode(errors="replace").decode()
    return "" if text in GAPS else text
