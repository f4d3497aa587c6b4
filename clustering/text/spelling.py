"""The spellings by which words are compared."""

import re
from collections.abc import Collection
from itertools import accumulate

from clustering.memo import remembered
from clustering.text.scripts import TSHEG, Replacer, in_normal_form, normalise

# Marks that writers add or leave out at will: Hebrew and Arabic vowels, Arabic's stretching, Russian stress.
VOWEL_MARKS = (
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed"
)
# Both look behind only once they have a mark: `re` skips quickly to the character that a pattern begins with.
OPTIONAL_MARKS = re.compile(f"[{VOWEL_MARKS}\u0300\u0301](?:(?<![\u0300\u0301])|(?<=[а-яіїє].))")
ACCENTS = re.compile("[\u0300-\u036f](?<=[a-zα-ω].)[\u0300-\u036f]*")
# Letters that Unicode does not take apart, and those that Arabic and Persian keyboards type differently.
PLAIN_LETTERS = Replacer(
    dict(zip("łøđðħıŧёґأإآٱىیکۀة", "loddhitегااااييكهه", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th", "\u200c": "", "\u200d": "", "״": "", '"': ""}
)
UMLAUTS = Replacer({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def word_key(form: str) -> str:
    """Return a form's word: in lower case, with no optional marks, possessive or quoted case ending."""
    return form.lower() if form.isascii() and form.isalpha() else unusual_word_key(form)


@remembered
def unusual_word_key(form: str) -> str:
    word = lower_case(form).rstrip(f"-.{TSHEG}") or form
    if len(word) > 1 and word.endswith("+") and not word.endswith("++"):  # the charge of "Ca2+"
        word = word[:-1]
    stem, apostrophe, ending = word.partition("'")
    is_ending = apostrophe and ending != "t" and (len(stem) > 1 or ending in {"s", "m", "ve"})
    # In Ukrainian and Hebrew the apostrophe is a letter.
    return stem if is_ending and stem and stem[-1] < "\u0370" else word


def lower_case(text: str) -> str:
    """Drop the differences that never count: letter case, ligatures, kinds of apostrophe, optional marks."""
    if text.isascii():
        return text.lower()
    return OPTIONAL_MARKS.sub(
        "", normalise(text).replace("İ", "i").lower().replace("’", "'").replace("ʼ", "'")
    )


def fold(word: str) -> str:
    """Return a word as it is typed without its special letters: "lodz" for "łódź"."""
    if word.isascii():
        return word
    folded = word.casefold()
    bare, accents = ACCENTS.subn("", in_normal_form("NFD", folded))
    # Composing is slow, and `folded` mostly needs none.
    return PLAIN_LETTERS.replace(in_normal_form("NFC", bare if accents else folded)) or word


def plain_spellings(word: str) -> list[str]:
    """Return `fold(word)`, and after it any other usual spelling: "duesseldorf" for "düsseldorf"."""
    if word.isascii():
        return [word]
    plain, spelt_out = fold(word), UMLAUTS.replace(word)
    return [plain] if spelt_out == word else list(dict.fromkeys([plain, fold(spelt_out)]))


def runs_with(letters: Collection[str], text: str, plain: list[str]) -> Collection[int]:
    """Return the places in `text.split(" ")` of the runs that may hold one of `letters`.

    `plain` is the text in its plain spellings, which are quicker to search whole than run by run.
    """
    places: set[int] = set()
    spaces = text.count(" ")
    for spelling in plain:
        if spelling.count(" ") != spaces:  # A no-break space, say, has become a plain one.
            return range(spaces + 1)
        for each in filter(spelling.__contains__, letters):
            places.update(accumulate([before.count(" ") for before in spelling.split(each)[:-1]]))
    return places
