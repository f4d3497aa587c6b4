"""JSON: an array of objects, alone or inside an object as in Carrot2's format, or objects in a row."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import ijson

from searchui.documents.readers.base import Allowance, Notes, ReadError, Row, Start, open_text
from searchui.documents.readers.fields import USUAL_NAMES, key_of
from searchui.documents.readers.outline import Outline

MAX_PATH = 2000  # characters
# Python refuses to read a longer whole number, and ijson then crashes the process.
MAX_DIGITS = sys.int_info.default_max_str_digits
DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
# What only looks like JSON, after a comment or in Python's quotes, gets this reader's error and is no table.
OPENING = re.compile(r"""(?:(?:```|//|/\*|#).*\s+)*+(?:\{\s*["'}]|\[\s*(?:[\[\]{"]|null))""")
NOT_A_NUMBER = re.compile("NaN|-?Infinity")
UNFINISHED = re.compile(r"(?:\\|-|NaN|Na?|-?I[a-z]*)\Z")
OF_A_FOLDER = re.compile(r"clusters\.item(?:\.children\.item)*\.(label|score)")
LIST_NAMES = ("documents", "results", "items", "records", "hits", "docs", "data")
DOCUMENT_KEYS = {*USUAL_NAMES["title"], *USUAL_NAMES["text"]} - {"name"}  # authors and tags have names too


class Utf8:
    """A text file as the UTF-8 bytes that ijson wants, with null for the NaN that Python writes."""

    def __init__(self, file: TextIO, allowance: Allowance | None = None) -> None:
        self.file = file
        self.allowance = allowance
        self.digits = b""
        self.held = ""  # what may be the first half of a NaN or of an escape
        self.in_string = False

    def read(self, size: int) -> bytes:
        text = self.without_nan(self.file.read(size)) if size else ""
        while size and not text and self.held:
            text = self.without_nan(self.file.read(size))
        block = (self.allowance.spend(text) if self.allowance else text).encode()
        self.digits = self.digits[-MAX_DIGITS:] + block.translate(DIGITS_AS_ZERO)
        if b"0" * MAX_DIGITS in self.digits:
            raise ReadError(f"it has a number of {MAX_DIGITS:,} digits or more")
        return block

    def without_nan(self, more: str) -> str:
        text = self.held + more
        masked = text.replace("\\\\", "__").replace('\\"', "__")  # each quote left opens or closes a string
        unfinished = UNFINISHED.search(masked, max(0, len(text) - len("-Infinity"))) if more else None
        end = unfinished.start() if unfinished else len(text)
        pieces, done, counted = [], 0, 0
        for found in NOT_A_NUMBER.finditer(masked, 0, end) if "NaN" in text or "Infinity" in text else ():
            self.in_string ^= masked.count('"', counted, found.start()) % 2 == 1
            counted = found.start()
            if not self.in_string:
                pieces += [text[done : found.start()], "null"]
                done = found.end()
        self.in_string ^= masked.count('"', counted, end) % 2 == 1
        self.held = text[end:]
        return "".join([*pieces, text[done:end]])


def recognises(start: Start) -> bool:
    return bool(OPENING.match(start.text))


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    try:
        check_nesting(path, notes)
        prefix, allowance = find_rows(path, notes), Allowance(",[{")
        with open_text(path, notes) as file:
            items = ijson.items(Utf8(file, allowance), prefix, multiple_values=True)
            for number, row in enumerate(items, 1):
                allowance.renew()
                if not isinstance(row, dict | None):
                    raise ReadError(f"item {number} is not a JSON object")
                yield row or {}
    except ArithmeticError as error:
        raise ReadError("it has a number that is too large") from error
    except ijson.JSONError as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        raise ReadError(f"it is not valid JSON ({' '.join(reason.split()[:20])})") from error


def check_nesting(path: Path, notes: Notes) -> None:
    """ijson spells out the path to each value, so long paths would fill the memory."""
    lengths = [0]
    with open_text(path, notes) as file:
        for event, value in ijson.basic_parse(Utf8(file), multiple_values=True):
            if event == "map_key":
                lengths[-1] = lengths[-2] + len(value) + 1
            elif event in ("start_map", "start_array"):
                lengths.append(lengths[-1] + len(".item"))
            elif event in ("end_map", "end_array"):
                lengths.pop()
            if lengths[-1] > MAX_PATH:
                raise ReadError("its values are nested too deeply, or have very long names")


def find_rows(path: Path, notes: Notes) -> str:
    """Return ijson's prefix for the rows, and note the query, which may stand before or after them."""
    named: dict[str, bool] = {}  # the lists under LIST_NAMES, and whether they have a title or a text
    elsewhere = ""
    with open_text(path, notes) as file:
        events = ijson.parse(Utf8(file), multiple_values=True)
        for prefix, event, value in events:
            if (prefix, event) == ("", "start_array"):
                return "item"
            if (prefix, event) == ("", "end_map"):
                # If more objects follow, each is a row, and a list inside it is only a field.
                return best_list(named, notes) or (elsewhere if next(events, None) is None else "")
            if (prefix, event) == ("query", "string"):
                notes.query = value
            elif prefix.startswith("clusters.") and event in ("string", "number"):
                note_folder(prefix, str(value), notes.outline)
            elif event == "start_map":
                name, _, rest = prefix.partition(".")
                if rest == "item" and name.casefold() in LIST_NAMES:
                    named.setdefault(prefix, False)
            elif event == "map_key" and key_of(value) in DOCUMENT_KEYS:
                if prefix in named:
                    named[prefix] = True
                elif not elsewhere and "item" in prefix.split(".")[1:]:
                    elsewhere = prefix
    return ""


def note_folder(prefix: str, value: str, outline: Outline) -> None:
    if found := OF_A_FOLDER.fullmatch(prefix):
        note = outline.add if found[1] == "label" else outline.give_score
        note(prefix.count("children"), value)


def best_list(named: dict[str, bool], notes: Notes) -> str:
    """Of the lists that hold documents, the one whose name says so most clearly."""
    names = [prefix.removesuffix(".item") for prefix in named if named[prefix] or not any(named.values())]
    if not names:
        return ""
    best = min(names, key=lambda name: LIST_NAMES.index(name.casefold()))
    if len(names) > 1:
        notes.warnings["lists"] = f"Of the lists {' and '.join(names)}, only {best} was read."
    return f"{best}.item"
