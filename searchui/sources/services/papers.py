"""What the services of papers have in common, in making a whole record."""

from collections.abc import Iterable

from searchui.documents.markup import plain
from searchui.sources.services.field_mapping import scalar, values_at

# MEDLINE lists these among a paper's types, but they say who paid for it or what language it has.
NO_TYPES = ("Research Support", "English Abstract")


def words(value: object) -> str:
    """A value of a reply as plain text, which is empty if it is missing."""
    return plain(scalar(value))


def first_at(node: object, *paths: str) -> str:
    return words(next((value for path in paths for value in values_at(node, path)), ""))


def author(family: object, given: object, suffix: object = "") -> str:
    return ", ".join(filter(None, map(words, (family, given, suffix))))


def distinct(values: Iterable[object]) -> list[str]:
    found: dict[str, str] = {}
    for value in filter(None, map(words, values)):
        found.setdefault(value.casefold(), value)
    return list(found.values())


def main_type(types: Iterable[object]) -> str:
    return next((name for name in distinct(types) if not name.startswith(NO_TYPES)), "")


def identifiers(doi: object = "", pmid: object = "") -> dict[str, str]:
    return {scheme: value for scheme, value in (("doi", scalar(doi)), ("pmid", scalar(pmid))) if value}
