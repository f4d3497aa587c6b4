"""Searches and browses a built index."""

import json
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from pathlib import Path

import tantivy
from tantivy import Order, Query

from searchui.documents.index.analysis import analyzer
from searchui.documents.index.files import FileFacts, KeptFile, copy_of
from searchui.documents.index.manifest import current_rules, read_manifest
from searchui.documents.index.passages import SNIPPET_LENGTH, PassageFinder, starting_at
from searchui.documents.index.querying import Querier, any_of
from searchui.documents.index.rebuilding import up_to_date
from searchui.documents.lookup.conditions import Request, read_query
from searchui.documents.lookup.respelling import respelt
from searchui.documents.record import Record

VOCABULARY = 200_000  # the commonest words, from which a spelling is chosen
# With no query to cut a text around, its start has to show its subject. So few documents get longer starts.
BROWSED_CHARACTERS, LONGEST_START = 4_000_000, 2000


@dataclass(frozen=True)
class Hits:
    records: list[Record] = field(default_factory=list)  # cut to snippets
    total: int = 0
    request: Request | None = None


class Index:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.live = live = up_to_date(folder)
        manifest = read_manifest(live)
        self.is_current = manifest.rules == current_rules()  # or else there was no room to make it again
        self.languages = manifest.languages if self.is_current else []
        index = tantivy.Index.open(str(live))
        index.config_reader("manual")  # a built index never changes
        index.register_tokenizer("words", analyzer())
        self.schema = index.schema
        self.searcher = index.searcher()
        fields = ["title", "text", "details", "variants"] if self.is_current else ["title", "text"]
        self.querier = Querier(self.schema, fields, self.languages)

    def search(self, typed: str, limit: int) -> Hits:
        """The best records by BM25."""
        if (request := read_query(typed, self.languages)) is None:
            return Hits()
        for condition in request.conditions:
            found = self.searcher.search(self.querier.ranked(condition, request), limit)
            if found.hits:
                break
        words = any_of(map(self.querier.any_spelling, request.words))
        snippets = tantivy.SnippetGenerator.create(self.searcher, words, self.schema, "text")
        passages = PassageFinder(snippets, request.words, self.languages)
        records = [as_hit(*self.load(address), passages) for _, address in found.hits]
        return Hits(records, found.count, request)  # type: ignore[attr-defined]

    def browse(self, limit: int) -> Hits:
        """The records in their file's order: all, or `limit` at even steps through it."""
        total = self.searcher.num_docs
        count = min(total, limit)
        if self.is_current:
            chosen = Query.term_set_query(self.schema, "place", [n * total // count for n in range(count)])
            found = self.searcher.search(chosen, limit, order_by_field="place", order=Order.Asc)
        else:
            found = self.searcher.search(Query.all_query(), limit)
        length = min(max(BROWSED_CHARACTERS // max(count, 1), SNIPPET_LENGTH), LONGEST_START)
        records = (self.load(address)[0] for _, address in found.hits)
        return Hits([replace(each, text=starting_at(each.text, 0, length)) for each in records], total)

    def suggestion(self, typed: str) -> str:
        """Another spelling, which has hits."""

        def vocabulary() -> dict[str, int]:
            return dict(self.searcher.terms_with_prefix("spellings", "", limit=VOCABULARY))

        return respelt(typed, vocabulary, self.has_hits) if self.is_current else ""

    def has_hits(self, typed: str) -> bool:
        request = read_query(typed, self.languages)
        queries = map(self.querier.meeting, request.conditions if request else [])
        return any(self.searcher.search(query, 1, count=False).hits for query in queries)

    def get(self, key: str) -> Record | None:
        address = self.address_of(key)
        return self.load(address)[0] if address else None

    def file_of(self, key: str) -> KeptFile | None:
        address = self.address_of(key)
        facts = self.load(address)[1] if address else None
        if facts and key.isalnum() and (path := copy_of(self.folder, key)).is_file():
            return KeptFile(path, facts["name"], facts["media_type"])
        return None

    def address_of(self, key: str) -> tantivy.DocAddress | None:
        hits = self.searcher.search(Query.term_query(self.schema, "key", key, "basic"), 1).hits
        return hits[0][1] if hits else None

    def load(self, address: tantivy.DocAddress) -> tuple[Record, FileFacts | None]:
        stored = json.loads(self.searcher.doc(address)["record"][0].decode())
        facts = stored.pop("file", None)
        if facts:
            stored["identifiers"]["file"] = facts["name"]
        return Record(**stored), facts


def as_hit(record: Record, facts: FileFacts | None, passages: PassageFinder) -> Record:
    """Cut to a snippet, and with the page that it is on."""
    page_starts = facts["page_starts"] if facts else []
    if len(record.text) <= SNIPPET_LENGTH and not page_starts:
        return record
    snippet, match = passages.find(record.text)
    page = {"page": str(bisect_right(page_starts, match))} if page_starts and match is not None else {}
    return replace(record, text=snippet, identifiers=record.identifiers | page)
