"""The mark of a work whose copies had marks of their own."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.template.defaultfilters import pluralize

from searchui.documents.pooling import MARKS
from searchui.search.sets.marks import LETTERS

Places = Mapping[int, int]  # for an earlier position, the later one; several may lead to one


def joined_mark(letters: Collection[str]) -> str:
    return next(LETTERS[state] for state in (*MARKS, "left") if LETTERS[state] in letters)


def meeting(letters: str, places: Places) -> dict[int, set[str]]:
    met = defaultdict(set)
    for before, after in places.items():
        met[after].add(letters[before])
    return met


def arriving(letters: str, places: Places) -> dict[int, str]:
    """The letter for each later position to which an earlier one leads."""
    return {after: joined_mark(met) for after, met in meeting(letters, places).items()}


def disputes(letters: str, places: Places) -> str:
    """What to tell of the works in which opposite marks have met, if any."""
    count = sum({LETTERS["kept"], LETTERS["rejected"]} <= met for met in meeting(letters, places).values())
    were, are = pluralize(count, " was,s were"), pluralize(count, "is,are")
    return f"{count:,} merged result{were} both kept and rejected, and {are} now kept." if count else ""
