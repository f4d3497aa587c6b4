"""Makes records from rows that have their own field names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from searchui.documents.markup import plain
from searchui.documents.record import Record

Row = Mapping[str, object]
FieldMap = dict[str, tuple[str, ...]]

USUAL_NAMES: FieldMap = {
    "title": ("title", "headline", "heading", "name", "subject"),
    "text": ("snippet", "text", "content", "abstract", "body", "description", "summary", "question"),
    "url": ("url", "link", "href", "uri"),
    "date": ("date", "published", "created", "year"),
    "doi": ("doi",),
    "pmid": ("pmid",),
}
ROWS_TO_GUESS_FROM = 100


def to_records(rows: Iterable[Row]) -> Iterator[Record]:
    named = ({name.strip().casefold(): value for name, value in row.items()} for row in rows)
    first = list(islice(named, ROWS_TO_GUESS_FROM))
    fields = guess_fields(first)
    return (to_record(row, fields) for row in chain(first, named))


def guess_fields(rows: Iterable[Row]) -> FieldMap:
    """Where no field has a usual name for text, take the unknown one with the most prose."""
    spaces: Counter[str] = Counter()
    for row in rows:
        spaces.update({name: as_text(value).count(" ") for name, value in row.items()})
    if any(name in spaces for name in USUAL_NAMES["text"]):
        return USUAL_NAMES
    known = set(chain(*USUAL_NAMES.values()))
    prose = [name for name, count in spaces.most_common() if count and name not in known]
    return USUAL_NAMES | {"text": (*USUAL_NAMES["text"], *prose[:1])}


def to_record(row: Row, fields: FieldMap) -> Record:
    def value(part: str) -> str:
        return next(filter(None, (as_text(row.get(name)) for name in fields[part])), "")

    return Record(
        title=plain(value("title")),
        text=plain(value("text")),
        url=value("url"),
        date=value("date"),
        identifiers={scheme: value(scheme) for scheme in ("doi", "pmid") if value(scheme)},
    )


def as_text(value: object) -> str:
    if isinstance(value, list):
        return " … ".join(filter(None, map(as_text, value)))  # the ellipsis ends a phrase
    if value is None or isinstance(value, bool | dict):
        return ""
    # JSON can spell half of a surrogate pair, which no encoding can store.
    return str(value).strip().encode(errors="replace").decode()
