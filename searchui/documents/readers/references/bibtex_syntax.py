"""Splits BibTeX into entries and fields, one entry at a time, so that a fault in one spoils no other."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from searchui.documents.readers.base import Allowance, ReadError
from searchui.documents.references.fields import Tags, grouped
from searchui.documents.references.latex import outside_braces

OPENING = re.compile(r"@(?P<type>[A-Za-z]+)[ \t]*(?P<bracket>[{(])\s*+(?:(?P<key>[^\s,={}@]*+)\s*,)?")
CLOSERS = {"{": "}", "(": ")"}
COMMENTED_OUT = re.compile(r"\s*%(?:[%\s]*(?:@|[\w-]+\s*=|\}?\s*$))")
# A field's name, where the braces cannot be trusted. Only a few fields have values with none.
FIELD = re.compile(
    r"(?:^[ \t,]*+|(?<=,)[ \t]*+)"
    r"((?:year|month|volume|number|journal)(?= *= *\w)|[A-Za-z][\w-]*+(?=[ \t]*=[ \t]*[{\"]))[ \t]*=[ \t]*",
    re.MULTILINE | re.IGNORECASE,
)
CLOSING = re.compile(r'[}"][,\s]*+(?:^[})]$.*|[})]?\s*+)\Z', re.MULTILINE | re.DOTALL)
IN_QUOTES = re.compile(r'"[^"]*"')
NO_ENTRIES = ("comment", "preamble", "string")
MAX_AT_ONCE = 50_000  # entries that follow each other with no new line
MAX_NESTING = 16  # of braces. An entry with more is read like one whose braces do not match.
MAX_GROWTH = 10  # macros that name each other could otherwise fill the memory


class Malformed(ValueError):
    """A value is not a run of macros, numbers and texts in braces or quotes."""


class Grammar(NamedTuple):
    key: re.Pattern[str]
    field: re.Pattern[str]  # its name, the braces that open its value, the rest of that, and a comma
    end: re.Pattern[str]
    comment: re.Pattern[str]


@cache
def grammar(bracket: str) -> Grammar:
    """Of an entry that opens with this bracket."""
    closer = re.escape(CLOSERS[bracket])
    braced = r"\{(?:[^{}\\]++|\\.)*+\}"
    for _ in range(MAX_NESTING - 1):
        braced = rf"\{{(?:[^{{}}\\]++|\\.|{braced})*+\}}"
    quoted = r'"(?:[^"{\\]++|\\.|\{"\}|\{)*+"'
    word = rf'[^{{}}",={bracket}{closer}]*+'
    value = rf'(?:[^{{}}",\\{closer}]++|\\.|{braced}|{quoted})*+'
    return Grammar(
        key=re.compile(rf"({word})(?:,|(?={closer}))"),
        field=re.compile(rf"({word})=\s*+({braced}|)({value})(,?)", re.DOTALL),
        end=re.compile(rf"\s*+{closer}"),
        comment=re.compile(rf"(?:[^{{\\{closer}]++|\\.|{braced})*+(?:{closer}|.*)", re.DOTALL),
    )


class Macros:
    """What the file's @string entries define."""

    def __init__(self, file_size: int) -> None:
        self.texts: dict[str, str] = {}
        self.room = 1_000_000 + MAX_GROWTH * file_size

    def expand(self, value: str) -> str:
        if IN_QUOTES.fullmatch(value):
            return value[1:-1]
        pieces = [value] if value.isalnum() else joined_pieces(value)
        return "".join([self.piece(each.strip()) for each in pieces])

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
        if "@" in line and (opening := OPENING.match(line.removeprefix("\ufeff").lstrip(" \t"))):
            if held:
                yield start, "\n".join([*held, ""])
            start, held, line = number, [], line.lstrip("\ufeff")
            if opening["type"].lower() not in NO_ENTRIES:
                allowance.renew()
        if start and not ("%" in line and COMMENTED_OUT.match(line)):
            held.append(allowance.spend(line).strip())
    if not start:
        raise ReadError("no line starts with an entry such as “@article{”")
    yield start, "\n".join([*held, ""])


def entries(text: str, macros: Macros) -> Iterator[tuple[str, str, Tags, bool]]:
    """Each entry's type, key and fields, and whether its syntax is sound."""
    if text.count("@") > MAX_AT_ONCE:
        raise ReadError(f"more than {MAX_AT_ONCE:,} of its entries do not start a line")
    following = OPENING.search(text)
    while opening := following:
        entry_type = opening["type"].lower()
        key, fields, end = parsed(text, opening)
        following = OPENING.search(text, end)
        stop = following.start() if following else len(text)
        with suppress(Malformed):
            if fields is not None and entry_type == "string":
                macros.texts |= {name.lower(): macros.expand(braced + rest) for name, braced, rest in fields}
            # After a brace too many, the entry's other fields stand outside it.
            elif fields is not None and not FIELD.search(text, end, stop):
                raw: Tags = {}
                for name, braced, rest in fields:
                    value = macros.expand(braced + rest) if rest else braced[1:-1]
                    raw.setdefault(field_name(name), []).append(value)
                yield entry_type, key, raw, True
                continue
        if entry_type not in NO_ENTRIES:
            yield entry_type, opening["key"] or "", salvaged(text[opening.end() : stop], macros), False


def parsed(text: str, opening: re.Match[str]) -> tuple[str, list[tuple[str, str, str]] | None, int]:
    """An entry's key, its fields unless it is broken or a comment, and how far it reaches."""
    rules, at = grammar(opening["bracket"]), opening.end("bracket")
    entry_type, key, fields = opening["type"].lower(), "", []
    if entry_type in ("comment", "preamble"):
        return key, None, found.end() if (found := rules.comment.match(text, at)) else at
    if entry_type != "string":
        if not (found := rules.key.match(text, at)):
            return key, None, at
        key, at = found[1].strip(), found.end()
    while found := rules.field.match(text, at):
        name, braced, rest, comma = found.groups()
        fields.append((name.strip(), braced, rest.rstrip()))
        at = found.end()
        if not comma and not rules.end.match(text, at):  # a brace or a quote is still open
            return key, None, len(text)
    end = rules.end.match(text, at)
    return (key, fields, end.end()) if end else (key, None, at)


def field_name(key: str) -> str:
    """Without any comment that stands above the field."""
    return "_".join(key.rpartition("\n")[2].lower().split())


def salvaged(body: str, macros: Macros) -> Tags:
    """Go by where the fields' names stand, whatever the braces say."""
    _, *found = FIELD.split(body)
    values = (
        CLOSING.sub("", rest[1:]) if rest[0] in '{"' else macros.piece(re.split(r"\W", rest)[0])
        for rest in found[1::2]
    )
    return grouped(zip(map(str.lower, found[::2]), values, strict=True))
