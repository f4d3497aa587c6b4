"""Compares authors and venues. A comparison gives True, False, or None where it cannot tell."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from searchui.documents.author_names import OF_A_GROUP, PARTICLES, family_and_given
from searchui.documents.duplicates.words import alike, words_of

FIRST_AUTHORS, MOST_AUTHORS = 4, 12
FILLERS = set("a an the and of in on for to at".split())
FILLERS |= set("de la le du des d et der die das und fur y e di da do ve".split())
NOT_TELLING = FILLERS | PARTICLES | OF_A_GROUP | {"st", "jr", "sr", "others"}  # in an author's name
NOBODY = re.compile(r"\W*(?:anon(?:ymous)?|no authors?\b.*|unknown|et al)\W*", re.IGNORECASE)
# Databases add a place, a medium, a subtitle or a name in a second language.
VENUE_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
VENUE_BREAK = re.compile(r"[=:/]| - |(?<=[A-Z]{3})\. |\. ?Conference:")
OF_A_MEETING = frozenset("proceedings proc conference conf symposium workshop congress annual".split())
FEWEST_MEETING_WORDS = 3


class Author(NamedTuple):
    family: frozenset[str]
    words: frozenset[str]  # the given names too, which some databases put in the family name's place
    letters: str  # of the family name


def parse_authors(names: Sequence[str]) -> list[Author]:
    return [author for author in map(parse_author, names[:MOST_AUTHORS]) if author.family]


@lru_cache(maxsize=4096)
def parse_author(name: str) -> Author:
    name = "" if NOBODY.fullmatch(name) else name[:100]
    words = words_of(family_and_given(name)[0])
    words = [word for word in words if len(word) > 1 and word not in NOT_TELLING] or words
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
    is_short_for = any(abbreviates(a, b) or abbreviates(b, a) for a in ours for b in theirs)
    return is_short_for or same_meeting(ours[0], theirs[0])


def same_meeting(one: list[str], other: list[str]) -> bool:
    """Each database puts a meeting's name in its own order, with or without its number and its society."""
    few, many = sorted(
        ({*filter(str.isalpha, name)} - FILLERS - OF_A_MEETING for name in (one, other)), key=len
    )
    are_meetings = not OF_A_MEETING.isdisjoint(one) and not OF_A_MEETING.isdisjoint(other)
    return are_meetings and len(few) >= FEWEST_MEETING_WORDS and few <= many


@lru_cache(maxsize=4096)
def venue_names(venue: str) -> list[list[str]]:
    venue = VENUE_NOTE.sub("", venue[:300])
    names = (words_of(name) for name in dict.fromkeys([venue, *VENUE_BREAK.split(venue)[:4]]))
    return [words[words[0] == "the" :] for words in names if words]


def abbreviates(short: list[str], long: list[str]) -> bool:
    """Whether each word of the long name gives its first letter, and maybe later ones: N Engl J Med, NEJM."""
    # A last word is no filler: Curr Pharm Des, Phys Rev A.
    letters = "".join([*(word for word in short[:-1] if word not in FILLERS), *short[-1:]])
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
