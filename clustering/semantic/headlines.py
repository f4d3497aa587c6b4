"""English clauses as a headline has them, so that "my card was declined" can give "Card Declined".

Questions and complaints say what they are about with a verb, and nouns alone would not tell them apart.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, flag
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


def as_headlines(corpus: Corpus, boilerplate: Boilerplate) -> Headlines:
    vocabulary, tokens = corpus.vocabulary, corpus.tokens
    english = (vocabulary.term_language == ENGLISH)[vocabulary.form_term]
    stop_forms = np.flatnonzero(~corpus.is_content[vocabulary.form_term] & english).tolist()
    words = {form: vocabulary.word(form) for form in stop_forms}

    def among(wanted: frozenset[str]) -> Flags:
        return flag([form for form, word in words.items() if word in wanted], len(english))[tokens]

    content = corpus.is_content[corpus.terms] & english[tokens]
    # With capitals it is likely a name, which keeps all its words: "Meet the Parents".
    lower_case = (vocabulary.form_traits & LOWER_CASE > 0)[tokens]
    plain, after_word = content & lower_case, np.roll(corpus.terms, 1) >= 0
    after_verb = among(DETERMINERS) & np.roll(plain & np.roll(among(BEFORE_VERB), 1), 1)
    after_request = among(POSSESSIVES) & lower_case & np.roll(content & ~after_word, 1)  # "Cancel my order"
    dropped = (after_verb | after_request) & np.roll(content, -1)
    is_action = np.roll(dropped, -1)

    classes = vocabulary.word_classes(np.arange(len(english)))
    participle = np.isin(classes, [CLASS_OF_TAG["VBN"], CLASS_OF_TAG["VBG"]])
    others = np.flatnonzero(classes == CLASS_OF_TAG["other"]).tolist()
    participle[[form for form in others if vocabulary.forms[form].endswith("ed")]] = True
    states, is_state = np.flatnonzero(plain & participle[tokens]), np.zeros(len(tokens), bool)
    negation, auxiliary = among(frozenset(["not"])), among(AUXILIARIES)
    linking = auxiliary | negation
    for length in range(1, MAX_AUXILIARIES + 1):
        states = states[linking[states - length]]
        after_subject = states[content[states - length - 1]]
        is_state[after_subject] = True
        between = (after_subject[:, None] - 1 - np.arange(length)).ravel()
        dropped[between[auxiliary[between]]] = True

    is_particle = among(PARTICLES) & np.roll(content, 1)
    before = corpus.terms[np.flatnonzero(is_particle) - 1]
    _, pair, uses = np.unique(
        before * np.int64(corpus.term_count) + corpus.terms[is_particle],
        return_inverse=True,
        return_counts=True,
    )
    least = np.maximum(PARTICLE_SHARE * np.bincount(corpus.terms + 1)[before + 1], MIN_PARTICLE_USES)
    is_particle[is_particle.copy()] = uses[pair] >= least

    kept = ~dropped
    return Headlines(
        replace(corpus, tokens=tokens[kept]) if dropped.any() else corpus,
        Boilerplate(*(flags[kept] for flags in boilerplate)),
        is_action[kept],
        is_state[kept],
        negation[kept] & np.roll(is_state[kept], -1),
        is_particle[kept],
    )
