"""Compares authors and venues. A comparison gives True, False, or None where it cannot tell."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from searchui.documents.duplicates.words import alike, words_of

FIRST_AUTHORS, MOST_AUTHORS = 4, 12
FILLERS = set("a an the and of in on for to at de la le du des d et der die das und fur y e".split())
PARTICLES = FILLERS | set("van von den del della di da dos el al st jr sr 2nd 3rd others".split())
NOBODY = re.compile(r"\W*(?:anon(?:ymous)?|no authors?\b.*|unknown|et al)\W*", re.IGNORECASE)
INITIALS = re.compile(r"(?: (?:[A-Z]{1,3}|(?:[A-Z]\.-?)+|Jr\.?|Sr\.?))+$")
# Databases add a place, a medium, a subtitle or a name in a second language.
VENUE_NOTE, VENUE_BREAK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]"), re.compile(r"[=:/]| - |(?<=[A-Z]{3})\. ")


class Author(NamedTuple):
    family: frozenset[str]
    words: frozenset[str]  # the given names too, which some databases put in the family name's place
    letters: str  # of the family name


def parse_authors(names: Sequence[str]) -> list[Author]:
    return [author for author in map(parse_author, names[:MOST_AUTHORS]) if author.family]


@lru_cache(maxsize=4096)
def parse_author(name: str) -> Author:
    """From "Berg, Anna van den", "van den Berg AM" or "Anna van den Berg"."""
    name = "" if NOBODY.fullmatch(name) else name[:100]
    head, comma, _ = name.partition(",")
    family = INITIALS.sub("", head)
    words = words_of(family if comma or family != head else family.rpartition(" ")[2])
    words = [word for word in words if word not in PARTICLES] or words
    return Author(frozenset(words), frozenset(words_of(name)), "".join(words))


def same_person(one: Author, other: Author) -> bool:
    if one.family & other.family or (one.family & other.words and other.family & one.words):
        return True
    return min(len(one.letters), len(other.letters)) >= 5 and alike(one.letters, other.letters, 80)


def same_authors(one: list[Author], other: list[Author]) -> bool | None:
    """Lists are cut short, and a group may stand first, so most of the shorter list is enough."""
    if not one or not other:
        return None
    few, many = sorted((one, other), key=lambda authors: (len(authors), authors[0].letters))
    first = few[:FIRST_AUTHORS]
    families = frozenset[str]().union(*(author.family for author in many))
    shared = sum(
        bool(ours.family & families) or same_person(ours, theirs)
        for ours, theirs in zip(first, many, strict=False)
    )
    enough = len(first) / 2 if same_person(few[0], many[0]) else max(2, len(first) - 1)
    if shared >= enough:
        return True
    other_script = one[0].letters.isascii() != other[0].letters.isascii()
    return None if shared or other_script else False


@lru_cache(maxsize=4096)
def same_venue(one: str, other: str) -> bool | None:
    ours, theirs = venue_names(one), venue_names(other)
    if not ours or not theirs:
        return None
    return any(abbreviates(a, b) or abbreviates(b, a) for a in ours for b in theirs)


@lru_cache(maxsize=4096)
def venue_names(venue: str) -> list[list[str]]:
    venue = VENUE_NOTE.sub("", venue[:300])
    names = (words_of(name) for name in dict.fromkeys([venue, *VENUE_BREAK.split(venue)[:4]]))
    return [words[words[0] == "the" :] for words in names if words]


def abbreviates(short: list[str], long: list[str]) -> bool:
    """Whether each word of the long name gives its first letter, and maybe later ones: N Engl J Med, NEJM."""
    letters = "".join(word for word in short if word not in FILLERS)
    reached = {0}
    for word in long:
        further = set(reached) if word in FILLERS else set()
        for at in reached:
            if letters[at : at + 1] == word[0]:
                for letter in word:
                    if letters[at : at + 1] == letter:
                        further.add(at := at + 1)
        reached = further
    return len(letters) in reached
