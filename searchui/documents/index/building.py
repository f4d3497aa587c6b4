"""Writes records into a new index."""

import gzip
import hashlib
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import tantivy

from clustering.text.searching import bare_words, languages_of, plain_texts
from searchui.documents.index.analysis import analyzer, stem_terms
from searchui.documents.index.manifest import write_manifest
from searchui.documents.record import Record

# Languages are identified for this many records at once, so that a short one can follow the rest.
BATCH = 500
# A second copy of the records, from which to make the index again if tantivy cannot read its own.
RECORDS = "records.jsonl.gz"

Stored = dict[str, Any]
"""A record's fields, with its key among the identifiers."""


def build(folder: Path, records: Iterable[Record]) -> int:
    """Index the records in an empty folder, and return their number."""
    return write(folder, map(with_key, records))


def with_key(record: Record) -> Stored:
    # A key made from the content keeps an entry's link valid across re-indexing.
    key = hashlib.sha256(json.dumps([record.title, record.text, record.url]).encode()).hexdigest()[:16]
    return vars(record) | {"identifiers": record.identifiers | {"entry": key}}


def write(folder: Path, records: Iterable[Stored]) -> int:
    index = tantivy.Index(schema(), str(folder))
    index.config_reader("manual")
    index.register_tokenizer("words", analyzer())
    writer = index.writer(num_threads=1)  # one thread keeps the file's order, which breaks ties in ranking
    count, waiting = 0, iter(records)
    languages: set[str] = set()
    try:
        with gzip.open(folder / RECORDS, "wb", compresslevel=1) as copy:
            while batch := list(islice(waiting, BATCH)):
                texts = [f"{record['title']} . {record['text']}" for record in batch]
                for record, text, codes in zip(batch, texts, languages_of(texts), strict=True):
                    document = as_document(record, text, codes)
                    writer.add_document(document)
                    copy.write(document["record"][0] + b"\n")
                    languages.update(codes)
                count += len(batch)
        writer.commit()
    finally:
        writer.wait_merging_threads()
    write_manifest(folder, languages)
    return count


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("key", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("title", tokenizer_name="words")
    builder.add_text_field("text", tokenizer_name="words")
    builder.add_text_field("variants", tokenizer_name="words")
    builder.add_text_field("stems", tokenizer_name="whitespace")
    builder.add_bytes_field("record", stored=True)
    return builder.build()


def as_document(record: Stored, whole: str, languages: list[str]) -> tantivy.Document:
    (title, *other_title), (text, *other_text) = plain_texts(record["title"]), plain_texts(record["text"])
    document = tantivy.Document(key=record["identifiers"]["entry"], title=title, text=text)
    for spelling in (*other_title, *other_text):
        document.add_text("variants", spelling)
    for code in languages:
        document.add_text("stems", " ".join(stem_terms(whole, code)))
        document.add_text("variants", " ".join(bare_words(whole, code)))
    document.add_bytes("record", json.dumps(record, ensure_ascii=False).encode())
    return document
