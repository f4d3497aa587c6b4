"""What the writing systems need: marks that belong to a word, and scripts that have no spaces."""

import re
import unicodedata
from itertools import chain, groupby, pairwise
from typing import Literal

HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
HANGUL = "\uac00-\ud7a3"
HEBREW = "\u05d0-\u05f2"
ARABIC = "\u0620-\u064a\u066e-\u06d3\u06d5\u0750-\u077f"
# These four leave out their scripts' digits and punctuation.
THAI = "\u0e01-\u0e3a\u0e40-\u0e4e"
LAO = "\u0e81-\u0ece\u0edc-\u0edf"
KHMER = "\u1780-\u17d3\u17d7\u17dc\u17dd"
MYANMAR = "\u1000-\u103f\u1050-\u108f\u109a-\u109d"
TIBETAN = "\u0f40-\u0fbc"
TSHEG = "\u0f0b"  # the dot that ends a Tibetan syllable

CJK = HAN + HIRAGANA + KATAKANA
UNSPACED = CJK + THAI + LAO + KHMER + MYANMAR + TIBETAN + TSHEG
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
CJK_RUN = re.compile(f"[{CJK}]+")
SYLLABLE = re.compile(f"[{CJK}{HANGUL}]")  # a letter that can be a word
KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
ONLY_HIRAGANA = re.compile(f"[{HIRAGANA}]+")


def combining_marks() -> str:
    """Return them as the inside of a character class. Python's \\w leaves them out."""
    # Unicode has none for living scripts outside these stretches, and reading all of it takes 0.1 s.
    points = chain(
        range(0x300, 0x3100), range(0xA600, 0xAC00), range(0x11000, 0x11400), range(0x1E900, 0x1E960)
    )
    runs = groupby(map(chr, points), lambda sign: unicodedata.category(sign) in ("Mn", "Mc"))
    marks = (list(run) for is_mark, run in runs if is_mark)
    return "".join(f"{run[0]}-{run[-1]}" for run in marks)


# The two joiners shape letters in Persian, Sinhala and Malayalam. The geresh marks Hebrew loan words.
MARKS = combining_marks() + "\u200c\u200d\u05f3" + TSHEG


class Replacer:
    """Replaces each key by its value. Outside ASCII, `str.translate` takes several times as long."""

    def __init__(self, replacements: dict[str, str]) -> None:
        self.replacements = replacements
        self.pattern = re.compile("|".join(map(re.escape, replacements)))

    def replace(self, text: str) -> str:
        return self.pattern.sub(self.replacement, text)

    def replacement(self, found: re.Match[str]) -> str:
        return self.replacements[found[0]]


# NFKC takes these Thai and Lao letters apart, and no dictionary or keyboard does.
SPLIT_LETTERS = Replacer(
    {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3", "\u0eab\u0e99": "\u0edc", "\u0eab\u0ea1": "\u0edd"}
)
INVISIBLES = "\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe00-\ufe0f\ufeff\ud800-\udfff"
INVISIBLE = re.compile(f"[{INVISIBLES}]")
TRUE_HYPHEN, ETHIOPIC_SPACE = "\u2010", "\u1361"
# Where `normalise` may change a text that NFKC would not.
IRREGULAR = re.compile(
    f"[{INVISIBLES}{TRUE_HYPHEN}{ETHIOPIC_SPACE}{''.join(pair[0] for pair in SPLIT_LETTERS.replacements)}]"
)
# Python sorts the marks on a letter in quadratic time. No language needs more than 30 (Unicode's Annex 15).
# The pattern takes other signs too, which no cut harms. Two Japanese marks count as letters, and sort alike.
PILE_OF_MARKS = re.compile(r"[^\0-\u02ff\w\s](?:[^\w\s]|[\uff9e\uff9f]){29}")
QUICKLY_SORTED = 200  # characters


def in_normal_form(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """Like `unicodedata.normalize`, in linear time: a pile of marks is put in order 30 at a time."""
    if len(text) <= QUICKLY_SORTED:
        return unicodedata.normalize(form, text)
    cuts = [0, *(pile.end() for pile in PILE_OF_MARKS.finditer(text)), len(text)]
    return "".join([unicodedata.normalize(form, text[start:end]) for start, end in pairwise(cuts)])


def normalise(text: str) -> str:
    """Give ligatures, wide letters, subscripts and accents typed apart one spelling."""
    if text.isascii() or (not IRREGULAR.search(text) and unicodedata.is_normalized("NFKC", text)):
        return text
    # NFKC would spell the trade mark sign as two letters of the word before it.
    text = in_normal_form("NFKC", INVISIBLE.sub("", text).replace("™", ""))
    return SPLIT_LETTERS.replace(text.replace(TRUE_HYPHEN, "-").replace(ETHIOPIC_SPACE, " "))


def join_words(words: list[str]) -> str:
    """Join with spaces, but not after a hyphen or within a script that has none."""
    text = words[0]
    for word in words[1:]:
        tight = text.endswith("-") or (UNSPACED_RUN.match(text[-1]) and UNSPACED_RUN.match(word))
        text += word if tight else f" {word}"
    return text
