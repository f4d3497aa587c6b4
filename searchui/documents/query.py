"""The query language: words, "phrases", OR, -word or NOT, and brackets. Any text is a query.

OR binds more tightly than the AND between words, so `a OR b c` asks for c and one of a and b.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

QUOTES = '"“”„«»'
TOKEN = re.compile(
    rf"(?P<minus>(?<![^\s(])-(?=[\w({QUOTES}]))"
    rf"|[{QUOTES}](?P<phrase>[^{QUOTES}]*)[{QUOTES}]"
    rf"|(?P<bracket>[()])|(?P<word>[^\s(){QUOTES}]+)"
)
MAX_DEPTH = 10  # brackets beyond this mean nothing


@dataclass(frozen=True)
class Term:
    """A word as typed, with any signs in it, or the words of a phrase. It has a letter or a digit."""

    text: str
    quoted: bool = False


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
Token = Term | str  # or else "(", ")", "AND", "OR" or "NOT"


def parse(text: str) -> Query | None:
    """None if the text has no word. Stray quotes, brackets and operators are left out."""
    return group(iter(balanced(tokens(text))))


def tokens(text: str) -> Iterator[Token]:
    for found in TOKEN.finditer(text):
        if found["minus"] or found["word"] == "NOT":
            yield "NOT"
        elif found["bracket"] or found["word"] in ("AND", "OR"):
            yield found[0]
        elif any(map(str.isalnum, found[0])):
            yield Term(" ".join((found["word"] or found["phrase"]).split()), quoted=not found["word"])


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
        if token == "NOT":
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
