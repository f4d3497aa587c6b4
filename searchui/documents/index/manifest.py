"""The note in an index's folder that says which rules made it."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from clustering.text.searching import word_rules

FILE = "sheaf.json"
# Raise it with any change to the fields or the analyzer.
LAYOUT_VERSION = 2


class Manifest(NamedTuple):
    rules: str
    languages: list[str]
    """Those that the index has stems for."""


@cache
def current_rules() -> str:
    return f"layout {LAYOUT_VERSION}, tantivy {version('tantivy')}, words: {word_rules()}"


def write_manifest(folder: Path, languages: Iterable[str]) -> None:
    (folder / FILE).write_text(json.dumps(Manifest(current_rules(), sorted(languages))._asdict()))


def read_manifest(folder: Path) -> Manifest:
    """An index of release 0.1 has none."""
    try:
        written = json.loads((folder / FILE).read_text())
        return Manifest(written["rules"], written["languages"])
    except (OSError, KeyError, TypeError, ValueError):
        return Manifest("", [])
