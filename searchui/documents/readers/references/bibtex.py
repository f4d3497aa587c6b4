"""BibTeX and BibLaTeX."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, Row, Start, open_text
from searchui.documents.readers.references.rows import Doubt, as_row
from searchui.documents.references.bibtex import NEXT_VALUE, PEOPLE, from_entry
from searchui.documents.references.fields import Fields, Tags, add
from searchui.documents.references.latex import from_latex
from searchui.documents.references.note import restored, split_note

FIRST_ENTRY = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(](?:[^,\n]*,)?\s*[\w-]+\s*=", re.MULTILINE)


def recognises(start: Start) -> bool:
    """A table may hold an entry in a cell, after a quote that is still open."""
    found = FIRST_ENTRY.search(start.text)
    above = re.sub(r"(?m)^\s*%.*|\\.", "", start.text[: found.start()]) if found else ""
    return bool(found) and above.count('"') % 2 == 0


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    # The parser is loaded only for a file that needs it.
    from searchui.documents.readers.references.bibtex_syntax import Macros, chunks, entries

    macros = Macros(path.stat().st_size)
    mended = Doubt(notes, "in which a brace or a comma is missing or astray")
    with open_text(path, notes) as file:
        for line, text in chunks(file):
            for entry_type, key, raw, sound in entries(text, macros):
                place = f"{key} (line {line})" if key else f"line {line}"
                fields = fields_of(entry_type, key, raw)
                if not sound and ("title" in fields or "abstract" in fields):
                    mended.add(place)
                yield as_row(fields, place, notes)


def fields_of(entry_type: str, key: str, raw: Tags) -> Fields:
    Allowance(" \t\n").spend("".join(value for name in PEOPLE for value in raw.get(name, [])))
    lines = [from_latex(line) for value in raw.get("comment", []) for line in value.split(NEXT_VALUE)]
    _, note = split_note("\n".join(lines))
    if note:  # the key is one that Sheaf made, unless the note has it too
        return restored(from_entry(entry_type, raw | {"comment": []}), note)
    fields = from_entry(entry_type, raw)
    add(fields, "Citation key", [key])
    return fields
