"""RIS and BibTeX, for reference managers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from searchui.documents.author_names import family_first
from searchui.documents.markup import one_line
from searchui.documents.references import bibtex, ris
from searchui.documents.references.fields import Fields, first, grouped
from searchui.documents.references.latex import to_latex
from searchui.documents.references.note import note_for
from searchui.documents.writers.base import OTHER, Export, Row, cells_of

KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_:./+-]*")
RUNS_ON = "\n      "  # so that no line of a note can pass for a tag


def fields_of(row: Row) -> Fields:
    cells = cells_of(row) | {"folders": [folder for folder in row["folders"] if folder != OTHER]}
    del cells["rank"]
    cells["abstract"] = cells.pop("snippet")
    kept = {name: cell for name, cell in cells.items() if cell or name == "mark"}
    return {name: cell if isinstance(cell, list) else str(cell).split("\n") for name, cell in kept.items()}


def as_ris(export: Export) -> str:
    return "".join(ris_record(fields_of(row)) for row in export.rows())


def ris_record(fields: Fields) -> str:
    known, vendors = tidied(ris.to_tags(fields)), tidied(ris.vendors_tags(fields))
    note = note_for(fields, ris.from_export(grouped(known + vendors)))
    # EndNote adds a line whose tag it does not know to the field before, so those follow the notes.
    lines = [*known, ("N1", "\n".join(note)), *vendors, ("ER", "")]
    text = "".join(f"{tag}  - " + value.replace("\n", RUNS_ON) + "\n" for tag, value in lines)
    return f"{text}\n".replace("\n", "\r\n")


def tidied(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(tag, "\n".join(filter(None, map(one_line, value.split("\n"))))) for tag, value in lines]


def as_bibtex(export: Export) -> str:
    records = [fields_of(row) for row in export.rows()]
    return "".join(map(bibtex_entry, records, keys_for(records)))


def bibtex_entry(fields: Fields, key: str) -> str:
    entry_type, values = bibtex.to_entry(fields)
    note = note_for(fields, bibtex.from_entry(entry_type, grouped(values)))
    values.append(("comment", bibtex.NEXT_VALUE.join(map(to_latex, note))))
    # A month is a macro, which each style spells in its own way.
    lines = (f"{name} = {latex if name == 'month' else '{' + latex + '}'}" for name, latex in values)
    body = "".join("  " + line.replace("\n", RUNS_ON) + ",\n" for line in lines)
    return f"@{entry_type}{{{key},\n{body}}}\n\n"


def keys_for(records: list[Fields]) -> Iterator[str]:
    """A record keeps the key that it came with, unless an earlier one has it. BibTeX ignores case in keys."""
    given = [key if KEY.fullmatch(key := first(fields, "Citation key")) else "" for fields in records]
    reserved, used = {key.lower() for key in given}, set()
    repeats: Counter[str] = Counter()
    for fields, own in zip(records, given, strict=True):
        key = stem = own or made_key(fields)
        while key.lower() in used or (key != own and key.lower() in reserved):
            repeats[stem.lower()] += 1
            key = f"{stem}-{repeats[stem.lower()] + 1}"
        used.add(key.lower())
        yield key


def made_key(fields: Fields) -> str:
    """Such as muller2020tidal."""

    def words(text: str) -> list[str]:
        bare = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode()
        return re.findall(r"[a-z0-9]+", bare.lower())

    family = "".join(words(family_first(first(fields, "authors")).partition(",")[0]))
    subject = next((word for word in words(first(fields, "title")) if len(word) > 3), "")
    return family[:20] + "".join(words(first(fields, "date")[:4])) + subject[:20] or "record"
