"""Searches a built index, and cuts its hits to snippets."""

import json
import re
import textwrap
from dataclasses import replace
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from clustering.text.scripts import normalise
from clustering.text.searching import TypedWord, plain_texts, typed_words
from searchui.documents.index.analysis import analyzer, stem_terms
from searchui.documents.index.manifest import current_rules, read_manifest
from searchui.documents.index.rebuilding import up_to_date
from searchui.documents.record import Record

SNIPPET_LENGTH = 320
# How far into a text to look for an inflection of a query's word, and how much to show before it.
MAX_READ, LEAD_IN = 20_000, 60
FIELD_BOOSTS = {"title": 2.0, "text": 1.0, "variants": 0.5, "stems": 0.5}
QUERY_PART = re.compile(r'(-?)(?:["“„]([^"“”]*)["“”]|(\S+))')


class Index:
    def __init__(self, folder: Path) -> None:
        folder = up_to_date(folder)
        manifest = read_manifest(folder)
        is_current = manifest.rules == current_rules()
        self.fields = ["title", "text", "variants"] if is_current else ["title", "text"]
        self.languages = manifest.languages if is_current else []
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
        words = [TypedWord(part, self.languages) for occur, part in parts(text) if occur == Occur.Must]
        return [cut_to_snippet(record, snippets, words) for record in records], total

    def get(self, key: str) -> Record | None:
        hits = self.searcher.search(Query.term_query(self.schema, "key", key, "basic"), 1).hits
        return self.load(hits[0][1]) if hits else None

    def load(self, address: tantivy.DocAddress) -> Record:
        return Record(**json.loads(self.searcher.doc(address)["record"][0].decode()))

    def parse(self, text: str) -> Query:
        return Query.boolean_query([(occur, self.any_spelling(part)) for occur, part in parts(text)])

    def any_spelling(self, part: str) -> Query:
        spellings = [self.analyzer.analyze(spelling) for spelling in plain_texts(part)]
        queries = [self.match(field, terms) for terms in spellings if terms for field in self.fields]
        stemmed = [self.match("stems", terms) for code in self.languages if (terms := stem_terms(part, code))]
        # Only the best counts, or a text would rank higher for being stemmed in several languages.
        queries.append(Query.disjunction_max_query(stemmed))
        return Query.boolean_query([(Occur.Should, query) for query in queries])

    def match(self, field: str, terms: list[str]) -> Query:
        if len(terms) == 1:
            query = Query.term_query(self.schema, field, terms[0])
        else:
            query = Query.phrase_query(self.schema, field, [*terms])
        return Query.boost_query(query, FIELD_BOOSTS[field])


def parts(text: str) -> list[tuple[Occur, str]]:
    """Every word or "quoted phrase" must occur, and none after a minus. No other sign is syntax."""
    return [
        (Occur.MustNot if minus else Occur.Must, part)
        for minus, phrase, word in QUERY_PART.findall(normalise(text))
        for part in ([phrase or word] if minus or phrase else typed_words(word))
        if analyzer().analyze(plain_texts(part)[0])
    ]


def cut_to_snippet(record: Record, snippets: tantivy.SnippetGenerator, words: list[TypedWord]) -> Record:
    """Keep the passage around the query's words, or the start of a text that lacks them."""
    if len(text := record.text) <= SNIPPET_LENGTH:
        return record
    passage = snippets.snippet_from_doc(tantivy.Document(text=text)).fragment().strip()
    if not passage:
        start = passage_start(text, words)
        passage = textwrap.wrap(text[start : start + 2 * SNIPPET_LENGTH], SNIPPET_LENGTH)[0]
    before, _, after = text.partition(passage)
    if len(after) <= 2:  # closing punctuation
        passage, after = passage + after, ""
    return replace(record, text=f"{'… ' if before else ''}{passage}{' …' if after else ''}")


def passage_start(text: str, words: list[TypedWord]) -> int:
    """Find a word in a spelling or inflection that tantivy does not know it by."""
    if text.isascii() and all(word.is_plain_english for word in words):
        return 0
    for run in re.finditer(r"\S+", text[:MAX_READ]):
        if any(word.in_run[run[0]] for word in words):
            return text.rfind(" ", 0, max(run.start() - LEAD_IN, 0)) + 1
    return 0
