"""Compares titles, without the notes and translations that databases add to them."""

import re
from enum import IntEnum
from functools import cached_property

from searchui.documents.duplicates.words import LONGEST, words_of

FILLERS = frozenset("a an the and of in on for to at".split())
FEWEST_WORDS = 4  # of a title that is unlikely to be used twice, not counting FILLERS
LETTERS_A_SLIP = 5
MOST_BREAKS = 6
LONG_TITLE = 100  # letters, after which a database may cut one short without a sign
CUT = ("…", "...")

MAY_HAVE_NOTE = re.compile(r"[\[(<:]")
# These tell of a notice, where the record is the work itself.
CROSS_REFERENCE = re.compile(
    r"[\[(] ?(?:(?:published )?(?:erratum|errata|correction) appears?|(?:erratum|comment|retraction) in\b"
    r"|see comment|retracted article|retracted in\b).*|^retracted(?: article)?:",
    re.IGNORECASE,
)
# Before the title in its own language, or the language's name.
ORIGINAL = re.compile(r"<ORIGINAL>|(?<=\]) (?:LA|TO|OT):")
LAST_BRACKETS = re.compile(r"\[([^\[\]]*)\][ .\"]*$")
LAST_NOTE = re.compile(r"\((?:review|(?:\w+ )?abstract|letter|editorial|in \w+ese)\)[ .]*$", re.IGNORECASE)
NUMBERED_NOTE = re.compile(r"\d+ refs|.*abstract", re.IGNORECASE)
# By kind, how the title of a notice about another work starts, and how it ends.
NOTICES = {
    "correction": (
        r"(?:(?:author|publisher) )?(?:errat(?:um|a)\b|corrigend|addendum|correction(?: to| for| ?[:.]))",
        r"(?:errat(?:um|a)|corrigendum|addendum|correction|vol \w+, pg .*)",
    ),
    "retraction": (r"(?:notice of )?retraction(?: not| ?[:.])|expression of concern", r"retraction"),
    "reply": (
        r"(?:(?:the )?authors?\W*s? |in |a )?(?:repl(?:y|ies)|rejoinder|response(?= to\b| ?:))\b",
        r"(?:(?:the )?authors?\W*s? |in |a )?(?:repl(?:y|ies)|rejoinder|response)",
    ),
    "comment": (
        r"(?:editorial |invited |a )?(?:comment(?:s|ary)?|letter|discussion)(?: on\b| to\b| ?:)|re ?:",
        r"(?:editorial |invited )?(?:comment(?:s|ary)?|discussion)",
    ),
}
NOTICE_START = re.compile("|".join(rf"\W*(?P<{kind}>{start})" for kind, (start, _) in NOTICES.items()))
NOTICE_END = re.compile(
    r"(?:[:.?(]|\s[-–—]|--|\[(?!comment))\s*(?:"  # MEDLINE once put [comment] after the title of one
    + "|".join(f"(?P<{kind}>{end})" for kind, (_, end) in NOTICES.items())
    + r")\W*$"
)
NUMBERS = {
    name: str(number)
    for names in ("i ii iii iv v vi vii viii ix", "one two three four five six seven eight nine")
    for number, name in enumerate(names.split(), 1)
}
SPELLINGS = NUMBERS | {"versus": "vs"}
PART = re.compile(rf"\b(?:part|pt|teil|partie|parte|chapter)\W+(\d+|[a-h]|{'|'.join(NUMBERS)})\b")
SUBTITLE = re.compile(r"[:.?!;|(\[–—]|\s-|--")
# A change in these is small, but no slip.
OPPOSITES = re.compile(r"hyper|hypo|inter|intra|micro|macro|endo|ecto|exo|^p(?:re|eri|ost)|[ae]ff|a[bd]d|\d+")
SIGN = re.compile(r"(?<=\w)(?:\++|[#-])(?= |$)")  # as in HER2+ and HER2-, or C++ and C#
BRITISH = re.compile(r"[ao](?=e)|(?<=o)u(?=r)|(?<=gram)me")  # the letters that American spelling leaves out


class Likeness(IntEnum):
    DIFFERENT = 0
    SIMILAR = 1  # half of the words, as two translations have
    EXTENDED = 2  # one has a subtitle or a second language, or the other is cut short
    SAME = 3  # but for punctuation, FILLERS and slips of typing


class Title:
    """Most titles are never compared, and need only their `forms`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.main, translations = without_notes(text)
        self.words = title_words(self.main)
        # Its letters, and those of a translation that came with it
        self.forms = tuple(filter(None, ["".join(self.words), *map(letters_of, translations)]))

    @property
    def is_telling(self) -> bool:
        return len(self.words) >= FEWEST_WORDS

    @property
    def tail(self) -> str:
        """The letters after its last semicolon, where LILACS puts a translation."""
        return letters_of(self.main.rpartition("; ")[2]) if "; " in self.main else ""

    @property
    def whole(self) -> str:
        text = self.text[:LONGEST]
        return (text if self.main == self.text else CROSS_REFERENCE.sub("", text)).lower()

    @cached_property
    def notice(self) -> str:
        """One of NOTICES, or nothing."""
        notice = NOTICE_START.match(whole := self.whole) or NOTICE_END.search(whole[-60:])
        return notice.lastgroup or "" if notice else ""

    @cached_property
    def parts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(NUMBERS.get(part, part) for part in PART.findall(self.whole)))

    @cached_property
    def signs(self) -> tuple[str, ...]:
        return tuple(SIGN.findall(self.main))


def without_notes(title: str) -> tuple[str, list[str]]:
    """The title itself, and any translations of it."""
    if not MAY_HAVE_NOTE.search(title):
        return title, []
    title, *others = ORIGINAL.split(CROSS_REFERENCE.sub("", title[:LONGEST]))
    while (found := LAST_BRACKETS.search(title)) and words_of(title[: found.start()]):
        words = title_words(found[1])
        is_numbered = len(words) < FEWEST_WORDS and any(map(str.isdigit, words))
        if is_numbered and not NUMBERED_NOTE.match(found[1]):  # as in [Part 2]
            break
        title = title[: found.start()]
        others.append(found[1])
    return LAST_NOTE.sub("", title), [each for each in others if is_translation(each, title)]


def is_translation(text: str, title: str) -> bool:
    return 2 * len(text) > len(title) and len(title_words(text)) >= FEWEST_WORDS


def title_words(text: str) -> list[str]:
    words = words_of(text)
    return [SPELLINGS.get(word, word) for word in words if word not in FILLERS] or words


def is_bracketed(title: str) -> bool:
    return title.startswith("[") and title.rstrip(".").endswith("]")


def letters_of(text: str) -> str:
    return "".join(title_words(text))


def is_shortened(short: str, long: str) -> bool:
    """Whether a title that starts another lacks a subtitle or was cut, and is no title of its own."""
    letters = letters_of(without_notes(short)[0])
    if short.endswith(CUT) or len(letters) >= LONG_TITLE:
        return True
    breaks = [found.start() for found in SUBTITLE.finditer(long[:LONGEST])][:MOST_BREAKS]
    return any(letters in (letters_of(long[:at]), letters_of(long[at:])) for at in breaks)


def likeness(one: Title, other: Title) -> Likeness:
    if one.forms[0] in other.forms or other.forms[0] in one.forms:
        return Likeness.SAME
    short, long = sorted((one, other), key=lambda title: (len(title.forms[0]), title.forms[0]))
    shared = len(set(one.words).intersection(other.words))
    if 2 * shared >= len(short.words) and differ_by_slips(short.words, long.words):
        return Likeness.SAME
    if long.forms[0].startswith(short.forms[0]) or long.tail == short.forms[0]:
        return Likeness.EXTENDED
    if 2 * shared < len(set(short.words)):
        return Likeness.DIFFERENT
    is_start = short.is_telling and differ_by_slips(short.words, long.words[: len(short.words)])
    return Likeness.EXTENDED if is_start else Likeness.SIMILAR


def differ_by_slips(one: list[str], other: list[str]) -> bool:
    """Word by word, since one other word makes another paper, however long the title."""
    from rapidfuzz.distance import OSA, Levenshtein  # most searches never get here

    start = other_start = 0
    for same in Levenshtein.opcodes(one, other).as_matching_blocks():
        ours, theirs = "".join(one[start : same.a]), "".join(other[other_start : same.b])
        start, other_start = same.a + same.size, same.b + same.size
        if BRITISH.sub("", ours) != BRITISH.sub("", theirs) and (
            OSA.distance(ours, theirs) > min(3, min(len(ours), len(theirs)) // LETTERS_A_SLIP)
            or ours[0] != theirs[0]  # as in typical and atypical
            or OPPOSITES.findall(ours) != OPPOSITES.findall(theirs)
        ):
            return False
    return True
