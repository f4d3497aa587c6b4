"""The query language: words, "phrases", OR, -word or NOT, and brackets. Any text is a query.

OR binds more tightly than the AND between words, so `a OR b c` asks for c and one of a and b.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from searchui.documents.query_fields import FIELDS, Meaning, meaning_of

OPERATORS = {"AND": "AND", "OR": "OR", "|": "OR", "NOT": "NOT", "ANDNOT": "NOT"}
QUOTES = '"“”„«»'
BREAK = rf"\s()|{QUOTES}"  # what ends a word
MINUS = rf"-(?=[({QUOTES}]|[.#@$]?\w)"
PREFIX = "|".join(re.escape(name) for name in FIELDS if name.endswith(":"))
TAG_NAME = "|".join(re.escape(name[1:-1]) for name in FIELDS if name.startswith("["))
TAG = rf"\[(?ai:{TAG_NAME})(?::[\w~]+)?\]"
TOKEN = re.compile(
    rf"""(?P<minus>(?<![^\s(|]){MINUS})
    | {MINUS}  # a hyphen, as in (R)-limonene
    | (?P<operator>\||(?:ANDNOT|AND|OR|NOT)(?![^{BREAK}]))
    | (?P<closing>\))
    | (?P<prefix>{PREFIX})?
      (?: (?P<opening>\()
        | [{QUOTES}](?P<phrase>[^{QUOTES}]*)[{QUOTES}](?P<suffix>[~^][\d.~^]*)?
        | (?P<word>
            # Only a field takes a range, a pattern or a list.
            (?(prefix)(?:\[[\w*-]+\ TO\ [\w*-]+\] | /.+?/i?(?!\S) | [\w|-]+(?![^{BREAK}]))|(?!))
            # Brackets inside a word belong to it, as in Fe(III) or a DOI.
            | (?:(?!{TAG})[^{BREAK}] | (?<=\w)\([^{BREAK}]*\))+
          )
      )
      (?:\ ?(?P<tag>{TAG}))?
    | {TAG}""",
    re.VERBOSE,
)
# PubMed's query builder writes 2019:2021[dp] as "2019"[dp] : "2021"[dp].
DATE_RANGE = re.compile(rf'"?\b([\d/]{{4,10}})"?{TAG} ?: ?"?([\d/]{{4,10}})"?(?={TAG})')
MAX_DEPTH = 10  # brackets beyond this mean nothing


@dataclass(frozen=True)
class Term:
    """A word as typed, with its signs, or the words of a phrase or a field. It has a letter or a digit."""

    text: str
    quoted: bool = False
    field: str = ""  # as typed: "ti:" or "[mh]"
    suffix: str = ""  # after a phrase, such as "~3"

    @property
    def value(self) -> str:
        """As typed, without its field."""
        return f'"{self.text}"{self.suffix}' if self.quoted else self.text

    def __str__(self) -> str:
        return self.value + self.field if self.field.startswith("[") else self.field + self.value


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Query", ...]


Query = Term | Not | AllOf | AnyOf
Token = Term | str  # or else "(", ")", "AND", "OR", "NOT" or "-"


def parse(text: str) -> Query | None:
    """None if the text has no word. Stray quotes, brackets and operators are left out."""
    return group(iter(balanced(tokens(text))))


def tokens(text: str) -> list[Token]:
    read: list[Token] = []
    fields = [""]  # of the open brackets, as in ti:(a OR b)
    for found in TOKEN.finditer(DATE_RANGE.sub(r"\1:\2", text)):
        words = " ".join((found["word"] or found["phrase"] or "").split())
        if found["minus"] or found["operator"]:
            read.append(found["minus"] or OPERATORS[found["operator"]])
        elif found["opening"]:
            read.append("(")
            fields.append(found["prefix"] or fields[-1])
        elif found["closing"]:
            read.append(")")
            fields = fields[:-1] or [""]
        elif any(map(str.isalnum, words)):
            field = found["prefix"] or found["tag"] or fields[-1]
            if found["word"] and field.startswith("[") and meaning_of(field) is not Meaning.LIMIT:
                words = " ".join([*take_words(read), words])
            read.append(Term(words, not found["word"], field, found["suffix"] or ""))
    return read


def take_words(read: list[Token]) -> list[str]:
    """Remove the plain words at the end. A tag covers them too, as in `heart attack[ti]`."""
    words: list[str] = []
    while read and isinstance(last := read[-1], Term) and last == Term(last.text) and read[-2:-1] != ["-"]:
        words.append(last.text)
        read.pop()
    return words[::-1]


def balanced(given: Iterable[Token]) -> Iterator[Token]:
    depth = 0
    for token in given:
        if token == "(":
            depth += 1
        if token not in ("(", ")") or 0 < depth <= MAX_DEPTH:
            yield token
        if token == ")":
            depth = max(depth - 1, 0)


def group(rest: Iterator[Token]) -> Query | None:
    """Read up to the closing bracket."""
    choices: list[list[Query]] = []
    either = negated = False
    for token in rest:
        if token == ")":
            break
        if token in ("NOT", "-"):
            negated = True
        elif token in ("AND", "OR"):
            either = token == "OR"
        else:
            if part := token if isinstance(token, Term) else group(rest):
                if not (either and choices):
                    choices.append([])
                choices[-1].append(opposite(part) if negated else part)
            either = negated = False
    return joined(AllOf, (joined(AnyOf, parts) for parts in choices))


def opposite(query: Query) -> Query:
    return query.part if isinstance(query, Not) else Not(query)


def joined(kind: type[AllOf | AnyOf], parts: Iterable[Query | None]) -> Query | None:
    """The simplest query that joins these parts in this way."""
    flat = [each for part in parts if part for each in (part.parts if isinstance(part, kind) else [part])]
    return kind(tuple(flat)) if len(flat) > 1 else next(iter(flat), None)


def wanted_terms(query: Query | None, wanted: bool = True) -> Iterator[Term]:
    """The terms that a result is to have, and not those that it is to lack."""
    if isinstance(query, Term):
        yield from [query] if wanted else []
    elif isinstance(query, Not):
        yield from wanted_terms(query.part, not wanted)
    elif query:
        for part in query.parts:
            yield from wanted_terms(part, wanted)


def parts_of(query: Query | None, kind: type[AllOf | AnyOf] = AllOf) -> tuple[Query, ...]:
    return query.parts if isinstance(query, kind) else (query,) if query else ()


def subject_of(text: str) -> str:
    """The words that say what a query is about: no operators, exclusions, field names, dates or sites."""
    terms = wanted_terms(parse(text))
    return " ".join(term.text for term in terms if meaning_of(term.field) is not Meaning.LIMIT)
