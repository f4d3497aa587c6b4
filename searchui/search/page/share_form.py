"""What the owner of an upload can choose to share, and what they ticked."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from searchui.search.models import NOTHING_MORE, ResultSet, Shared


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    ticked: bool
    note: str = ""


def always_shared(result_set: ResultSet) -> str:
    """In words. Only a list that has sources or identifiers is told about those."""
    optional = {"sources": "sources", "identifiers": "DOIs, PMIDs"}
    found = [words for name, words in optional.items() if any(hit.get(name) for hit in result_set.hits)]
    return ", ".join(["titles", "texts", *found, "addresses and dates"])


def choices(result_set: ResultSet) -> list[Choice]:
    """What this reading has, and what was shared from another one."""
    shared, details = NOTHING_MORE | result_set.shared, result_set.reading.get("details", [])
    found = []
    if details or shared["details"]:
        listed = ", ".join(details)
        if not details or {"authors", "venue"} <= {*details}:
            found.append(Choice("details", "The paper’s details", shared["details"], listed))
        else:
            found.append(Choice("details", listed.capitalize(), shared["details"]))
    if result_set.copies_id or shared["copies"]:
        found.append(Choice("copies", "The copies", shared["copies"], "merged records and doubtful pairs"))
    return found + [Choice(value_of(name), name, name in shared["columns"]) for name in columns(result_set)]


def chosen(result_set: ResultSet, ticked: Collection[str]) -> Shared:
    if "all" in ticked:
        ticked = {choice.value for choice in choices(result_set)}
    return {
        "details": "details" in ticked,
        "copies": "copies" in ticked,
        "columns": [name for name in columns(result_set) if value_of(name) in ticked],
    }


def columns(result_set: ResultSet) -> list[str]:
    names = [*result_set.reading.get("other_columns", []), *result_set.shared.get("columns", [])]
    return list(dict.fromkeys(names))


def value_of(column: str) -> str:
    """Not the name, whose line breaks a browser may alter, nor a position, which an old page has wrong."""
    return hashlib.sha256(column.encode(errors="replace")).hexdigest()[:16]
