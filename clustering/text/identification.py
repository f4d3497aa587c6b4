"""Which language each document is in. As in the paper, stop words point to one. Special letters do too."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from operator import and_

import numpy as np

from clustering.arrays import Flags, Floats, Ints, Sparse
from clustering.memo import Memo
from clustering.text.languages import ENGLISH, LANGUAGE_CODES, LANGUAGES, UNKNOWN
from clustering.text.stopwords import stop_words

# A set of languages is a mask with a bit for each of LANGUAGE_CODES. In an array it is a row of bytes.
MASK_BYTES = 8 * (len(LANGUAGE_CODES) // 64 + 1)

# Votes, where a stop word or letter that only one language has gives 1.
ENGLISH_WORD_VOTE = 0.25
MAIN_LANGUAGE_LEAD = 0.9
# Close relatives share most stop words, so a narrow win over the list's main language is chance.
MAIN_LANGUAGE_GAIN = 1.3
# A text is not English if it has this many unknown words in small letters, and so many for each English one.
MIN_STRANGE_WORDS, STRANGE_WORD_RATIO = 4, 2

MANY_DOCUMENTS, LARGE_SHARE = 20, 0.05


@cache
def stop_word_masks() -> dict[str, int]:
    masks: dict[str, int] = defaultdict(int)
    for bit, code in enumerate(LANGUAGES):
        for word in stop_words(code):
            masks[word] |= 1 << bit
    return dict(masks)


@cache
def alphabets() -> tuple[list[int], list[int]]:
    """Return the code points at which an alphabet begins or ends, and the languages from each to the next."""
    ranges = [
        (ord(first), ord(last or first) + 1, 1 << bit)
        for bit, language in enumerate(LANGUAGES.values())
        for first, last in re.findall("(.)(?:-(.))?", f"\x00-\x7f{language.letters}")
    ]
    edges = sorted({edge for start, stop, _ in ranges for edge in (start, stop)})
    masks = [0] * len(edges)
    for start, stop, language_bit in ranges:
        for stretch in range(bisect_left(edges, start), bisect_left(edges, stop)):
            masks[stretch] |= language_bit
    return edges, masks


def languages_with(letter: str) -> int:
    edges, masks = alphabets()
    return masks[bisect_right(edges, ord(letter)) - 1]


LETTER_MASKS = Memo(languages_with)


def letter_mask(word: str) -> int:
    """Return the languages whose special letters spell the word; none for an ASCII word."""
    if word.isascii() or not word[0].isalpha():
        return 0
    known = reduce(and_, map(LETTER_MASKS.__getitem__, word))
    return known or (1 << UNKNOWN if len(word) > 1 else 0)


def as_rows(masks: Iterable[int]) -> Ints:
    packed = b"".join([mask.to_bytes(MASK_BYTES, "little") for mask in masks])
    return np.frombuffer(packed, np.uint8).reshape(-1, MASK_BYTES)


def has_language(masks: Ints, languages: Ints) -> Flags:
    """Return whether each row of `masks` holds the language beside it."""
    held: Flags = masks[np.arange(len(masks)), languages >> 3] >> (languages & 7) & 1 > 0
    return held


def share_votes(masks: Ints) -> Floats:
    """Return shape (masks, languages). A sign that many languages share says less for each."""
    bits = np.unpackbits(masks.astype(np.uint8), axis=1, count=len(LANGUAGE_CODES), bitorder="little")
    votes = bits.astype(np.float32)
    votes /= np.sqrt(np.maximum(votes @ np.ones(len(LANGUAGE_CODES), np.float32), 1))[:, None]
    return votes


def well_used(document_language: Ints) -> list[int]:
    """Return the languages that are worth loading a dictionary for. A stray result's is not."""
    sizes = np.bincount(document_language)
    least = min(MANY_DOCUMENTS, LARGE_SHARE * len(document_language))
    return [int(index) for index in np.flatnonzero(sizes >= least) if index not in (ENGLISH, UNKNOWN)]


def identify(counts: Sparse, votes: Floats, english_words: Ints, strange_words: Ints) -> Ints:
    """Return each document's index in LANGUAGE_CODES.

    `counts` is (documents, forms) and `votes` is (forms, languages). The last two count each document's
    words that the English lexicon has, and those in small letters that it lacks. A snippet often has too
    few words to tell by, so the list's main language leads, and another must earn its place.
    """
    scores = counts @ votes
    scores[:, ENGLISH] += ENGLISH_WORD_VOTE * english_words
    not_english = strange_words >= np.maximum(STRANGE_WORD_RATIO * english_words, MIN_STRANGE_WORDS)
    if strange_words.sum() >= max(STRANGE_WORD_RATIO * english_words.sum(), MIN_STRANGE_WORDS):
        not_english |= strange_words >= english_words
    scores[not_english, ENGLISH] = 0

    shares = scores / np.maximum(scores.max(axis=1, keepdims=True), 1)
    main = shares.sum(axis=0).argmax()
    gain = 1 if main == ENGLISH else MAIN_LANGUAGE_GAIN
    scores[:, main] = gain * scores[:, main] + MAIN_LANGUAGE_LEAD
    scores[not_english, ENGLISH] = 0
    scores[not_english, UNKNOWN] += MAIN_LANGUAGE_LEAD / 2
    languages: Ints = scores.argmax(axis=1)
    return languages
