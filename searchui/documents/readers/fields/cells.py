"""The text of a cell, and the key of a column's name."""

import json
import math
import re
from collections.abc import Mapping
from functools import lru_cache

from clustering import inputs
from searchui.documents.readers.base import Row
from searchui.documents.writers.columns import storable

GAPS = {"NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "-"}
GAPS |= {"[No abstract available]", "[No author name available]"}
# How some databases keep a spreadsheet from rewriting a value: ="0195"
TEXT_FORMULA = re.compile(r'="([^"]*)"')


key_of = lru_cache(maxsize=4096)(inputs.key_of)


@lru_cache(maxsize=16)
def keys_of(*names: str) -> list[str]:
    """Of names with one key, such as "Cost" and "Cost ($)", the first gets it."""
    keys: dict[str, None] = {}
    for name in names:
        keys[f"{key} {name}" if (key := key_of(name)) in keys else key] = None
    return list(keys)


def keyed(row: Row) -> Row:
    return dict(zip(keys_of(*row), row.values(), strict=False))


def as_text(value: object) -> str:
    """The words of a cell. A gap such as N/A has none."""
    if not isinstance(value, str):
        if isinstance(value, list):
            return " … ".join(filter(None, map(as_text, value)))  # the ellipsis ends a phrase
        if value is None or isinstance(value, bool):
            return ""
        value = csl_date(value) if isinstance(value, dict) else spelled(value)
    try:
        value.encode()
    except UnicodeError:  # JSON can spell half of a surrogate pair, which no encoding can store
        value = value.encode(errors="replace").decode()
    text = value.strip()
    if text.startswith('="') and (formula := TEXT_FORMULA.fullmatch(text)):
        text = formula[1]
    return "" if text in GAPS else text


def csl_date(value: Mapping[str, object]) -> str:
    """Zotero and Crossref write {"date-parts": [[2024, 1, 31]]}, or {"raw": "Spring 2024"}."""
    match value:
        case {"date-parts": [[*parts], *_]}:
            return "-".join(filter(None, map(as_text, parts)))
        case {"raw": str(text)} | {"literal": str(text)}:
            return text
    return ""


def as_written(value: object) -> str:
    """All that a cell holds. The values of a list take a line each, and nested ones stay JSON."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list):
        return "\n".join(filter(None, map(one_value, value)))
    return one_value(value)


def one_value(value: object) -> str:
    if isinstance(value, str):
        return storable(value)
    if value is None or value in ([], {}) or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | list | dict):
        return storable(json.dumps(value, ensure_ascii=False, default=float))
    return spelled(value)


def spelled(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # spreadsheets hold years and ids as floats
        return str(int(value))
    return str(value)
