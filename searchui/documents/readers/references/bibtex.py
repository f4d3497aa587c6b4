"""BibTeX and BibLaTeX."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Allowance, Notes, Row, Start, open_text
from searchui.documents.readers.references.rows import Doubt, as_row
from searchui.documents.references.bibtex import NEXT_VALUE, PEOPLE, from_entry
from searchui.documents.references.fields import Fields, Tags, add, first
from searchui.documents.references.latex import from_latex
from searchui.documents.references.note import restored, split_note

FIRST_ENTRY = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(](?:[^,\n]*,)?\s*[\w-]+\s*=", re.MULTILINE)
CROSSREF = re.compile(r'crossref\s*=\s*[{"]\s*([^\s{}"]+)')
INHERITED = "booktitle year month date editor publisher organization address series volume isbn".split()
LONGEST_INHERITED = 500  # characters, since every entry of a file may repeat them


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
    parents = parents_in(path, notes)
    with open_text(path, notes) as file:
        for line, text in chunks(file):
            for entry_type, key, raw, sound in entries(text, macros):
                place = f"{key} (line {line})" if key else f"line {line}"
                fields = fields_of(entry_type, key, raw, parents)
                if not sound and ("title" in fields or "abstract" in fields):
                    mended.add(place)
                yield as_row(fields, place, notes)


def parents_in(path: Path, notes: Notes) -> dict[str, Tags]:
    """What entries inherit from the one that their `crossref` names, which usually comes after them."""
    from searchui.documents.readers.references.bibtex_syntax import OPENING, Macros, chunks, entries

    with open_text(path, notes) as file:
        lines = (line for line in map(str.lower, file) if "crossref" in line)
        wanted = {key for line in lines for key in CROSSREF.findall(line)}
    if not wanted:
        return {}
    parents, macros = {}, Macros(path.stat().st_size)
    with open_text(path, notes) as file:
        for _, text in chunks(file):
            opening = OPENING.match(text)
            if opening and (not opening[2] or opening[2].lower() in wanted):  # a macro has no key
                for _, key, raw, _ in entries(text, macros):
                    whole = {"booktitle": raw.get("title", [])} | raw
                    parents[key.lower()] = {
                        name: [value[:LONGEST_INHERITED] for value in whole[name][:1]]
                        for name in INHERITED
                        if name in whole
                    }
    return parents


def fields_of(entry_type: str, key: str, raw: Tags, parents: dict[str, Tags]) -> Fields:
    Allowance(" \t\n").spend("".join(value for name in PEOPLE for value in raw.get(name, [])))
    lines = [from_latex(line) for value in raw.get("comment", []) for line in value.split(NEXT_VALUE)]
    _, note = split_note("\n".join(lines))
    if note:  # the key is one that Sheaf made, unless the note has it too
        return restored(from_entry(entry_type, raw | {"comment": []}), note)
    inherited = parents.get(first(raw, "crossref").strip().lower(), {})
    fields = from_entry(entry_type, inherited | raw)
    add(fields, "Citation key", [key])
    return fields
