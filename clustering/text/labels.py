"""Which phrases may be labels, and how a label is written."""

import re
from collections import Counter, defaultdict
from fnmatch import translate
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Ints
from clustering.text.corpus import Corpus, WordOptions
from clustering.text.languages import ENGLISH, LANGUAGE_CODES
from clustering.text.lexicon import is_english
from clustering.text.morphology.headings import INFLECTING, heading, is_heading
from clustering.text.morphology.stemming import ENDINGS
from clustering.text.scripts import TSHEG, join_words
from clustering.text.spelling import OPTIONAL_MARKS
from clustering.text.tokens import BOUNDARIES
from clustering.text.vocabulary import COMPOUND_TAIL

MAX_USES_READ = 100
# A phrase that opens a title or sentence is mostly in the nominative, the form that a heading takes.
OPENING_WEIGHT = 3
# A heading's own form is worth more than any count of the others.
HEADING_WEIGHT = 100
# A folder holds many things: "Cars", not "Car".
PLURAL_WEIGHT = 1.9
CAPITALS_WEIGHT = 0.4
POSSESSIVE = re.compile(r"(?<=\w[^\W\u0370-\uffff])['’][^\W\dA-Z]+$|['’]S$")


def may_be_labels(corpus: Corpus, terms: Ints, options: WordOptions) -> Flags:
    """Rule out the query's words alone, halves of compounds and the stop labels.

    `terms` has a phrase a row, padded with -1.
    """
    vocabulary = corpus.vocabulary
    is_tail = np.append(vocabulary.form_traits[vocabulary.term_form] & COMPOUND_TAIL > 0, False)
    last = terms[np.arange(len(terms)), (terms >= 0).sum(axis=1) - 1]
    allowed: Flags = corpus.is_topical[terms].any(axis=1) & ~is_tail[terms[:, 0]] & ~is_tail[last]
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


class Spelling(NamedTuple):
    """One way in which the documents write a phrase."""

    forms: tuple[int, ...]
    opens: bool
    """Whether it follows a boundary."""
    uses: int


def write_label(corpus: Corpus, uses: Ints, length: int) -> str:
    """Write the phrase that starts at `uses` as the documents most naturally do, in a heading's form."""
    vocabulary = corpus.vocabulary
    starts = uses[:: 1 + len(uses) // MAX_USES_READ]
    before, *columns = corpus.tokens[np.arange(-1, length)[:, None] + starts].tolist()
    first = [column[0] for column in columns]
    terms = list(map(vocabulary.form_term.item, first))
    languages = list(map(vocabulary.term_language.item, terms))
    language = next((each for each in languages if each != ENGLISH), ENGLISH)

    inflections: dict[tuple[int, ...], list[Spelling]] = defaultdict(list)
    opens = [form < len(BOUNDARIES) for form in before]
    for spelt, count in Counter(zip(zip(*columns, strict=True), opens, strict=True)).items():
        inflections[tuple(map(vocabulary.form_word.item, spelt[0]))].append(Spelling(*spelt, count))
    written = [inflect(corpus, each, terms, language) for each in inflections.values()]
    words, _ = max(written, key=lambda pair: pair[1])

    for place, term in enumerate(terms):
        word = corpus.preferred_names.get(term, words[place])
        if word == words[place] and is_word_in_capitals(word) and only_shouted(corpus, starts, length):
            word = word.capitalize()
        if language == ENGLISH and place and vocabulary.form_traits[first[place]] & COMPOUND_TAIL:
            word = word.lower() if word.istitle() else word
        elif language == ENGLISH and (place == 0 or corpus.is_content[term]):
            word = " ".join(map(capitalise, word.split()))
        elif place == 0:
            word = capitalise(word, LANGUAGE_CODES[languages[0]])
        elif len(word) > 1 and word.istitle() and not corpus.is_content[term]:
            word = word.lower()
        words[place] = word
    return POSSESSIVE.sub("", join_words(words).rstrip(f"-{TSHEG}"))


def inflect(
    corpus: Corpus, spellings: list[Spelling], terms: list[int], language: int
) -> tuple[list[str], float]:
    """Return how to write one inflection of a phrase, and the votes for it."""
    vocabulary, code = corpus.vocabulary, LANGUAGE_CODES[language]
    words = [usual_case(vocabulary.forms, spellings, place) for place in range(len(terms))]
    if code != "yi" and language != ENGLISH:  # In Yiddish the marks are part of the spelling.
        words = [OPTIONAL_MARKS.sub("", word) or word for word in words]
    votes = sum(each.uses * (OPENING_WEIGHT if each.opens else 1) for each in spellings)
    if language == ENGLISH:
        is_plural = words[-1][-1] in "sS" and "'" not in words[-1]
        return words, votes * (PLURAL_WEIGHT if is_plural else 1)
    if code in ENDINGS or code in ("ta", "ne", "fa"):  # Endings only add letters, so the shortest is bare.
        return words, votes / HEADING_WEIGHT ** len(words[-1])
    if code not in INFLECTING or language not in corpus.dictionary_languages:
        return words, votes
    kin = [set(vocabulary.words(np.flatnonzero(vocabulary.form_term == term))) for term in terms]
    begins_sentence = any(each.opens and vocabulary.forms[each.forms[0]][0].isupper() for each in spellings)
    changed = heading(words, code, begins_sentence, kin)
    if len(words) > 1 and changed == words and not is_heading(words, code, begins_sentence):
        return words, votes / HEADING_WEIGHT  # It could not be changed.
    return changed, votes * (HEADING_WEIGHT if changed == words else 1)


def usual_case(forms: list[str], spellings: list[Spelling], place: int) -> str:
    """Pick among the forms of the word at this place."""
    uses: dict[str, int] = defaultdict(int)
    for each in spellings:
        uses[forms[each.forms[place]]] += each.uses
    return min(uses, key=lambda form: (-uses[form] * (CAPITALS_WEIGHT if form.isupper() else 1), form))


def is_word_in_capitals(form: str) -> bool:
    """Whether it is in capitals and seems to be no acronym."""
    return (
        form.isupper() and form.isalpha() and (len(form) > 5 or (len(form) > 3 and is_english(form.lower())))
    )


def only_shouted(corpus: Corpus, starts: Ints, length: int) -> bool:
    """Whether no use has a word with a small letter beside it, as "AIDS" has in "died of AIDS"."""
    forms = corpus.vocabulary.forms
    beside = (forms[form] for form in corpus.tokens[np.add.outer(starts, (-1, length))].flat)
    return all(form == form.upper() for form in beside)


def capitalise(word: str, language: str = "en") -> str:
    if not word.islower():  # "iPhone", "pH"
        return word
    return ("İ" if (language, word[0]) == ("tr", "i") else word[0].upper()) + word[1:]
