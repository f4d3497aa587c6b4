"""From written forms to words, stop words and stems: the rest of the paper's step 1."""

import re
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clustering.arrays import Flags, Floats, Ints, number_values, sparse_rows
from clustering.memo import PackedMemo, fingerprints
from clustering.text import identification
from clustering.text.identification import (
    MASK_BYTES,
    as_rows,
    has_language,
    letter_mask,
    share_votes,
    stop_word_masks,
)
from clustering.text.languages import ENGLISH, LANGUAGE_CODES
from clustering.text.lexicon import FOREIGN_TAGS, english_tags, word_class
from clustering.text.morphology.stemming import NEED_DICTIONARY, is_inflected_stop_word, stems
from clustering.text.scripts import ONLY_HIRAGANA, SYLLABLE
from clustering.text.spelling import fold, word_key
from clustering.text.stopwords import LINKING_WORDS, UNIVERSAL
from clustering.text.tokens import BOUNDARIES

# What a written form is like, one bit each.
CAPITALISED = 1
LOWER_CASE = 2
ENGLISH_WORD = 4
NEVER_A_TERM = 8
NUMBER_OR_LETTER = 16
DOMAIN = 32
STRANGE_WORD = 64  # in small letters, and not English
STOP_WORD_SOMEWHERE = 128
SIGN_OF_LANGUAGE = 256  # a stop word, or a word with special letters
LINKING_WORD = 512
MODIFIER = 1024  # an English adjective or participle
COMPOUND_TAIL = 2048  # in these documents it ends compounds, as in "drug-resistant"
ENDS_IN_HYPHEN = 4096
CLASS_SHIFT = 13  # The bits above those hold the English word class.

MODIFIER_TAGS = frozenset(["JJ", "VBN", "VBD", "IN"])  # "like" counts as a preposition
[BASED] = fingerprints(["based"])
NUMBER = re.compile(r"[\d.,-]+(?:st|nd|rd|th)?")
DOMAIN_NAME = re.compile(r"www\..+|.{2,}\.(?:com|org|net|edu|gov|info|biz|html?|php|pdf|(?!js)[a-z]{2})")


@dataclass(frozen=True)
class Vocabulary:
    """A form is a spelling ("Cars"), a word ignores case ("cars"), a term ignores inflection ("car")."""

    forms: list[str]
    form_traits: Ints
    form_word: Ints
    form_term: Ints
    """-1 for the boundaries."""
    term_form: Ints
    """A spelling of each term's most frequent word."""
    term_is_stop: Flags
    term_language: Ints

    def word(self, form: int) -> str:
        return word_key(self.forms[form])

    def written(self, forms: Ints) -> list[str]:
        return list(map(self.forms.__getitem__, forms.tolist()))

    def words(self, forms: Ints) -> list[str]:
        return [word_key(self.forms[form]) for form in forms.tolist()]

    def word_classes(self, forms: Ints) -> Ints:
        """Return indexes into the lexicon's CLASSES."""
        return self.form_traits[forms] >> CLASS_SHIFT


# What is remembered of a form from one list to the next. Fingerprints stand for the three texts.
DESCRIPTION = np.dtype(
    [
        ("traits", "<i8"),
        ("word", "<i8"),
        ("folded", "<i8"),
        ("english_stem", "<i8"),
        ("signs", "u1", (2, MASK_BYTES)),  # the languages that have it as a stop word, and its letters
    ]
)


def describe(forms: list[str]) -> list[bytes]:
    """Pack each form's DESCRIPTION."""
    words = [word_key(form) for form in forms]
    folded = [fold(word) for word in words]
    described = np.zeros(len(forms), DESCRIPTION)
    texts = fingerprints(words + folded + stems(folded, "en"))
    described["word"], described["folded"], described["english_stem"] = texts.reshape(3, -1)

    # Looked up one after another, the words wait for memory together.
    tags = list(map(english_tags().get, words))
    stop_masks = list(map(stop_word_masks().get, words, repeat(0)))
    form_traits: list[int] = []
    signs: dict[int, tuple[int, int]] = {}
    for form, word, tag, stop_in in zip(forms, words, tags, stop_masks, strict=True):
        traits, letters = word_class(word, tag) << CLASS_SHIFT, 0
        traits |= CAPITALISED if form[0].isupper() else LOWER_CASE * form.islower()
        if len(word) > 2 and tag not in FOREIGN_TAGS:
            traits |= ENGLISH_WORD
        elif len(word) > 2 and form.islower() and form.isalpha():
            traits |= STRANGE_WORD
        if word in UNIVERSAL:
            traits |= NEVER_A_TERM
        elif word in LINKING_WORDS:
            traits |= LINKING_WORD
        elif tag in MODIFIER_TAGS or (tag is None and word.endswith("ed")):
            traits |= MODIFIER
        if form[-1] == "-":
            traits |= ENDS_IN_HYPHEN
        if len(word) == 1 or not (word.isascii() and word.isalpha()):
            traits |= unusual_traits(form, word)
            letters = letter_mask(word)
            if not word[0].isalpha() or (len(word) == 1 and form.isupper()):  # An initial is no stop word.
                stop_in = 0
        if stop_in or letters:
            traits |= SIGN_OF_LANGUAGE | (STOP_WORD_SOMEWHERE if stop_in else 0)
            signs[len(form_traits)] = stop_in, letters
        form_traits.append(traits)
    described["traits"] = form_traits
    described["signs"][list(signs)] = as_rows(chain.from_iterable(signs.values())).reshape(-1, 2, MASK_BYTES)
    return [described.tobytes()]


def unusual_traits(form: str, word: str) -> int:
    """Return the traits that no word of plain letters has."""
    if form in BOUNDARIES or ONLY_HIRAGANA.fullmatch(word):
        return NEVER_A_TERM
    lone_letter = len(word) == 1 and word.isalpha() and not SYLLABLE.match(word)
    if lone_letter or (word[0].isdigit() and NUMBER.fullmatch(word)):
        return NUMBER_OR_LETTER
    return DOMAIN if "." in word and DOMAIN_NAME.fullmatch(word) else 0


DESCRIPTIONS = PackedMemo(describe, DESCRIPTION)


def build_vocabulary(
    forms: list[str],
    described: NDArray[Any],
    tokens: Ints,
    token_document: Ints,
    documents: int,
    language: str,
) -> tuple[Vocabulary, Ints]:
    """Return the vocabulary and each document's language. `tokens` need not use every form."""
    traits = described["traits"].copy()
    first_form, form_word = number_values(described["word"])
    words = described.take(first_form)
    if language:
        document_language: Ints = np.full(documents, LANGUAGE_CODES.index(language))
    else:
        document_language = identify_languages(described, tokens, token_document, documents)

    word_language = usual_languages(form_word, tokens, token_document, document_language)
    in_english = word_language == ENGLISH
    uses = np.bincount(tokens, minlength=len(forms))
    word_uses = np.bincount(form_word, uses)
    mostly_lower_case = 2 * np.bincount(form_word, uses * (traits & LOWER_CASE > 0)) > word_uses
    word_traits = traits.take(first_form)
    is_stop = has_language(words["signs"][:, 0], word_language)
    is_stop |= word_traits & (NEVER_A_TERM | NUMBER_OR_LETTER) > 0
    # Foreign function words also stray into English snippets. "Los Angeles" and "war" are none.
    foreign_stop_word = word_traits & (STOP_WORD_SOMEWHERE | ENGLISH_WORD) == STOP_WORD_SOMEWHERE
    is_stop |= in_english & foreign_stop_word & mostly_lower_case

    # "Based" links two words with or without a hyphen. The "Associated" of "Associated Press" does not.
    after_hyphen = form_word.take(tokens[1:][(traits & ENDS_IN_HYPHEN > 0).take(tokens[:-1])])
    hyphenated = 2 * np.bincount(after_hyphen, minlength=len(words)) > word_uses
    links = (word_traits & LINKING_WORD > 0) & (hyphenated | mostly_lower_case)
    links |= words["word"] == BASED
    is_tail = links | (word_traits & MODIFIER > 0) & hyphenated & in_english
    traits[is_tail.take(form_word)] |= COMPOUND_TAIL
    is_stop |= links

    word_stem = words["english_stem"]
    for index in set(document_language.tolist()) - {ENGLISH}:
        own, code = ((word_language == index) & ~is_stop).nonzero()[0], LANGUAGE_CODES[index]
        if code in NEED_DICTIONARY and index not in identification.well_used(document_language):
            continue
        spelt = [word_key(forms[form]) for form in first_form[own].tolist()]
        word_stem[own] = fingerprints(stems(spelt, code))
        is_stop[own] = [is_inflected_stop_word(word, code) for word in spelt]
    # Leaving stop words unstemmed, and flipping their bits, keeps "on" apart from the stem of "ones".
    _, word_term = number_values(np.where(is_stop, ~words["word"], word_stem))
    term_word = most_used(word_uses, word_term)
    form_term = word_term.take(form_word)
    form_term[: len(BOUNDARIES)] = -1
    vocabulary = Vocabulary(
        forms,
        traits,
        form_word,
        form_term,
        first_form.take(term_word),
        is_stop.take(term_word),
        word_language.take(term_word),
    )
    return vocabulary, document_language


def most_used(word_uses: Ints | Floats, word_term: Ints) -> Ints:
    """Return each term's word with the most uses, and of several the first."""
    count = len(word_term)
    # One number orders the words by both, and its remainder is the word.
    least = np.full(word_term.max() + 1, count)
    np.minimum.at(least, word_term, np.arange(count) - count * word_uses.astype(np.int64))
    return least % count


def identify_languages(described: NDArray[Any], tokens: Ints, token_document: Ints, documents: int) -> Ints:
    traits = described["traits"].astype(np.int32)
    voters = (traits & SIGN_OF_LANGUAGE > 0).nonzero()[0]
    signs = described.take(voters)["signs"]
    votes = share_votes(signs[:, 0])
    votes += share_votes(signs[:, 1])
    # A capital often marks a name or an acronym, which says little: "Die Hard", "MIT".
    votes[traits.take(voters) & CAPITALISED > 0] *= 0.4
    voter_of = np.empty(len(traits), np.int32)
    voter_of[voters] = np.arange(len(voters))
    token_traits = traits.take(tokens)
    voting, english, strange = (
        (token_traits & trait > 0).nonzero()[0] for trait in (SIGN_OF_LANGUAGE, ENGLISH_WORD, STRANGE_WORD)
    )
    counts = sparse_rows(
        np.ones(len(voting), np.float32),
        token_document.take(voting),
        voter_of.take(tokens.take(voting)),
        (documents, len(voters)),
    )
    english_words, strange_words = (
        np.bincount(token_document.take(places), minlength=documents) for places in (english, strange)
    )
    return identification.identify(counts, votes, english_words, strange_words)


def usual_languages(form_word: Ints, tokens: Ints, token_document: Ints, document_language: Ints) -> Ints:
    """Give each word the language it most occurs in, so that a name has one stem in a mixed list."""
    words, sizes = form_word.max() + 1, np.bincount(document_language)
    present = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    if len(present) == 1:
        return np.full(words, present[0])
    place = np.zeros(len(sizes), np.int64)
    place[present] = np.arange(len(present))
    cells = place[document_language].take(token_document) + (form_word * np.int64(len(present))).take(tokens)
    usual: Ints = present[
        np.bincount(cells, minlength=words * len(present)).reshape(words, -1).argmax(axis=1)
    ]
    return usual
