"""From written forms to words, stop words and stems: the rest of the paper's step 1."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from struct import Struct

import numpy as np

from clustering.arrays import Flags, Ints, number_values, offsets, sparse_rows
from clustering.memo import PackedMemo
from clustering.text import cjk, languages
from clustering.text.languages import CODES, ENGLISH
from clustering.text.lexicon import FOREIGN_TAGS, english_tags, word_class
from clustering.text.stopwords import UNIVERSAL
from clustering.text.tokens import BOUNDARIES, word_key

# What a written form is like, one bit each.
CAPITALISED = 1
LOWER_CASE = 2
ENGLISH_WORD = 4
NEVER_A_TERM = 8
NUMBER_OR_LETTER = 16
DOMAIN = 32
CLASS_SHIFT = 6  # The bits above those hold the English word class.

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

    def word_classes(self, forms: Ints) -> Ints:
        """Return indexes into the lexicon's CLASSES."""
        return self.form_traits[forms] >> CLASS_SHIFT


PACKING = Struct("<5q")


def describe(forms: list[str]) -> Iterator[bytes]:
    """Pack each form's traits, the languages that it is a stop word of and that its letters suggest, and
    hashes of its word and its English stem. Equal 64-bit hashes stand for equal texts."""
    words = list(map(word_key, forms))
    tags = list(map(english_tags().get, words))
    stop_masks = list(map(languages.stop_word_masks().get, words, repeat(0)))
    stems = languages.stems(words, "en")
    for form, word, tag, stop_in, stem in zip(forms, words, tags, stop_masks, stems, strict=True):
        traits, letters = word_class(word, tag) << CLASS_SHIFT, 0
        traits |= CAPITALISED if form[0].isupper() else LOWER_CASE * form.islower()
        if len(word) > 2 and tag not in FOREIGN_TAGS:
            traits |= ENGLISH_WORD
        if word in UNIVERSAL:
            traits |= NEVER_A_TERM
        if len(word) == 1 or not (word.isascii() and word.isalpha()):
            traits |= unusual_traits(form, word)
            letters = languages.letter_mask(word)
            if not word[0].isalpha() or (len(word) == 1 and form.isupper()):  # An initial is no stop word.
                stop_in = 0
        yield PACKING.pack(traits, stop_in, letters, hash(word), hash(stem))


def unusual_traits(form: str, word: str) -> int:
    """Return the traits that no word of plain letters has."""
    if form in BOUNDARIES or cjk.ONLY_HIRAGANA.fullmatch(word):
        return NEVER_A_TERM
    lone_letter = len(word) == 1 and word.isalpha() and not cjk.RUN.match(word)
    if lone_letter or (word[0].isdigit() and NUMBER.fullmatch(word)):
        return NUMBER_OR_LETTER
    return DOMAIN if "." in word and DOMAIN_NAME.fullmatch(word) else 0


DESCRIPTIONS = PackedMemo(describe, "<i8")


def build_vocabulary(
    forms: list[str], tokens: Ints, token_document: Ints, documents: int, language: str
) -> tuple[Vocabulary, Ints]:
    """Return the vocabulary and each document's language. `tokens` need not use every form."""
    descriptions = DESCRIPTIONS.read(forms).reshape(len(forms), -1)
    traits, stop_in, letters, word_hash, english_stem = descriptions.T.copy()
    first_form, form_word = number_values(word_hash)
    if language:
        document_language: Ints = np.full(documents, CODES.index(language))
    else:
        document_language = identify_languages(tokens, token_document, documents, traits, stop_in, letters)

    token_word = form_word[tokens]
    word_language = usual_languages(token_word, token_document, document_language, len(first_form))
    uses = np.bincount(tokens, minlength=len(forms))
    word_uses = np.bincount(form_word, uses)
    mostly_lower_case = 2 * np.bincount(form_word, uses * (traits & LOWER_CASE > 0)) > word_uses
    word_traits, word_stop_in = traits[first_form], stop_in[first_form]
    is_stop = (word_stop_in >> word_language & 1 | word_traits & (NEVER_A_TERM | NUMBER_OR_LETTER)) > 0
    # Foreign function words also stray into English snippets. "Los Angeles" and "war" are none.
    is_stop |= (
        (word_language == ENGLISH)
        & (word_stop_in > 0)
        & (word_traits & ENGLISH_WORD == 0)
        & mostly_lower_case
    )

    # Leaving stop words unstemmed, and flipping their bits, keeps "on" apart from the stem of "ones".
    stems = np.where(is_stop, ~word_hash[first_form], english_stem[first_form])
    for index in set(document_language.tolist()) - {ENGLISH}:
        own = (word_language == index) & ~is_stop
        words = [word_key(forms[form]) for form in first_form[own].tolist()]
        stems[own] = list(map(hash, languages.stems(words, CODES[index])))
    _, word_term = number_values(stems)
    by_use = np.lexsort((-word_uses, word_term))
    term_word = by_use[offsets(np.bincount(word_term))[:-1]]
    form_term = word_term[form_word]
    form_term[: len(BOUNDARIES)] = -1
    vocabulary = Vocabulary(
        forms,
        traits,
        form_word,
        form_term,
        first_form[term_word],
        is_stop[term_word],
        word_language[term_word],
    )
    return vocabulary, document_language


def identify_languages(
    tokens: Ints, token_document: Ints, documents: int, traits: Ints, stop_in: Ints, letters: Ints
) -> Ints:
    voters = np.flatnonzero(stop_in | letters)
    # A capital often marks a name or an acronym, which says little: "Die Hard", "MIT".
    trust = np.where(traits[voters] & CAPITALISED, 0.4, 1).astype(np.float32)
    votes = (languages.share_votes(stop_in[voters]) + languages.share_votes(letters[voters])) * trust[:, None]
    voter_of = np.full(len(traits), -1, np.int32)
    voter_of[voters] = np.arange(len(voters))
    cast = voter_of[tokens]
    voting = cast >= 0
    counts = sparse_rows(
        np.ones(voting.sum(), np.float32), token_document[voting], cast[voting], (documents, len(voters))
    )
    english_words = np.bincount(token_document[(traits & ENGLISH_WORD > 0)[tokens]], minlength=documents)
    return languages.identify(counts, votes, english_words.astype(np.float32))


def usual_languages(token_word: Ints, token_document: Ints, document_language: Ints, words: int) -> Ints:
    """Give each word the language it most occurs in, so that a name has one stem in a mixed list."""
    sizes = np.bincount(document_language)
    present = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    if len(present) == 1:
        return np.full(words, present[0])
    place = np.zeros(len(sizes), np.int64)
    place[present] = np.arange(len(present))
    cells = place[document_language][token_document] + token_word.astype(np.int64) * len(present)
    usual: Ints = present[
        np.bincount(cells, minlength=words * len(present)).reshape(words, -1).argmax(axis=1)
    ]
    return usual
