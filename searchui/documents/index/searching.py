"""Searches a built index, and cuts its hits to snippets."""

import json
import re
import textwrap
from dataclasses import replace
from pathlib import Path

import rjieba
import tantivy
from tantivy import Occur, Query

from searchui.documents.index.analysis import analyzer, normal, polish_stems
from searchui.documents.record import Record

SNIPPET_LENGTH = 320
FIELD_BOOSTS = {"title": 2.0, "text": 1.0, "polish": 0.5}
QUERY_PART = re.compile(r'(-?)(?:["“„]([^"“”]*)["“”]|(\S+))')
HAN_WORDS = re.compile(r"[\u4e00-\u9fff]{3,}")


class Index:
    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader("manual")  # a built index never changes
        self.analyzer = analyzer()
        index.register_tokenizer("words", self.analyzer)
        self.schema = index.schema
        self.searcher = index.searcher()

    def search(self, text: str, limit: int) -> tuple[list[Record], int]:
        """Return the best records by BM25, cut to snippets, and the number of all that match."""
        query = self.parse(text)
        found = self.searcher.search(query, limit)
        snippets = tantivy.SnippetGenerator.create(self.searcher, query, self.schema, "text")
        snippets.set_max_num_chars(SNIPPET_LENGTH)
        records = [self.load(address) for _, address in found.hits]
        total: int = found.count  # type: ignore[attr-defined]
        return [cut_to_snippet(record, snippets) for record in records], total

    def get(self, key: str) -> Record | None:
        hits = self.searcher.search(Query.term_query(self.schema, "key", key, "basic"), 1).hits
        return self.load(hits[0][1]) if hits else None

    def load(self, address: tantivy.DocAddress) -> Record:
        return Record(**json.loads(self.searcher.doc(address)["record"][0].decode()))

    def parse(self, text: str) -> Query:
        """Every word or "quoted phrase" must occur, and none after a minus. No other sign is syntax."""
        clauses = []
        for minus, phrase, word in QUERY_PART.findall(normal(text)):
            # Chinese is typed without spaces, yet its words need not stand together.
            for part in rjieba.cut(word) if HAN_WORDS.fullmatch(word) and not minus else [phrase or word]:
                if terms := self.analyzer.analyze(part):
                    stems = self.analyzer.analyze(polish_stems(part)) or terms
                    spellings = {"title": terms, "text": terms, "polish": stems}
                    fields = [(Occur.Should, self.match(*each)) for each in spellings.items()]
                    clauses.append((Occur.MustNot if minus else Occur.Must, Query.boolean_query(fields)))
        return Query.boolean_query(clauses)

    def match(self, field: str, terms: list[str]) -> Query:
        if len(terms) == 1:
            query = Query.term_query(self.schema, field, terms[0])
        else:
            query = Query.phrase_query(self.schema, field, [*terms])
        return Query.boost_query(query, FIELD_BOOSTS[field])


def cut_to_snippet(record: Record, snippets: tantivy.SnippetGenerator) -> Record:
    """Keep the passage around the query's words, or the start of a text that lacks them."""
    if len(text := record.text) <= SNIPPET_LENGTH:
        return record
    passage = snippets.snippet_from_doc(tantivy.Document(text=text)).fragment().strip()
    passage = passage or textwrap.wrap(text[: 2 * SNIPPET_LENGTH], SNIPPET_LENGTH)[0]
    before, _, after = text.partition(passage)
    if len(after) <= 2:  # closing punctuation
        passage, after = passage + after, ""
    return replace(record, text=f"{'… ' if before else ''}{passage}{' …' if after else ''}")
