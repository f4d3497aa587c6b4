"""The text of a cell, and the key of a column's name."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from searchui.documents.readers.base import Row
from searchui.documents.writers.columns import storable

GAPS = {"NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "-", "[No abstract available]"}
# How some databases keep a spreadsheet from rewriting a value: ="0195"
TEXT_FORMULA = re.compile(r'="([^"]*)"')


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) or name


def keyed(row: Row) -> Row:
    """Of two names with one key, the first counts."""
    return {key_of(name): row[name] for name in reversed(list(row))}


def as_text(value: object) -> str:
    """The words of a cell. A gap such as N/A has none."""
    if isinstance(value, list):
        return " … ".join(filter(None, map(as_text, value)))  # the ellipsis ends a phrase
    if value is None or isinstance(value, bool | dict):
        return ""
    # JSON can spell half of a surrogate pair, which no encoding can store.
    text = spelled(value).strip().encode(errors="replace").decode()
    if text.startswith('="') and (formula := TEXT_FORMULA.fullmatch(text)):
        text = formula[1]
    return "" if text in GAPS else text


def as_written(value: object) -> str:
    """All that a cell holds. The values of a list take a line each, and nested ones stay JSON."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(as_json_or_text, value)))
    return as_json_or_text(value)


def as_json_or_text(value: object) -> str:
    if value is None or value in ([], {}):
        return ""
    if isinstance(value, bool | list | dict):
        return storable(json.dumps(value, ensure_ascii=False, default=float))
    return storable(spelled(value))


def spelled(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # spreadsheets hold years and ids as floats
        return str(int(value))
    return str(value)


def values_in(cell: object) -> Iterator[str]:
    return filter(None, map(as_text, cell if isinstance(cell, list) else [cell]))
