"""Sheaf's note in an exported reference, which holds whatever the format's own fields cannot.

    Exported from Sheaf. Mark: kept. Sources: scopus.ris; pubmed.nbib
    Screened by: Ann

A writer reads back what it has put in those fields, and notes each part or column that came out changed.
So an export is exact, while its fields stay as other programs expect them.
"""

import html
import json
import re
from contextlib import suppress

from searchui.documents.markup import one_line
from searchui.documents.references.fields import SUBJECTS, Fields, first

START = "Exported from Sheaf."
GUESSED = " Its type is a guess."  # both formats need one, even for a record that has none
HEADING = re.compile(
    rf"{re.escape(START)}(?P<guessed>{re.escape(GUESSED)})?"
    r"(?: Mark: (?P<mark>\w+)\.)?(?: Sources: (?P<sources>.+))?"
)
QUOTED = r'"(?:[^"\\]|\\.)*+"'
LINE = re.compile(rf'({QUOTED}|[^":][^:]*+):(?: (.*))?')
FOLDER = "Folder: "


def tags_of(fields: Fields) -> list[str]:
    """What a reference manager gets as keywords. Zotero would split a folder's name at a semicolon."""
    subjects = [subject for name in SUBJECTS for subject in fields.get(name, ())]
    folders = [FOLDER + folder.replace(";", ",") for folder in fields.get("folders", ())]
    return list(dict.fromkeys([*fields.get("keywords", ()), *subjects, *folders]))


def note_for(wanted: Fields, read_back: Fields) -> list[str]:
    """The lines with which `restored` turns `read_back` into `wanted`."""
    mark, sources = first(wanted, "mark"), "; ".join(wanted.get("sources", ()))
    heading = START + (GUESSED if "type" in read_back and "type" not in wanted else "")
    heading += (f" Mark: {mark}." if mark.isalpha() else "") + (sources and f" Sources: {sources}")
    subjects = [line for name in SUBJECTS if name in wanted for line in lines_of(name, wanted[name])]
    got = restored(read_back, [heading, *subjects])
    changed = sorted(name for name in wanted | got if wanted.get(name) != got.get(name))
    return [heading, *(line for name in changed for line in lines_of(name, wanted.get(name))), *subjects]


def lines_of(name: str, values: list[str] | None) -> list[str]:
    """A name with no value says that the record has no such field."""
    label = quoted(name) if not name or ":" in name or name.startswith(START) else exact(name)
    return [f"{label}: {exact(value)}".rstrip() for value in values or [""]]


def exact(text: str) -> str:
    return text if text == one_line(text) and not text.startswith('"') else quoted(text)


def quoted(text: str) -> str:
    """As in JSON, with no space left that a reader would tidy away."""
    spelled = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[^\S ]|(?<= ) ", lambda space: f"\\u{ord(space[0]):04x}", spelled)


def unquoted(text: str) -> str:
    if text.startswith('"') and re.fullmatch(QUOTED, text):
        with suppress(ValueError):
            return str(json.loads(text)).encode(errors="replace").decode()
    return text


def split_note(text: str) -> tuple[list[str], list[str]]:
    """The lines of a field before Sheaf's note, and those of the note, if it holds one."""
    if text.startswith(f"<p>{START}"):  # it has been through Zotero
        text = html.unescape(re.sub(r"</?(?:p|br) ?/?>", "\n", text))
    lines = [line for line in map(one_line, text.split("\n")) if line]
    at = max((at for at, line in enumerate(lines) if HEADING.fullmatch(line)), default=len(lines))
    return lines[:at], lines[at:]


def restored(fields: Fields, note: list[str]) -> Fields:
    """The record as it was exported. It has a "mark", even if empty, by which it is known as Sheaf's own."""
    if not note or not (heading := HEADING.fullmatch(note[0])):
        return fields
    noted: Fields = {}
    added = []  # by someone, since the export
    for line in note[1:]:
        if found := LINE.fullmatch(line):
            noted.setdefault(unquoted(found[1]), []).append(unquoted(found[2] or ""))
        else:
            added.append(line)
    subjects = {subject for name in SUBJECTS for subject in noted.get(name, ())}
    tags = [tag for tag in fields.get("keywords", ()) if tag not in subjects]
    whole = fields | {
        "keywords": [tag for tag in tags if not tag.startswith(FOLDER)],
        "folders": [tag.removeprefix(FOLDER) for tag in tags if tag.startswith(FOLDER)],
        "sources": heading["sources"].split("; ") if heading["sources"] else [],
        "mark": [heading["mark"] or ""],
        "type": [] if heading["guessed"] else fields.get("type", []),
    }
    whole |= noted
    whole["Notes"] = [*whole.get("Notes", ()), *added]
    return {name: values for name, values in whole.items() if any(values) or name == "mark"}
