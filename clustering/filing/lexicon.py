"""Read new documents in the terms of a fitted list.

`preprocess` lets a whole list decide on languages, stop words and stems. Here the fitted list has decided,
so a document is read in the same way whatever comes with it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Ints, number
from clustering.model import Document
from clustering.text.corpus import Corpus, field_numbers
from clustering.text.languages import LANGUAGES
from clustering.text.morphology.clitics import PREFIXES
from clustering.text.morphology.stemming import is_inflected_stop_word, stems
from clustering.text.spelling import fold, word_key
from clustering.text.stopwords import stop_words
from clustering.text.synonyms import find_sequence
from clustering.text.tokens import BATCH_CHARACTERS, BOUNDARIES, tokenize
from clustering.text.vocabulary import DESCRIPTIONS, NEVER_A_TERM, NUMBER_OR_LETTER

IGNORED, UNKNOWN = -1, -2
LONGEST_TEXT = 20_000  # characters
BATCH = 2_000  # documents


class Reading(NamedTuple):
    """The first five have an entry for each document and each term in it, by document and then term."""

    document: Ints
    term: Ints
    """Numbers beyond the lexicon's terms stand for `unknown`."""
    frequency: Ints
    in_title: Flags
    form: Ints
    """How the document first spells the term."""
    size: int
    spellings: list[str]
    form_term: Ints
    """For each form, its word in small letters, and its term."""
    unknown: list[str]
    """The forms that have no term in the lexicon."""


@dataclass(frozen=True)
class Lexicon:
    terms: list[str]
    """A spelling of each term."""
    words: dict[str, int]
    """The term of each word that the fitted list had, or IGNORED."""
    languages: list[str]
    """Those whose stop words and stems apply to any other word, the most frequent first."""

    @cached_property
    def stem_terms(self) -> dict[str, dict[str, int]]:
        """For each language, the term of each stem. Of two terms, the later in `words` has it."""
        # The query's words and the user's stop words count in any inflection, but "willing" is not "will".
        stop = self.stop_words_among([word for word, term in self.words.items() if term == IGNORED])
        words = [word for word in self.words if word not in stop]
        return {
            code: {stem: self.words[word] for word, stem in stems_of(words, code).items()}
            for code in self.languages
        }

    def stop_words_among(self, words: list[str]) -> set[str]:
        found: set[str] = set()
        for code in self.languages:
            found |= stop_words(code).intersection(words)
            found |= {word for word in spelled_in(words, code) if is_inflected_stop_word(word, code)}
        return found

    def find(self, words: list[str]) -> dict[str, int]:
        """Return the terms of words that the fitted list did not have, where they have one or are IGNORED."""
        found = dict.fromkeys(self.stop_words_among(words), IGNORED)
        for code, terms in self.stem_terms.items():
            left = stems_of([word for word in words if word not in found], code)
            found |= {word: terms[stem] for word, stem in left.items() if stem in terms}
        return found

    def read(self, documents: Sequence[Document]) -> Reading:
        """Read one of `batches`."""
        texts = [text[:LONGEST_TEXT] for each in documents for text in (each.title, each.snippet)]
        # Given a language, the cutting of Chinese characters does not depend on the other texts.
        forms, tokens = tokenize(texts, next((c for c in self.languages if c in ("ja", "zh")), "zh"))
        words = [word_key(form) for form in forms]
        form_term = np.array([self.words.get(word, UNKNOWN) for word in words])
        form_term[: len(BOUNDARIES)] = IGNORED
        new = np.flatnonzero(form_term == UNKNOWN)
        traits = DESCRIPTIONS.read([forms[form] for form in new.tolist()])["traits"]
        found = self.find([words[form] for form in new.tolist()])
        form_term[new] = [found.get(words[form], UNKNOWN) for form in new.tolist()]
        form_term[new[traits & (NEVER_A_TERM | NUMBER_OR_LETTER) > 0]] = IGNORED
        # In the alphabet's order, so that a document's sums are taken in one order in any company.
        unknown = sorted(np.flatnonzero(form_term == UNKNOWN).tolist(), key=forms.__getitem__)
        form_term[unknown] = len(self.terms) + np.arange(len(unknown))

        terms = self.with_phrases(form_term[tokens], tokens, words)
        used = np.flatnonzero(terms != IGNORED)
        field, width = field_numbers(tokens)[used].astype(np.int64), len(self.terms) + len(unknown) + 1
        keys = (field >> 1) * width + terms[used]
        keys, first, frequency = np.unique(keys, return_index=True, return_counts=True)
        return Reading(
            keys // width,
            keys % width,
            frequency,
            field[first] & 1 == 0,
            tokens[used[first]],
            len(documents),
            words,
            form_term,
            [forms[form] for form in unknown],
        )

    @cached_property
    def phrases(self) -> list[tuple[list[str], int]]:
        """The synonyms of several words, each with its term. The longest come last."""
        return sorted(
            ((word.split(), term) for word, term in self.words.items() if " " in word),
            key=lambda phrase: len(phrase[0]),
        )

    def with_phrases(self, terms: Ints, tokens: Ints, words: list[str]) -> Ints:
        """Give a phrase's first token the phrase's term, and its others none."""
        if not self.phrases:
            return terms
        different, form_word = number(words)
        numbers, token_word = {word: at for at, word in enumerate(different)}, form_word[tokens]
        for phrase, term in self.phrases:
            if numbers.keys() >= set(phrase):
                starts = find_sequence(token_word, tuple(numbers[word] for word in phrase))
                terms[starts[:, None] + np.arange(len(phrase))] = IGNORED
                terms[starts] = term
        return terms


def spelled_in(words: list[str], code: str) -> list[str]:
    return list(filter(re.compile(f"[\\x00-\\x7f{LANGUAGES[code].letters}]+").fullmatch, words))


def stems_of(words: list[str], code: str) -> dict[str, str]:
    """Stem the words that may be in this language."""
    if code == "en":  # As in a corpus, whose English words lose their accents.
        return dict(zip(words, stems(list(map(fold, words)), code), strict=True))
    words = spelled_in(words, code)
    if code in PREFIXES:  # There the words of a list would bear on each other's stems.
        return {word: stems([word], code)[0] for word in words if not word.isascii()}
    return dict(zip(words, stems(words, code), strict=True))


def learn_lexicon(corpus: Corpus, terms: Ints, names: list[str]) -> Lexicon:
    """Keep the words of these terms, and those that the corpus ignores."""
    vocabulary = corpus.vocabulary
    numbers = np.where(corpus.is_topical, UNKNOWN, IGNORED)
    numbers[terms] = np.arange(len(terms))
    form_term = numbers[vocabulary.form_term]
    # Numbers are ignored anyway, and may be somebody's telephone or account.
    kept = (form_term != UNKNOWN) & (vocabulary.form_traits & (NEVER_A_TERM | NUMBER_OR_LETTER) == 0)
    # Sorted, so that nothing is kept of the order in which the texts had them.
    words = sorted((vocabulary.word(form), int(form_term[form])) for form in np.flatnonzero(kept).tolist())
    sizes = np.bincount(corpus.document_language, minlength=len(LANGUAGES))
    well_used = {*corpus.dictionary_languages, int(sizes.argmax())}
    codes = {code for index, code in enumerate(LANGUAGES) if index in well_used} | {"en"}
    languages = [code for code in corpus.languages if code in codes]
    return Lexicon(names, dict(words), languages)


def batches(documents: Sequence[Document]) -> Iterator[slice]:
    """Part a list so that memory stays small, and `tokenize` never abridges."""
    start = characters = 0
    for end, each in enumerate(documents, 1):
        characters += min(len(each.title) + len(each.snippet), 2 * LONGEST_TEXT)
        if end - start == BATCH or characters > BATCH_CHARACTERS // 2 or end == len(documents):
            yield slice(start, end)
            start, characters = end, 0
