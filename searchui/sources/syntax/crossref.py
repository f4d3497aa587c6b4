"""Crossref takes plain words, and ranks the works that have any of them."""

from collections.abc import Iterator

from searchui.documents.query import AnyOf, Query, Term, parts_of, wanted_terms
from searchui.sources.syntax.plain_words import PlainWords
from searchui.sources.syntax.trees import sides

ANY_WORD = "Results with more of your words come first, but a result may have only one of them."


class Crossref(PlainWords):
    def terms(self, query: Query) -> Iterator[Term]:
        wanted = sides(query)[0]
        if len(wanted) > 1 or not all(isinstance(part, Term) for part in parts_of(wanted[0], AnyOf)):
            self.note(ANY_WORD)
        for part in wanted:
            yield from wanted_terms(part)


translate = Crossref.translate
