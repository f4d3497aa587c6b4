"""SearXNG hands the query to its engines, most of which know phrases, -word, OR and site:."""

import re

from searchui.documents.query import AllOf, AnyOf, Query, Term
from searchui.documents.query_fields import WEB, Meaning
from searchui.sources.syntax.dialect import Dialect
from searchui.sources.syntax.trees import sides

# At the start of a word, even inside quotes, these pick engines, a language or a timeout, or redirect.
COMMANDS = re.compile(r"(?<!\S)[!:<?]+")
UNSURE_OR = "Some of the engines behind it may ignore OR and brackets."


class Searxng(Dialect):
    fields = WEB
    counterparts = {Meaning.TITLE: "intitle:"}
    field_value = re.compile(r'[^\s"]+')

    def write(self, query: Query) -> str:
        self.drop_hits(sides(query)[1])
        return COMMANDS.sub("", self.for_engines(query))

    def for_engines(self, query: Query) -> str:
        if isinstance(query, Term):
            return str(query)
        if isinstance(query, AnyOf):
            self.note(UNSURE_OR)
            return " OR ".join(
                f"({self.for_engines(part)})" if isinstance(part, AllOf) else str(part)
                for part in query.parts
            )
        wanted, excluded = sides(query)
        minuses = [f"-{part}" for part in excluded if isinstance(part, Term)]
        return " ".join([*map(self.for_engines, wanted), *minuses])


translate = Searxng.translate
