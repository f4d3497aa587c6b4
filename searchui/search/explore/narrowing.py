"""Adds a folder's label to a query."""

import re

from searchui.documents.query import BREAK, OPERATORS, AllOf, AnyOf, Not, Query, Term, parse, parts_of


def narrowed(text: str, phrase: str) -> str:
    """The query, asking also for those words of the phrase that it does not yet require."""
    parts = parts_of(parse(text))
    required = " ".join(part.text for part in parts if isinstance(part, Term)).casefold().split()
    words = [word.lstrip("-") for word in re.findall(f"[^{BREAK}]+", phrase)]
    new = [word for word in words if word and word.casefold() not in required]
    added = [word.lower() if word in OPERATORS else word for word in new]
    longer = " ".join([text, *added]).strip()
    # A stray operator or bracket would take the new words in, and a plug-in may bind OR loosely.
    is_safe = parts_of(parse(longer)) == (*parts, *parts_of(parse(" ".join(added))))
    if is_safe and not (len(parts) == 1 and isinstance(parts[0], AnyOf)):
        return longer
    return " ".join([*map(written, parts), *added])


def written(query: Query) -> str:
    """Text that parses as this query, with brackets around each group."""
    if isinstance(query, Term):
        return f"({query})" if query.field.startswith("[") and not query.quoted else str(query)
    if isinstance(query, Not):
        inner = written(query.part)
        return f"-{inner}" if re.match(r'[\w("]', inner) else f"NOT {inner}"
    return f"({(' ' if isinstance(query, AllOf) else ' OR ').join(map(written, query.parts))})"
