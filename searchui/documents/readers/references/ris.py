"""RIS and PubMed's NBIB. Both have a "TAG - value" a line, and PubMed's is often saved as .ris."""

import re
from collections.abc import Iterator
from pathlib import Path

from searchui.documents.readers.base import Notes, Row, Start
from searchui.documents.readers.references import medline
from searchui.documents.readers.references.rows import as_row
from searchui.documents.readers.references.tagged import Syntax, records
from searchui.documents.references.fields import Fields, Tags, first
from searchui.documents.references.note import START, restored, split_note
from searchui.documents.references.ris import KNOWN_TAGS, from_export, from_tags

FIRST_LINE = re.compile(r"^(?:TY[ \t]{1,3}[-–](?!\S{8})|PMID ?[-–] *\d|OWN [-–] )", re.MULTILINE)
TAG = re.compile(r"([A-Z][A-Z0-9]{1,3})(?:  [-–]|[ \t]{0,3}[-–](?=\s|$))")
LINES_ABOVE = 20  # some vendors put a few before the first record


def recognises(start: Start) -> bool:
    """A table may hold a record in a cell, after a quote that is still open."""
    found = FIRST_LINE.search("\n".join(start.text.split("\n", LINES_ABOVE)[:LINES_ABOVE]))
    return found is not None and start.text.count('"', 0, found.start()) % 2 == 0


def is_medline(tags: Tags) -> bool:
    return "TY" not in tags and ("PMID" in tags or "OWN" in tags)


def tag_of(line: str, tags: Tags) -> re.Match[str] | None:
    """A line of an abstract may begin like a tag: "HIV - positive"."""
    found = TAG.match(line)
    if not found or line[2:4] == "  " or found[1] in KNOWN_TAGS:
        return found
    return found if is_medline(tags) or found[1] == "OWN" else None


SYNTAX = Syntax(
    tag_of,
    openers={
        "TY": lambda tags: "TY" in tags or is_medline(tags),
        "PMID": is_medline,
        "OWN": lambda tags: is_medline(tags) and ("OWN" in tags or "TI" in tags),
        "TI": lambda tags: is_medline(tags) and "TI" in tags,
    },
    needs_end=lambda tags: not is_medline(tags),
    usual_last="EDAT",
    expected="“TY  - ” as in RIS, or with “PMID- ” as in NBIB",
)


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    for place, tags in records(path, notes, SYNTAX):
        yield as_row(medline.from_tags(tags) if is_medline(tags) else fields_of(tags), place, notes)


def fields_of(tags: Tags) -> Fields:
    """A record in RIS's tags, which may be one that Sheaf exported."""
    notes = tags.get("N1", [])
    for at in reversed(range(len(notes))):
        if START in notes[at] and (found := split_note(notes[at]))[1]:
            own = [*notes[:at], *found[0], *notes[at + 1 :]]
            return restored(from_export(tags | {"N1": own}), found[1])
    return from_first_release(tags) if tags.get("DP") == ["Sheaf"] else from_tags(tags)


def from_first_release(tags: Tags) -> Fields:
    """Sheaf 0.1 wrote the folders as keywords, and the mark and the sources as a note each."""
    noted = dict(note.partition(": ")[::2] for note in tags.get("N1", []))
    added = [note for note in tags.get("N1", []) if not note.startswith(("Mark: ", "Sources: "))]
    fields = from_tags(tags | {"TY": [], "KW": [], "DP": [], "DB": [], "AN": [], "N1": added})
    exact = {
        "abstract": [" ".join(tags.get("AB", []))],
        "url": [first(tags, "UR")],
        "pmid": [first(tags, "AN")],
    }
    own = {"sources": noted.get("Sources", "").split("; "), "mark": [noted.get("Mark", "")]}
    return fields | exact | own | {"folders": tags.get("KW", [])}
