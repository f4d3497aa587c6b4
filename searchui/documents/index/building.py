"""Writes records into a new index."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import tantivy

from searchui.documents.index.analysis import POLISH_LETTER, analyzer, normal, polish_stems
from searchui.documents.record import Record


def build(folder: Path, records: Iterable[Record]) -> int:
    """Index the records in an empty folder, and return their number."""
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("key", tokenizer_name="raw", index_option="basic")
    schema.add_text_field("title", tokenizer_name="words")
    schema.add_text_field("text", tokenizer_name="words")
    schema.add_text_field("polish", tokenizer_name="words")
    schema.add_bytes_field("record", stored=True)
    index = tantivy.Index(schema.build(), str(folder))
    index.config_reader("manual")
    index.register_tokenizer("words", analyzer())
    writer = index.writer(num_threads=1)  # one thread keeps the file's order, which breaks ties in ranking
    count = 0
    try:
        for record in records:
            # A key made from the content keeps an entry's link valid across re-indexing.
            key = hashlib.sha256(json.dumps([record.title, record.text, record.url]).encode()).hexdigest()[
                :16
            ]
            stored = vars(record) | {"identifiers": record.identifiers | {"entry": key}}
            document = tantivy.Document(key=key, title=normal(record.title), text=normal(record.text))
            if POLISH_LETTER.search(whole := normal(f"{record.title} {record.text}")):
                document.add_text("polish", polish_stems(whole))
            document.add_bytes("record", json.dumps(stored, ensure_ascii=False).encode())
            writer.add_document(document)
            count += 1
        writer.commit()
    finally:
        writer.wait_merging_threads()
    return count
