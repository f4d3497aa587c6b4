"""Splits BibTeX into entries. The parser gets one at a time, so that a fault in one spoils no other."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from searchui.documents.readers.base import Allowance, ReadError
from searchui.documents.references.fields import Tags, grouped
from searchui.documents.references.latex import outside_braces

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # its warnings would repeat ours

OPENING = re.compile(r"\ufeff?[ \t]*@([A-Za-z]+)[ \t]*[{(]\s*+(?:([^\s,={}]*+)\s*,)?")
COMMENTED_OUT = re.compile(r"\s*%(?:[%\s]*(?:@|[\w-]+\s*=|\}?\s*$))")
# A field's name, where the braces cannot be trusted. Only a few fields have values with none.
FIELD = re.compile(
    r"(?:^[ \t,]*+|(?<=,)[ \t]*+)"
    r"((?:year|month|volume|number|journal)(?= *= *\w)|[A-Za-z][\w-]*+(?=[ \t]*=[ \t]*[{\"]))[ \t]*=[ \t]*",
    re.MULTILINE | re.IGNORECASE,
)
CLOSING = re.compile(r'[}"][,\s]*+(?:^[})]$.*|[})]?\s*+)\Z', re.MULTILINE | re.DOTALL)
NO_ENTRIES = ("comment", "preamble", "string")
MAX_AT_ONCE = 50_000  # the parser holds them all
MAX_GROWTH = 10  # macros that name each other could otherwise fill the memory


class Malformed(ValueError):
    """A value is not a run of macros, numbers and texts in braces or quotes."""


class Macros:
    """What the file's @string entries define."""

    def __init__(self, file_size: int) -> None:
        self.texts: dict[str, str] = {}
        self.room = 1_000_000 + MAX_GROWTH * file_size

    def expand(self, value: str) -> str:
        if re.fullmatch(r'\{[^{}]*\}|"[^"]*"', value):
            return value[1:-1]
        return "".join(self.piece(each.strip()) for each in joined_pieces(value))

    def piece(self, text: str) -> str:
        if text[:1] + text[-1:] in ("{}", '""'):
            return text[1:-1]
        if re.search(r'[{}"=]', text):
            raise Malformed
        text = self.texts.get(text.lower(), text)
        self.room -= len(text)
        if self.room < 0:
            raise ReadError(f"its @string macros make it more than {MAX_GROWTH} times as long")
        return text


def joined_pieces(value: str) -> list[str]:
    """Split a value at each # that is outside braces and quotes."""
    pieces: list[list[str]] = []
    quoted = False
    for part in outside_braces(value, "#"):
        if not quoted:
            pieces.append([])
        pieces[-1].append(part)
        quoted ^= len(outside_braces(part, '"')) % 2 == 0
    texts = ["#".join(parts) for parts in pieces]
    if any(len(outside_braces(text, "=")) > 1 for text in texts if text.lstrip().startswith("{")):
        raise Malformed  # a comma is missing, so the next field has run into this one
    return texts


def chunks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text from each line that opens an entry up to the next, with the line's number."""
    start = 0
    held: list[str] = []
    allowance = Allowance("\n,;={#\\")
    for number, line in enumerate(lines, 1):
        if "@" in line and (opening := OPENING.match(line)):
            if held:
                yield start, "".join(held)
            start, held, line = number, [], line.lstrip("\ufeff")
            if opening[1].lower() not in NO_ENTRIES:
                allowance.renew()
        if start and not ("%" in line and COMMENTED_OUT.match(line)):
            held.append(allowance.spend(line).strip() + "\n")
    if not start:
        raise ReadError("no line starts with an entry such as “@article{”")
    yield start, "".join(held)


def entries(text: str, macros: Macros) -> Iterator[tuple[str, str, Tags, bool]]:
    """Each entry's type, key and fields, and whether its syntax is sound."""
    for block, whole in blocks(text):
        if not (opening := OPENING.match(whole)):
            continue
        entry_type, key = opening[1].lower(), opening[2] or ""
        # After a brace too many, the parser takes the entry's other fields for a comment.
        ends_early = FIELD.search(whole, len(block.raw or ""))
        with suppress(Malformed):
            if isinstance(block, model.String):
                macros.texts[block.key.lower()] = macros.expand(block.value)
            elif isinstance(block, model.Entry) and not ends_early:
                raw = grouped((field_name(field.key), macros.expand(field.value)) for field in block.fields)
                yield entry_type, block.key, raw, True
                continue
        if entry_type not in NO_ENTRIES:
            yield entry_type, key, salvaged(whole[opening.end() :], macros), False


def blocks(text: str) -> Iterator[tuple[model.Block, str]]:
    """What the parser makes of each @, with the text from there to the next."""
    if text.count("@") > MAX_AT_ONCE:
        raise ReadError(f"more than {MAX_AT_ONCE:,} of its entries do not start a line")
    found = [
        getattr(block, "ignore_error_block", None) or block  # a repeated key or field is no fault
        for block in parse_string(text, parse_stack=[]).blocks
        if not isinstance(block, model.ImplicitComment)
    ]
    starts, end = [], 0
    for block in found:
        starts.append(text.find(block.raw or "", end))
        end = starts[-1] + len(block.raw or "")
    for block, (start, end) in zip(found, pairwise([*starts, len(text)]), strict=True):
        yield block, text[start:end]


def field_name(key: str) -> str:
    """The parser gives a comment above a field as part of its name."""
    return "_".join(key.rpartition("\n")[2].lower().split())


def salvaged(body: str, macros: Macros) -> Tags:
    """Go by where the fields' names stand, whatever the braces say."""
    _, *found = FIELD.split(body)
    values = (
        CLOSING.sub("", rest[1:]) if rest[0] in '{"' else macros.piece(re.split(r"\W", rest)[0])
        for rest in found[1::2]
    )
    return grouped(zip(map(str.lower, found[::2]), values, strict=True))
