"""How much a phrase reads like a heading, judged by its words' classes and by how the texts use it."""

import re
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Floats, Ints, flag, shifted, sizes_of
from clustering.memo import Memo
from clustering.semantic.boilerplate import site_names
from clustering.semantic.headlines import Headlines
from clustering.semantic.wordlists import (
    ARTICLES,
    EMPTY,
    JOINERS,
    NOUN_MARKERS,
    OWN_JOINERS,
    VAGUE,
    VERB_MARKERS,
)
from clustering.text.corpus import Corpus
from clustering.text.languages import ENGLISH, LANGUAGE_CODES
from clustering.text.lexicon import CLASSES
from clustering.text.morphology import korean, slavic
from clustering.text.morphology.measures import is_measure
from clustering.text.morphology.word_classes import WordClass, class_by_ending, lemma_of, word_class
from clustering.text.scripts import SYLLABLE
from clustering.text.spelling import word_key
from clustering.text.tokens import ELLIPSIS_ID
from clustering.text.vocabulary import CAPITALISED, COMPOUND_TAIL, DOMAIN, LOWER_CASE, NUMBER_OR_LETTER

# How well a word class serves (alone, before the last word, as the last word). Many verbs are nouns too.
CLASS_FIT = {
    "NN": (1, 1, 1),
    "NNS": (1, 0.8, 1),
    "NNP": (1, 1, 1),
    "NNPS": (1, 1, 1),
    "VBG": (0.6, 0.7, 0.6),
    "JJ": (0.2, 1, 0.2),
    "VBN": (0.1, 0.6, 0.1),
    "VB": (0.3, 0.4, 0.6),
    "other": (0.1, 0.2, 0.15),
}
VAGUE_FIT = 0.25
STOCK_PASSAGE_FIT = 0.15
CUTS_QUERY_FIT = 0.4
RUN_ON_FIT = 0.6
LED_INTO_FIT = 0.8
MID_SENTENCE_FIT = 0.8
SITE_NAME_FIT = 0.6
AFTER_NUMBER_FIT = 0.4
CLAUSE_FIT, LONE_VERB_FIT = 1.0, 0.15

NAME_NUMBER = re.compile(r"\d{1,4}|[B-HJ-Z]")
TURKISH_CASE = re.compile("...(?:[dt][ae]n?|[ıiuü]n|[ıiuü]n[ıiuüae]|[ıiuü]z[ıiuüae]?|y[ae]|l[ae]r[ae])$")
DECLINING = [LANGUAGE_CODES.index(code) for code in slavic.LANGUAGES]
ADJECTIVE_AFTER_NOUN = frozenset("ar ca es fr gl it pl pt ro".split())
# The share of a word's uses in which its neighbours must show its class.
MIN_CUE_SHARE = 0.25


class Fit(NamedTuple):
    """How well a word serves in each place of a label, and how much it says."""

    alone: float
    first: float
    inner: float
    last: float
    substance: float


UNKNOWN_WORD = Fit(1, 1, 1, 1, 1)
QUERY_WORD = Fit(0, 1, 1, 1, 0)
JOINER = Fit(0, 0, 0.85, 0, 0)
LINK = Fit(0, 0, 1, 0, 0)
PARTICLE = Fit(0, 0, 1, 0.9, 0)
BEFORE_PARTICLE = Fit(0, 1, 1, 0, 1)
NUMBER_IN_NAME = Fit(0, 0, 0.7, 0.9, 0)
DOMAIN_NAME = Fit(0.1, 0.1, 0.1, 0.1, 0)
EMPTY_WORD = Fit(0.1, 0.3, 0.3, 0.2, VAGUE_FIT)
FOREIGN_CLASS_FIT = {
    WordClass.NOUN: Fit(1, 1, 1, 1, 1),
    WordClass.UNKNOWN: Fit(0.9, 1, 1, 0.9, 1),
    WordClass.VERB_OR_NOUN: Fit(0.35, 0.5, 0.7, 0.6, 1),
    WordClass.ADJECTIVE: Fit(0.2, 1, 1, 0.15, 1),
    WordClass.OTHER: Fit(0.1, 0.15, 0.25, 0.15, 1),
}
TRAILING_ADJECTIVE = Fit(0.2, 0.8, 1, 1, 0.6)
UNPROVEN_NOUN = Fit(0.5, 1, 1, 0.6, 1)
NAME = (0.7, 1, 1, 0.8)


ENGLISH_FITS = np.array(
    [Fit(alone, earlier, earlier, last, 1) for alone, earlier, last in map(CLASS_FIT.__getitem__, CLASSES)],
    np.float32,
)


def word_fits(corpus: Corpus, forms: Ints) -> Floats:
    """Return shape (forms, 5): the parts of each form's Fit."""
    vocabulary = corpus.vocabulary
    words = vocabulary.words(forms)
    vague, empty = (np.fromiter(map(each.__contains__, words), bool, len(words)) for each in (VAGUE, EMPTY))
    for short in np.flatnonzero(sizes_of(words) <= 2).tolist():
        vague[short] |= says_little(vocabulary.forms[forms[short]], words[short])
    fits: Floats = ENGLISH_FITS[vocabulary.word_classes(forms)]
    fits[vague, -2] *= VAGUE_FIT**0.25
    languages = vocabulary.term_language[vocabulary.form_term[forms]]
    for language in set(languages.tolist()) - {ENGLISH}:
        own = languages == language
        fits[own] = foreign_fits(corpus, forms[own], language)
    fits[vague, -1] = VAGUE_FIT
    fits[empty] = EMPTY_WORD
    return fits


def says_little(form: str, word: str) -> bool:
    """A word of two letters does, unless it is an acronym or has a Korean stem of two syllables."""
    return len(korean.stem(word)) == 1 if SYLLABLE.match(word) else not form.isupper()


def foreign_fits(corpus: Corpus, forms: Ints, language: int) -> Floats:
    """Judge the forms of one language by themselves, and then by the words beside them."""
    code, written = LANGUAGE_CODES[language], corpus.vocabulary.written(forms)
    if language not in corpus.dictionary_languages:
        return np.array([FOREIGN_CLASS_FIT[class_by_ending(word_key(form), code)] for form in written])
    fits = np.array([FOREIGN_FITS[form, code] for form in written], np.float32)
    if code in ARTICLES:
        ends_phrase = ~corpus.is_content[shifted(corpus.terms, -1)]
        nouns = share_after(corpus, ARTICLES[code], ends_phrase)[forms] > MIN_CUE_SHARE
        # An article may also lead to an adjective, but not to a verb.
        is_verb = fits[:, 1] == np.float32(FOREIGN_CLASS_FIT[WordClass.OTHER].first)
        nouns |= is_verb & (share_after(corpus, ARTICLES[code])[forms] > MIN_CUE_SHARE)
        nouns &= fits[:, -1] > VAGUE_FIT
        fits[nouns] = FOREIGN_CLASS_FIT[WordClass.NOUN]
    if code == "ko":  # Only nouns take particles.
        form_term = corpus.vocabulary.form_term[forms]
        nouns = np.array([word_class(form, code) is WordClass.NOUN for form in written])
        fits[~np.isin(form_term, form_term[nouns])] *= UNPROVEN_NOUN
    if code in NOUN_MARKERS:
        fits[share_after(corpus, NOUN_MARKERS[code])[forms] == 0] *= UNPROVEN_NOUN
    if code in VERB_MARKERS:
        verbs = share_after(corpus, VERB_MARKERS[code])[forms] > MIN_CUE_SHARE
        fits[verbs] = np.minimum(fits[verbs], FOREIGN_CLASS_FIT[WordClass.VERB_OR_NOUN])
    return fits


def foreign_fit(form: str, code: str) -> Fit:
    word = word_key(form)
    if is_measure(word, code):
        return EMPTY_WORD
    kind = word_class(form, code)
    if kind is WordClass.ADJECTIVE and code in ADJECTIVE_AFTER_NOUN:
        return TRAILING_ADJECTIVE
    fit = FOREIGN_CLASS_FIT[kind]
    if code == "ko" and korean.stem(word) != word and not word.endswith("의"):  # A particle ends its phrase.
        return fit._replace(first=0.15, inner=0.15)
    if code == "tr" and TURKISH_CASE.search(word) and lemma_of(form, code) != word:
        return fit._replace(first=0.35, inner=0.35, last=0.35)  # Only a lone word can be put right.
    if code == "vi":  # Spaces part its syllables, and most words have two.
        return fit._replace(alone=0.4)
    return fit


# NumPy reads plain tuples several times as fast.
FOREIGN_FITS = Memo[tuple[str, str], tuple[float, ...]](lambda key: tuple(foreign_fit(*key)))


def share_after(corpus: Corpus, cues: str, counted: Flags | bool = True) -> Floats:
    """For each form, the share of its word's uses that are `counted` and follow a stop word in `cues`."""
    vocabulary, wanted = corpus.vocabulary, set(cues.split())
    stop_terms = np.flatnonzero(vocabulary.term_is_stop).tolist()
    cue_terms = [term for term in stop_terms if vocabulary.word(vocabulary.term_form[term]) in wanted]
    after_cue = shifted(flag(cue_terms, corpus.term_count + 1)[corpus.terms], 1) & counted
    words, size = vocabulary.form_word[corpus.tokens], len(vocabulary.forms)
    after, uses = np.bincount(words[after_cue], minlength=size), np.bincount(words, minlength=size)
    shares: Floats = (after / np.maximum(uses, 1))[vocabulary.form_word]
    return shares


def is_joiner(form: str, language: int) -> bool:
    word, code = form.lower(), LANGUAGE_CODES[language]
    return word in JOINERS or (code in OWN_JOINERS and word in OWN_JOINERS[code].split())


def judge_uses(headlines: Headlines, is_name: Flags, starts: Ints, lengths: Ints, min_count: int) -> Floats:
    """Return from 0 to about 1 how good a label each stretch of tokens would make."""
    corpus, boilerplate = headlines.corpus, headlines.boilerplate
    fits = token_fits(corpus, is_name, min_count)
    alone, first, inner, last, substance = fits
    alone[headlines.is_action | headlines.is_state] = LONE_VERB_FIT
    first[headlines.is_action] = last[headlines.is_state] = CLAUSE_FIT
    fits.T[headlines.is_negation] = LINK
    fits.T[headlines.is_particle] = PARTICLE
    fits.T[shifted(headlines.is_particle, -1)] = BEFORE_PARTICLE
    ends = starts + lengths - 1
    fit = np.where(lengths == 1, alone[starts], first[starts] * last[ends])
    most_substance = np.maximum(substance[starts], substance[ends])
    for step in range(1, lengths.max(initial=1) - 1):
        longer = np.flatnonzero(lengths > step + 1)
        fit[longer] *= inner[starts[longer] + step]
        most_substance[longer] = np.maximum(most_substance[longer], substance[starts[longer] + step])

    # A use within a longer noun phrase, or at a snippet's cut, may be half of something.
    worded = corpus.is_topical[corpus.terms]
    runs_on = worded[ends + 1] & (last[ends + 1] > 0.5) | (corpus.tokens[ends + 1] == ELLIPSIS_ID)
    led_into = worded[starts - 1] & (first[starts - 1] > 0.5)
    fit *= np.where(runs_on, RUN_ON_FIT, 1) * np.where(led_into & (lengths > 1), LED_INTO_FIT, 1)
    # Where nouns have cases, a phrase in mid-sentence cannot always be put into a heading's.
    declined = flag(DECLINING, len(LANGUAGE_CODES))[corpus.vocabulary.term_language[corpus.terms[starts]]]
    fit[declined & (lengths > 1) & (corpus.terms[starts - 1] >= 0)] *= MID_SENTENCE_FIT
    fit[boilerplate.in_site_name[starts]] *= SITE_NAME_FIT
    fit[boilerplate.in_stock_passage[starts]] *= STOCK_PASSAGE_FIT
    of_query = flag(corpus.query_terms, corpus.term_count + 1)[corpus.terms]
    fit[of_query[starts] & of_query[starts - 1] | of_query[ends] & of_query[ends + 1]] *= CUTS_QUERY_FIT
    # What follows a number is mostly a unit: "12 mln", "300 miles".
    traits = corpus.vocabulary.form_traits[corpus.tokens]
    after_number = traits[starts - 1] & (NUMBER_OR_LETTER | LOWER_CASE) == NUMBER_OR_LETTER
    fit[after_number & (traits[starts] & LOWER_CASE > 0)] *= AFTER_NUMBER_FIT
    judged: Floats = fit * most_substance
    return judged


def token_fits(corpus: Corpus, is_name: Flags, min_count: int) -> Floats:
    """Return shape (5, tokens): the parts of each token's Fit."""
    vocabulary, tokens = corpus.vocabulary, corpus.tokens
    traits, form_term = vocabulary.form_traits, vocabulary.form_term
    is_content, is_topical = corpus.is_content[form_term], corpus.is_topical[form_term]
    languages = vocabulary.term_language[form_term]
    # Only a repeated term can be in a label. The others matter just as its neighbours, and pass for nouns.
    used = (np.bincount(corpus.terms + 1, minlength=corpus.term_count + 1) >= min_count)[form_term + 1]
    topical = np.flatnonzero(used & is_topical)
    fits = np.zeros((len(traits), len(Fit._fields)), np.float32)
    fits[is_topical] = UNKNOWN_WORD
    fits[topical] = word_fits(corpus, topical)

    named = is_name[form_term] & (traits & CAPITALISED > 0) & (fits[:, -1] > 0)
    named &= languages != LANGUAGE_CODES.index("de")  # whose nouns all have capitals
    fits[named, :-1] = np.maximum(fits[named, :-1], NAME)
    fits[is_content & ~is_topical] = QUERY_WORD
    fits[traits & DOMAIN > 0] = DOMAIN_NAME
    if sites := site_names(corpus):
        fits[[f for f in topical.tolist() if vocabulary.forms[f].lower() in sites], -1] *= SITE_NAME_FIT
    stop = np.flatnonzero(used & ~is_content)
    fits[stop[list(map(is_joiner, vocabulary.written(stop), languages[stop].tolist()))]] = JOINER
    fits[(traits & COMPOUND_TAIL > 0) & ~is_content] = LINK
    of_tokens = fits.take(tokens, axis=0)

    # A number or a letter belongs to the name before it: "Apollo 13", "Mac OS X". A lone "A" or "I" does not.
    numbers = stop[traits[stop] & NUMBER_OR_LETTER > 0]
    numbers = numbers[[bool(NAME_NUMBER.fullmatch(form)) for form in vocabulary.written(numbers)]]
    numbered = np.flatnonzero(flag(numbers, len(traits))[tokens])
    after_name = (traits[tokens[numbered - 1]] & CAPITALISED > 0) & corpus.is_content[
        corpus.terms[numbered - 1]
    ]
    of_tokens[numbered[after_name]] = NUMBER_IN_NAME
    return of_tokens.T


def names(corpus: Corpus) -> Flags:
    """Flag the terms that snippets write with a capital in mid-sentence, and seldom without."""
    traits = corpus.vocabulary.form_traits[corpus.tokens]
    mid_sentence = ~corpus.in_title
    mid_sentence[1:] &= corpus.terms[:-1] >= 0
    capitals, lower = (
        np.bincount(corpus.terms[chosen & (corpus.terms >= 0)], minlength=corpus.term_count + 1)
        for chosen in (mid_sentence & (traits & CAPITALISED > 0), traits & LOWER_CASE > 0)
    )
    return np.greater(capitals, 1 + 3 * lower)
