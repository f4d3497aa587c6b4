"""Reshapes a query's tree into what services can be told."""

from collections.abc import Callable

from searchui.documents.query import AllOf, AnyOf, Not, Query, Term, joined, opposite, parts_of


def rewritten(query: Query | None, change: Callable[[Term], Query | None]) -> Query | None:
    """Replace each term. One that becomes None is left out, as if it had not been typed."""
    if isinstance(query, Term):
        return change(query)
    if isinstance(query, Not):
        part = rewritten(query.part, change)
        return opposite(part) if part else None
    return joined(type(query), (rewritten(part, change) for part in query.parts)) if query else None


def anchored(query: Query) -> Query:
    """The same query, in which each exclusion stands beside something wanted, as "a NOT b" needs.

    `a (b OR -c)` becomes `a -(c -b)`. A query that an empty document would match comes back as a Not.
    """
    if isinstance(query, Term):
        return query
    if isinstance(query, Not):
        return opposite(anchored(query.part))
    parts = [anchored(part) for part in query.parts]
    negative = [isinstance(part, Not) for part in parts]
    if all(negative) if isinstance(query, AllOf) else any(negative):
        return Not(join(AnyOf if isinstance(query, AllOf) else AllOf, list(map(opposite, parts))))
    return join(type(query), parts)


def searchable(query: Query | None) -> Query | None:
    """The anchored query, or None if it does not ask for any word."""
    query = anchored(query) if query else None
    return None if isinstance(query, Not) else query


def sides(query: Query) -> tuple[list[Query], list[Query]]:
    """Of an anchored query: the parts that must all match, and those of which none may."""
    parts = parts_of(query)
    excluded = [each for part in parts if isinstance(part, Not) for each in parts_of(part.part, AnyOf)]
    return [part for part in parts if not isinstance(part, Not)], excluded


def join(kind: type[AllOf | AnyOf], parts: list[Query]) -> Query:
    return joined(kind, parts) or kind(())
