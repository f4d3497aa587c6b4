"""Writes records into a new index."""

import gzip
import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NotRequired, cast

import tantivy

from clustering.text.searching import bare_words, languages_of, lower_text, plain_texts
from searchui.documents.index import files
from searchui.documents.index.analysis import analyzer, spelling_analyzer, stem_terms
from searchui.documents.index.manifest import write_manifest
from searchui.documents.lookup.conditions import searched_details
from searchui.documents.original import RecordWithFile
from searchui.documents.record import OPTIONAL, Record, RecordFields

# Languages are identified for this many records at once, so that a short one can follow the rest.
BATCH = 500
# A second copy of the records, from which to make the index again if tantivy cannot read its own.
RECORDS = "records.jsonl.gz"


class Stored(RecordFields):
    """A record's fields, with its key among the identifiers."""

    file: NotRequired[files.FileFacts]


def build(folder: Path, records: Iterable[Record | RecordWithFile]) -> int:
    """Index the records in an empty folder, with copies of their files, and return their number."""
    return write(folder, entries(folder, records))


def entries(folder: Path, records: Iterable[Record | RecordWithFile]) -> Iterator[Stored]:
    seen: Counter[str] = Counter()
    for each in records:
        record, original = each if isinstance(each, RecordWithFile) else (each, None)
        fields = record.fields()
        # A key made from the content keeps an entry's link valid across re-indexing.
        key = key_of([record.title, record.text, record.url])
        if original or not OPTIONAL.isdisjoint(fields):  # the same words need not make the same entry
            seen[key] += 1
            key = key_of([key, str(seen[key])]) if seen[key] > 1 else key
        stored = cast(Stored, fields | {"identifiers": record.identifiers | {"entry": key}})
        if original and (facts := files.keep(folder, key, original)):
            stored["file"] = facts
        yield stored


def key_of(parts: list[str]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def write(folder: Path, records: Iterable[Stored]) -> int:
    index = tantivy.Index(schema(), str(folder))
    index.config_reader("manual")
    index.register_tokenizer("words", analyzer())
    index.register_tokenizer("spellings", spelling_analyzer())
    writer = index.writer(num_threads=1)  # one thread keeps the file's order, which breaks ties in ranking
    count, waiting = 0, iter(records)
    languages: set[str] = set()
    try:
        with gzip.open(folder / RECORDS, "wb", compresslevel=1) as copy:
            while batch := list(islice(waiting, BATCH)):
                texts = [f"{record['title']} . {record['text']}" for record in batch]
                for record, codes in zip(batch, languages_of(texts), strict=True):
                    document = as_document(record, count, codes)
                    writer.add_document(document)
                    copy.write(document["record"][0] + b"\n")
                    languages.update(codes)
                    count += 1
        writer.commit()
    finally:
        writer.wait_merging_threads()
    write_manifest(folder, languages)
    return count


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("key", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("place", indexed=True, fast=True)  # in the file, for browsing
    for name in ("title", "text", "details", "variants"):
        builder.add_text_field(name, tokenizer_name="words")
    builder.add_text_field("stems", tokenizer_name="whitespace")
    builder.add_text_field("spellings", tokenizer_name="spellings", index_option="basic")
    builder.add_bytes_field("record", stored=True)
    return builder.build()


def as_document(record: Stored, place: int, languages: list[str]) -> tantivy.Document:
    document = tantivy.Document(key=record["identifiers"]["entry"])
    document.add_unsigned("place", place)
    parts = [("title", record["title"]), ("text", record["text"])]
    # Each part is a value of its own, so that no phrase runs from one into the next.
    for field, text in [*parts, *(("details", detail) for detail in searched_details(record))]:
        plain, *others = plain_texts(text)
        document.add_text(field, plain)
        document.add_text("spellings", lower_text(text))
        for spelling in others:
            document.add_text("variants", spelling)
        for code in languages:
            document.add_text("stems", " ".join(stem_terms(text, code)))
            document.add_text("variants", " ".join(bare_words(text, code)))
    document.add_bytes("record", json.dumps(record, ensure_ascii=False).encode())
    return document
