"""Mwmbl takes plain words, and finds the pages that have most of them."""

from collections.abc import Iterator

from searchui.documents.query import AnyOf, Query, Term
from searchui.sources.syntax.plain_words import PlainWords
from searchui.sources.syntax.trees import sides

FIRST_CHOICE = "It got only the first choice of OR."


class Mwmbl(PlainWords):
    def terms(self, query: Query) -> Iterator[Term]:
        """Sent together, the choices of OR would all be required."""
        if isinstance(query, Term):
            yield query
        elif isinstance(query, AnyOf):
            self.note(FIRST_CHOICE)
            yield from self.terms(query.parts[0])
        else:
            for part in sides(query)[0]:
                yield from self.terms(part)

    def write(self, query: Query) -> str:
        return super().write(query) + " "  # or it would complete the last word, and find "cart" for "car"


translate = Mwmbl.translate
