"""The languages, how each snippet's is identified, and their stemmers.

As in the paper, stop words point to a language. Its special letters do too.
"""

import re
import threading
from collections import defaultdict
from functools import cache, reduce
from operator import and_
from typing import Any, NamedTuple

import numpy as np
import Stemmer

from clustering.arrays import Floats, Ints, Sparse
from clustering.memo import Memo
from clustering.text import cjk
from clustering.text.stopwords import stop_words


class Language(NamedTuple):
    stemmer: str | None
    letters: str
    """The letters beyond ASCII, as the inside of a character class."""


# The order breaks ties, so the more widely written come first.
LANGUAGES = {
    "en": Language("porter", ""),
    "es": Language("spanish", "áéíñóúü"),
    "de": Language("german", "äöüß"),
    "fr": Language("french", "àâçèéêëîïôùûœ"),
    "pt": Language("portuguese", "àáâãçéêíóôõú"),
    "it": Language("italian", "àèéìòù"),
    "pl": Language("polish", "ąćęłńóśźż"),
    "tr": Language("turkish", "âçğıöşü"),
    "nl": Language("dutch", "éëï"),
    "ru": Language("russian", "а-яё"),
    "zh": Language(None, cjk.HAN),
    "ja": Language(None, cjk.HAN + cjk.HIRAGANA + cjk.KATAKANA),
    "ar": Language("arabic", "\u0621-\u0652"),
    "fa": Language("persian", "\u0621-\u0652پچژکگی\u200c"),
    "hi": Language("hindi", "\u0900-\u097f"),
    "ne": Language("nepali", "\u0900-\u097f"),
    "id": Language("indonesian", ""),
    "cs": Language("czech", "áčďéěíňóřšťúůýž"),
    "sv": Language("swedish", "åäöé"),
    "da": Language("danish", "åæøé"),
    "no": Language("norwegian", "åæøé"),
    "fi": Language("finnish", "äö"),
    "hu": Language("hungarian", "áéíóöőúüű"),
    "ro": Language("romanian", "ăâîșțşţ"),
    "el": Language("greek", "ά-ώΐ"),
    "ca": Language("catalan", "àçèéíïòóúü"),
    "sr": Language("serbian", "čćđšžа-ик-шђјљњћџ"),
    "lt": Language("lithuanian", "ąčęėįšųūž"),
    "et": Language("estonian", "äöõüšž"),
    "eu": Language("basque", "ñ"),
    "ga": Language("irish", "áéíóú"),
    "eo": Language("esperanto", "ĉĝĥĵŝŭ"),
    "hy": Language("armenian", "\u0561-\u0587"),
    "ta": Language("tamil", "\u0b80-\u0bff"),
    "st": Language("sesotho", ""),
    # These have stop words but no stemmer. Knowing them keeps a neighbour's stemmer away.
    "uk": Language(None, "а-щьюяєіїґ"),
    "bg": Language(None, "а-ъьюя"),
    "ko": Language(None, "\uac00-\ud7a3"),
    "he": Language(None, "\u05d0-\u05ea"),
    "yi": Language("yiddish", "\u05b0-\u05f2"),
}
CODES = list(LANGUAGES)
ENGLISH = CODES.index("en")
ALPHABETS = [re.compile(f"[\\x00-\\x7f{language.letters}]") for language in LANGUAGES.values()]
LETTER_MASKS = Memo[str, int](
    lambda letter: sum(1 << bit for bit, alphabet in enumerate(ALPHABETS) if alphabet.match(letter))
)

# Votes, where a stop word or letter that only one language has gives 1.
ENGLISH_WORD_VOTE = 0.25
MAIN_LANGUAGE_LEAD = 0.9

FLEETING_E = re.compile(r"(?<=\w\w[^aeiouyąęó])i?e(?=[kc]$)")


@cache
def stop_word_masks() -> dict[str, int]:
    """Map each stop word to its languages, one bit for each of CODES."""
    masks: dict[str, int] = defaultdict(int)
    for bit, code in enumerate(CODES):
        for word in stop_words(code):
            masks[word] |= 1 << bit
    return dict(masks)


def letter_mask(word: str) -> int:
    """Return the languages whose special letters spell the word; none for an ASCII word."""
    return 0 if word.isascii() else reduce(and_, map(LETTER_MASKS.__getitem__, word))


def share_votes(masks: Ints) -> Floats:
    """Return shape (masks, languages). A sign that many languages share says less for each."""
    bits = np.unpackbits(masks.astype("<u8").view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")
    weights = 1 / np.sqrt(np.maximum(np.bitwise_count(masks), 1), dtype=np.float32)
    votes: Floats = bits[:, : len(CODES)] * weights[:, None]
    return votes


def identify(counts: Sparse, votes: Floats, english_words: Floats) -> Ints:
    """Return each document's index in CODES.

    `counts` is (documents, forms) and `votes` is (forms, languages). A snippet often has too few
    words to tell by, so the list's main language leads, and another must earn its place.
    """
    scores = counts @ votes
    scores[:, ENGLISH] += ENGLISH_WORD_VOTE * english_words
    shares = scores / np.maximum(scores.max(axis=1, keepdims=True), 1)
    scores[:, shares.sum(axis=0).argmax()] += MAIN_LANGUAGE_LEAD
    languages: Ints = scores.argmax(axis=1)
    return languages


class Stemmers(threading.local):
    """A Snowball stemmer must not be shared between threads."""

    def __init__(self) -> None:
        self.by_name = Memo[str, Any](lambda name: Stemmer.Stemmer(name, 0))


STEMMERS = Stemmers()


def stems(words: list[str], code: str) -> list[str]:
    if (name := LANGUAGES[code].stemmer) is None:
        return words
    found = STEMMERS.by_name[name].stemWords(words)
    if code == "pl":  # Snowball leaves "zamek" apart from "zamku".
        found = [FLEETING_E.sub("", stem) for stem in found]
    # Short words are mostly acronyms, and one with signs is a name: "OS" is no plural, nor is "Node.js".
    return [
        stem if stem and len(word) > 2 and "." not in word else word
        for word, stem in zip(words, found, strict=True)
    ]
