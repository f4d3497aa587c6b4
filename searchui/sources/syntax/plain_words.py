"""For a service that has no syntax at all."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from searchui.documents.query import Query, Term
from searchui.sources.syntax.dialect import Dialect
from searchui.sources.syntax.trees import sides

NO_PHRASES = "The words of phrases may stand apart."


class PlainWords(Dialect, ABC):
    @abstractmethod
    def terms(self, query: Query) -> Iterator[Term]:
        """Those to send."""

    def write(self, query: Query) -> str:
        words = [term.text for term in self.terms(query)]
        if any(" " in each for each in words):
            self.note(NO_PHRASES)
        self.drop_hits(sides(query)[1])
        return " ".join(words)
