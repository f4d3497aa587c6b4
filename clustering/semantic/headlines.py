"""English clauses as a headline has them, so that "my card was declined" can give "Card Declined".

Questions and complaints say what they are about with a verb, and nouns alone would not tell them apart.
"""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, number_values, shifted
from clustering.semantic.boilerplate import Boilerplate
from clustering.text.corpus import Corpus
from clustering.text.languages import ENGLISH
from clustering.text.lexicon import CLASS_OF_TAG
from clustering.text.vocabulary import LOWER_CASE

BEFORE_VERB = frozenset(
    "to i you we can can't cannot could please not don't didn't won't me for about".split()
)
POSSESSIVES = frozenset(["my", "our"])
DETERMINERS = POSSESSIVES | frozenset("a an the your this".split())
AUXILIARIES = frozenset("is are was were be been being get gets got getting has have had still just".split())
PARTICLES = frozenset("up out off in on down".split())
NEGATIONS = frozenset(["not"])
WORD_LISTS = (BEFORE_VERB, POSSESSIVES, DETERMINERS, AUXILIARIES, PARTICLES, NEGATIONS)
# A particle is part of a word that it follows in this share of its uses: "log in", "top up".
PARTICLE_SHARE, MIN_PARTICLE_USES = 0.6, 5
MAX_AUXILIARIES = 3


class Headlines(NamedTuple):
    """The corpus without articles after a verb and auxiliaries after a noun. The flags are for its tokens."""

    corpus: Corpus
    boilerplate: Boilerplate
    is_action: Flags
    """A verb before its object."""
    is_state: Flags
    """A participle after its subject."""
    is_negation: Flags
    is_particle: Flags


# A bit for each of the WORD_LISTS that has the word.
ROLES = {
    word: sum(1 << place for place, words in enumerate(WORD_LISTS) if word in words)
    for word in chain(*WORD_LISTS)
}


def as_headlines(corpus: Corpus, boilerplate: Boilerplate) -> Headlines:
    vocabulary, tokens = corpus.vocabulary, corpus.tokens
    english = (vocabulary.term_language == ENGLISH)[vocabulary.form_term]
    stop_forms = np.flatnonzero(~corpus.is_content[vocabulary.form_term] & english)
    roles = np.zeros(len(english), np.uint8)
    roles[stop_forms] = [ROLES.get(word, 0) for word in vocabulary.words(stop_forms)]
    token_roles = roles[tokens]

    def among(words: frozenset[str]) -> Flags:
        return token_roles & (1 << WORD_LISTS.index(words)) > 0

    content = corpus.is_content[corpus.terms] & english[tokens]
    # With capitals it is likely a name, which keeps all its words: "Meet the Parents".
    lower_case = (vocabulary.form_traits & LOWER_CASE > 0)[tokens]
    plain, after_word = content & lower_case, shifted(corpus.terms, 1) >= 0
    after_verb = among(DETERMINERS) & shifted(plain & shifted(among(BEFORE_VERB), 1), 1)
    after_request = among(POSSESSIVES) & lower_case & shifted(content & ~after_word, 1)  # "Cancel my order"
    dropped = (after_verb | after_request) & shifted(content, -1)
    is_action = shifted(dropped, -1)

    negation, auxiliary = among(NEGATIONS), among(AUXILIARIES)
    linking = auxiliary | negation
    states, is_state = np.flatnonzero(plain & shifted(linking, 1)), np.zeros(len(tokens), bool)
    ends_in_ed = np.array([form.endswith("ed") for form in vocabulary.written(tokens[states])], bool)
    classes = vocabulary.word_classes(tokens[states])
    participle = (classes == CLASS_OF_TAG["VBN"]) | (classes == CLASS_OF_TAG["VBG"])
    states = states[participle | ends_in_ed & (classes == CLASS_OF_TAG["other"])]
    for length in range(1, MAX_AUXILIARIES + 1):
        states = states[linking[states - length]]
        after_subject = states[content[states - length - 1]]
        is_state[after_subject] = True
        between = (after_subject[:, None] - 1 - np.arange(length)).ravel()
        dropped[between[auxiliary[between]]] = True

    is_particle = among(PARTICLES) & shifted(content, 1)
    before = corpus.terms[np.flatnonzero(is_particle) - 1]
    _, pair = number_values(before * np.int64(corpus.term_count) + corpus.terms[is_particle])
    least = np.maximum(PARTICLE_SHARE * np.bincount(corpus.terms + 1)[before + 1], MIN_PARTICLE_USES)
    is_particle[is_particle.copy()] = np.bincount(pair)[pair] >= least

    kept = ~dropped
    return Headlines(
        replace(corpus, tokens=tokens[kept]) if dropped.any() else corpus,
        Boilerplate(*(flags[kept] for flags in boilerplate)),
        is_action[kept],
        is_state[kept],
        negation[kept] & shifted(is_state[kept], -1),
        is_particle[kept],
    )
