"""Decides which columns give which part of a record."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from searchui.documents.readers.base import Row
from searchui.documents.readers.fields.cells import as_text
from searchui.documents.readers.fields.names import DETAIL_NAMES, KNOWN, USUAL_NAMES, FieldMap

# Wordy, but not about a document's subject.
NOT_PROSE = re.compile(r"^(?:first)?author|citation|journal|affiliation|publisher|sourcetitle")


def guess_fields(rows: list[Row], given: FieldMap) -> FieldMap:
    """Go by the usual names and, for a part that has none, by what the other columns hold."""
    cells: dict[str, list[str]] = {}
    for row in rows:
        for key, cell in row.items():
            if text := as_text(cell):
                cells.setdefault(key, []).append(text[:1000])
    taken = set(chain(*given.values()))
    usual = USUAL_NAMES | (DETAIL_NAMES if lists_references(cells) else {})
    fields = {part: [key for key in keys if key not in taken] for part, keys in usual.items()} | given
    used = KNOWN.union(*fields.values())
    free = {key: texts for key, texts in cells.items() if key not in used}

    def fill(part: str, candidates: Iterable[str]) -> None:
        if part not in given and not any(key in cells for key in fields[part]):
            for key in list(islice(candidates, 1)):
                fields[part].append(key)
                del free[key]

    def mostly(pattern: str) -> list[str]:
        return [
            key for key in free if 2 * sum(bool(re.match(pattern, t)) for t in free[key]) > len(free[key])
        ]

    fill("url", mostly(r"https?://\S+$"))
    fill("date", mostly(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}"))
    fill("date", [key for key in free if re.search(r"date$|^date|year$", key)])
    fill("title", [key for key in free if "title" in key and not NOT_PROSE.search(key)])
    # Words beyond the first, where each Chinese or Japanese character counts as one.
    words = Counter({key: len(re.findall(r" \w|[\u3040-\u9fff]", "|".join(free[key]))) for key in free})
    links = mostly(r"https?://\S+(?:\W+https?://|$)")
    prose = [key for key, n in words.most_common() if n and key not in links and not NOT_PROSE.search(key)]
    fill("text", prose)
    fill("title", [key for key in prose if key in free and 2 * len(set(free[key])) > len(rows)])
    return fields


def lists_references(cells: dict[str, list[str]]) -> bool:
    return any(key in cells for key in ("doi", "itemdoi", "pmid", "journal", "sourcetitle"))
