"""Makes records from the documents of an index, by dotted paths that an admin sets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from searchui.documents.markup import plain
from searchui.documents.record import Record
from searchui.sources.backend import Setting, SourceError

PARTS = {"title": "title", "text": "text", "url": "URL", "date": "date", "doi": "DOI", "pmid": "PMID"}
SETTINGS = (
    *(
        Setting(
            f"{part}_field", f"The field with the {name}. Dots lead into objects; commas part several.", part
        )
        for part, name in PARTS.items()
    ),
    Setting("search_fields", "The fields to search, such as title^2, body. Empty means the title and text."),
)
BREAK = " … "  # ends a phrase
SNIPPET_LENGTH = 500


def names(setting: str) -> list[str]:
    return setting.replace(",", " ").split()


def values_at(node: object, path: str) -> Iterator[str]:
    """Every value at a path, through lists. A key may itself hold dots."""
    if isinstance(node, list):
        for item in node:
            yield from values_at(item, path)
    elif isinstance(node, dict):
        for key, value in node.items():
            if path == key or path.startswith(f"{key}."):
                yield from values_at(value, path[len(key) + 1 :])
    elif not path and (text := scalar(node)):
        yield text


def scalar(value: object) -> str:
    if value is None or isinstance(value, bool | dict | list):
        return ""
    # JSON can spell half of a surrogate pair, which no encoding can store.
    return str(value).strip().encode(errors="replace").decode()


def listed(value: object) -> list[Any]:
    """Refuse anything but a list, where an empty object or string would pass for no hits."""
    if not isinstance(value, list):
        raise TypeError("not a list")
    return value


class FieldMapping:
    def __init__(self, config: Mapping[str, str]) -> None:
        self.paths = {part: names(config[f"{part}_field"]) for part in PARTS}
        self.searched = names(config["search_fields"]) or self.paths["title"] + self.paths["text"]

    def fields(self, with_text: bool) -> list[str]:
        return [path for part, paths in self.paths.items() if with_text or part != "text" for path in paths]

    def values(self, document: object, part: str) -> list[str]:
        return [value for path in self.paths[part] for value in values_at(document, path)]

    def record(self, document: object, highlights: object) -> Record:
        first = {part: next(iter(self.values(document, part)), "") for part in PARTS}
        text = BREAK.join(self.values(highlights, "text")) or start_of(
            BREAK.join(self.values(document, "text"))
        )
        return Record(
            title=plain(BREAK.join(self.values(document, "title"))),
            text=plain(text),
            url=first["url"],
            date=first["date"],
            identifiers={scheme: first[scheme] for scheme in ("doi", "pmid") if first[scheme]},
        )

    def records(self, pairs: Sequence[tuple[object, object]]) -> list[Record]:
        records = [self.record(*pair) for pair in pairs]
        if records and not any(record.title or record.text for record in records):
            fields = ", ".join(self.paths["title"] + self.paths["text"])
            raise SourceError(
                "Its hits have no title or text.", f"No hit has {fields}. Set the title and text fields."
            )
        return records


def start_of(text: str) -> str:
    return text if len(text) <= SNIPPET_LENGTH else text[:SNIPPET_LENGTH].rsplit(" ", 1)[0] + " …"
