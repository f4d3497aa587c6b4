"""Which phrases may be labels, and how a label is written."""

import re
from collections import defaultdict
from fnmatch import translate

import numpy as np

from clustering.arrays import Flags, Ints
from clustering.text.corpus import Corpus, WordOptions
from clustering.text.languages import ENGLISH, LANGUAGE_CODES
from clustering.text.lexicon import is_english
from clustering.text.scripts import join_words

MAX_USES_READ = 24
# A phrase that opens a title or sentence is mostly in the nominative, the form that a heading takes.
OPENING_WEIGHT = 3
# A folder holds many things: "Cars", not "Car".
PLURAL_WEIGHT = 1.9
POSSESSIVE = re.compile(r"(?<=\w\w)['’][^\W\dA-Z]+$|['’]S$")


def may_be_labels(corpus: Corpus, terms: Ints, options: WordOptions) -> Flags:
    """Rule out the query's words alone and the stop labels. `terms` has a phrase a row, padded with -1."""
    allowed: Flags = np.asarray(corpus.is_topical[terms].any(axis=1))
    patterns = [label.lower() for label in options.stop_labels if "*" in label]
    if not patterns and not corpus.stop_labels:
        return allowed
    # Only * is special. fnmatch's expressions do not backtrack, so no pattern can take long.
    blocked = re.compile("|".join(translate(re.sub(r"[?[]", r"[\g<0>]", p)) for p in patterns) or "(?!)")
    stop_labels = {topical(corpus, label) for label in corpus.stop_labels}
    spellings = spellings_of_terms(corpus) if patterns else {}
    for row in np.flatnonzero(allowed):
        label = [term for term in terms[row].tolist() if term >= 0]
        allowed[row] = topical(corpus, label) not in stop_labels and not (
            patterns and any(map(blocked.match, readings(label, spellings)))
        )
    return allowed


def topical(corpus: Corpus, terms: tuple[int, ...] | list[int]) -> tuple[int, ...]:
    """Blocking "Cars" should block "Jaguar Cars" in a search for jaguar."""
    return tuple(term for term in terms if term not in corpus.query_terms)


def spellings_of_terms(corpus: Corpus) -> dict[int, list[str]]:
    """Return each term's words, the most frequent first."""
    vocabulary = corpus.vocabulary
    spellings = {term: [vocabulary.word(form)] for term, form in enumerate(vocabulary.term_form.tolist())}
    for form, term in enumerate(vocabulary.form_term.tolist()):
        if term >= 0 and vocabulary.word(form) not in spellings[term]:
            spellings[term].append(vocabulary.word(form))
    return spellings


def readings(label: list[int], spellings: dict[int, list[str]]) -> list[str]:
    """Spell a label in its usual words, and with each of them in turn in its other inflections."""
    usual = [spellings[term][0] for term in label]
    return [
        join_words([*usual[:place], word, *usual[place + 1 :]])
        for place, term in enumerate(label)
        for word in spellings[term]
    ]


def write_label(corpus: Corpus, uses: Ints, length: int) -> str:
    """Write the phrase that starts at `uses` as the documents most naturally do."""
    vocabulary = corpus.vocabulary
    # On so few numbers, memory views are several times as fast as numpy.
    tokens, form_word, form_term = corpus.tokens.data, vocabulary.form_word.data, vocabulary.form_term.data
    starts = uses[:: 1 + len(uses) // MAX_USES_READ].tolist()
    terms = [form_term[form] for form in tokens[starts[0] : starts[0] + length]]
    english = all(vocabulary.term_language.item(term) == ENGLISH for term in terms)
    votes: dict[tuple[int, ...], float] = defaultdict(float)
    spellings_of = defaultdict(list)
    for start in starts:
        row = tokens[start : start + length].tolist()
        inflection, last = tuple(map(form_word.__getitem__, row)), vocabulary.forms[row[-1]]
        opens = form_term[tokens[start - 1]] < 0
        plural = english and last[-1] in "sS" and "'" not in last
        votes[inflection] += (OPENING_WEIGHT if opens else 1) * (PLURAL_WEIGHT if plural else 1)
        spellings_of[inflection].append(row)
    spellings = spellings_of[max(votes, key=votes.__getitem__)]

    words = []
    for place, term in enumerate(terms):
        if not (word := corpus.preferred_names.get(term)):
            word = usual_case([vocabulary.forms[spelling[place]] for spelling in spellings])
            if is_word_in_capitals(word) and only_shouted(corpus, starts, length):
                word = word.capitalize()
        if english and (place == 0 or corpus.is_content[term]):
            word = " ".join(map(capitalise, word.split()))
        elif place == 0:
            word = capitalise(word, LANGUAGE_CODES[vocabulary.term_language[term]])
        elif len(word) > 1 and word.istitle() and not corpus.is_content[term]:
            word = word.lower()
        words.append(word)
    return POSSESSIVE.sub("", join_words(words).rstrip("-"))


def usual_case(forms: list[str]) -> str:
    """Pick among spellings of one word."""
    return max(sorted(set(forms)), key=lambda form: forms.count(form) * (0.4 if form.isupper() else 1))


def is_word_in_capitals(form: str) -> bool:
    """Whether it is in capitals and seems to be no acronym."""
    return (
        form.isupper() and form.isalpha() and (len(form) > 5 or (len(form) > 3 and is_english(form.lower())))
    )


def only_shouted(corpus: Corpus, starts: list[int], length: int) -> bool:
    """Whether no use has a word with a small letter beside it, as "AIDS" has in "died of AIDS"."""
    forms = corpus.vocabulary.forms
    beside = (forms[form] for form in corpus.tokens[np.add.outer(starts, (-1, length))].flat)
    return all(form == form.upper() for form in beside)


def capitalise(word: str, language: str = "en") -> str:
    if not word.islower():  # "iPhone", "pH"
        return word
    return ("İ" if (language, word[0]) == ("tr", "i") else word[0].upper()) + word[1:]
