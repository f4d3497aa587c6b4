"""CirrusSearch has no brackets, and its OR only makes the words beside it optional.

A page needs one of the optional words only if no other word is required. Fields ignore OR.
"""

import re
from dataclasses import replace

from searchui.documents.query import AnyOf, Not, Query, Term, parts_of, wanted_terms
from searchui.documents.query_fields import WIKIPEDIA, Meaning
from searchui.sources.syntax.dialect import Dialect
from searchui.sources.syntax.trees import sides

LONGEST_QUERY = 300
WEAK_OR = "OR is loose here, so some results may not match."


class Wikipedia(Dialect):
    fields = WIKIPEDIA
    counterparts = {Meaning.TITLE: "intitle:"}
    field_value = re.compile(r'[^\s"]+|"[^"\\]+"|/.+/i?')
    live = re.compile(r'\w\w+(\*|\\\?)(\w|\*|\\\?)*|\w+~[012]?|"[\w -]+(\*"|"~\d{,3}~?)')
    bang_excludes = True

    @staticmethod
    def fits(text: str) -> bool:
        return len(text) <= LONGEST_QUERY

    def write(self, query: Query) -> str:
        wanted, excluded = sides(query)
        choices = [term for part in wanted if isinstance(part, AnyOf) for term in wanted_terms(part)]
        if choices and (len(wanted) > 1 or not all(map(is_plain, parts_of(wanted[0], AnyOf)))):
            self.note(WEAK_OR)
        self.drop_hits([part for part in excluded if not isinstance(part, Term)])
        # The choices come first and the rest keeps its order, since prefix: takes in all that follows it.
        words = [" OR ".join(str(self.cleaned(replace(term, field=""))) for term in choices)]
        for part in parts_of(query):
            if isinstance(part, Term):
                words.append(str(part))
            elif isinstance(part, Not):
                words += [exclusion(each) for each in parts_of(part.part, AnyOf) if isinstance(each, Term)]
        return " ".join(words).strip()


def is_plain(query: Query) -> bool:
    return isinstance(query, Term) and not query.field


def exclusion(term: Term) -> str:
    """A minus counts only before a letter, a digit or a quote."""
    return f"-{term}" if re.match(r'[\w"]', str(term)) else f'-"{term}"'


translate = Wikipedia.translate
