"""JSON: an array of objects, alone or inside an object as in Carrot2's format, or objects in a row."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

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
ESCAPED = re.compile(r'\\[\\"]')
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
        self.in_string = self.had_quote = False

    def read(self, size: int) -> bytes:
        """A long string comes whole, as the parser would go through it again with each piece."""
        blocks = [self.block(size) if size else b""]
        while blocks[-1] and self.in_string and not self.had_quote:
            blocks.append(self.block(size))
        return b"".join(blocks)

    def block(self, size: int) -> bytes:
        text = self.without_nan(self.file.read(size))
        while not text and self.held:
            text = self.without_nan(self.file.read(size))
        block = (self.allowance.spend(text) if self.allowance else text).encode()
        self.digits = self.digits[-MAX_DIGITS:] + block.translate(DIGITS_AS_ZERO)
        if b"0" * MAX_DIGITS in self.digits:
            raise ReadError(f"it has a number of {MAX_DIGITS:,} digits or more")
        return block

    def without_nan(self, more: str) -> str:
        text = self.held + more
        masked = ESCAPED.sub("__", text) if "\\" in text else text  # each quote left opens or closes a string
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
        self.held, self.had_quote = text[end:], '"' in masked
        return "".join([*pieces, text[done:end]])


def recognises(start: Start) -> bool:
    return bool(OPENING.match(start.text))


def rows(path: Path, notes: Notes) -> Iterator[Row]:
    try:
        with open_text(path, notes) as file:
            prefix, allowance = find_rows(file, notes), Allowance(",[{")
            file.seek(0)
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


def find_rows(file: TextIO, notes: Notes) -> str:
    """Return ijson's prefix for the rows, and note the query, which may stand before or after them."""
    named: dict[str, bool] = {}  # the lists under LIST_NAMES, and whether they have a title or a text
    tops: list[str] = []  # how the first two outermost containers start
    elsewhere = ""
    for prefix, event, value in landmarks(file):
        if event == "top":
            tops = [*tops, value][:2]
        elif tops != ["start_map"]:
            continue
        elif (prefix, event) == ("query", "string"):
            notes.query = value
        elif event in ("string", "number"):
            note_folder(prefix, str(value), notes.outline)
        elif event == "start_map":
            name, _, rest = prefix.partition(".")
            if rest == "item" and name.casefold() in LIST_NAMES:
                named.setdefault(prefix, False)
        elif event == "map_key":
            if prefix in named:
                named[prefix] = True
            elif not elsewhere and "item" in prefix.split(".")[1:]:
                elsewhere = prefix
    if tops[:1] == ["start_array"]:
        return "item"
    # If more objects follow, each is a row, and a list inside it is only a field.
    return best_list(named, notes) or (elsewhere if len(tops) == 1 else "")


def landmarks(file: TextIO) -> Iterator[tuple[str, str, Any]]:
    """The few events of `ijson.parse` that show where things are, and a "top" for each outermost container.

    They are each object, each key of a title or a text, the query and the folders. ijson's own paths have no
    limit, and could fill the memory.
    """
    around: list[str] = []  # the prefixes of the open containers
    prefix = ""
    for event, value in ijson.basic_parse(Utf8(file), multiple_values=True):
        if event == "map_key":
            prefix = f"{around[-1]}.{value}" if len(around) > 1 else value
            if key_of(value) in DOCUMENT_KEYS:
                yield around[-1], event, value
        elif event in ("start_map", "start_array"):
            if not around:
                yield prefix, "top", event
            around.append(prefix)
            if event == "start_array":
                prefix = f"{prefix}.item" if prefix else "item"
            else:
                yield prefix, event, value
        elif event in ("end_map", "end_array"):
            prefix = around.pop()
        elif prefix.startswith(("query", "clusters.")):
            yield prefix, event, value
        if len(prefix) > MAX_PATH:
            raise ReadError("its values are nested too deeply, or have very long names")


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
