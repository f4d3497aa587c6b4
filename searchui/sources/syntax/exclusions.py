"""Makes up for a service that cannot be told what to leave out."""

from collections.abc import Callable, Sequence
from functools import cache

from clustering.text.searching import TypedPhrase, plain_texts
from searchui.documents.query import AllOf, Not, Query, Term
from searchui.documents.record import Record


def without(unwanted: Sequence[Query]) -> Callable[[Record], bool]:
    """Whether to keep a hit. Only what it shows counts against it, since a snippet is not the whole text."""
    phrase = cache(lambda words: TypedPhrase(words, []))

    def shows(query: Query, text: str, plain: list[str]) -> bool:
        if isinstance(query, Term):
            return not query.field and phrase(query.text).stands_in(text, plain)
        if isinstance(query, Not):
            return False
        return (all if isinstance(query, AllOf) else any)(shows(part, text, plain) for part in query.parts)

    def keeps(hit: Record) -> bool:
        text = f"{hit.title}\n{hit.text}"
        plain = plain_texts(text) if unwanted else []
        return not any(shows(query, text, plain) for query in unwanted)

    return keeps
