"""arXiv joins bare words by OR, groups from the right, and finds nothing for a stop word."""

import re

from searchui.documents.query import Query, Term
from searchui.documents.query_fields import ARXIV, Meaning, meaning_of
from searchui.sources.syntax.dialect import Dialect
from searchui.sources.syntax.trees import rewritten, searchable

STOP_WORD = re.compile(  # Lucene's 33
    "a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their|then|there|these"
    "|they|this|to|was|will|with"
)
ONLY_STOP_WORDS = "Common words such as “the” are not indexed here, so they find next to nothing."


class Arxiv(Dialect):
    NOT = " ANDNOT "
    BETWEEN_WORDS = " AND "
    fields = ARXIV
    counterparts = {Meaning.TITLE: "ti:", Meaning.ABSTRACT: "abs:", Meaning.AUTHOR: "au:"}
    live = re.compile(r"\w\w+\*\w*")
    special = re.compile(r"\W")

    def fitted(self, query: Query) -> Query:
        query = super().fitted(query)
        if rest := searchable(rewritten(query, lambda term: None if is_stop_word(term) else term)):
            return rest
        self.note(ONLY_STOP_WORDS)
        return query

    def write(self, query: Query) -> str:
        is_bare = isinstance(query, Term) and not query.field
        return ("all:" if is_bare else "") + super().write(query)


def is_stop_word(term: Term) -> bool:
    """An and To are also surnames."""
    return bool(STOP_WORD.fullmatch(term.text.lower())) and meaning_of(term.field) is not Meaning.AUTHOR


translate = Arxiv.translate
