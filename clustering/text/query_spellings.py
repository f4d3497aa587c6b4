"""Other spellings of the query: "Vera Cruz" for veracruz, "Lodz" for Łódź, "Hotdogs" for hot dog."""

from dataclasses import replace

import numpy as np

from clustering.arrays import Ints, is_among
from clustering.memo import fingerprints
from clustering.text.scripts import join_words
from clustering.text.spelling import fold, plain_spellings
from clustering.text.vocabulary import Vocabulary

MAX_QUERY_WORDS = 12
MAX_JOINED_WORDS = 3
MIN_PART_LENGTH = 2


def read_query_spellings(
    vocabulary: Vocabulary, tokens: Ints, query: Ints, folded: Ints
) -> tuple[Vocabulary, Ints, tuple[int, ...]]:
    """Make one token of each query word that a text writes as two. Also return the other spellings' terms.

    `query` holds the query's forms, and `folded` the fingerprint of each form's word without accents.
    """
    forms = query[vocabulary.form_term[query] >= 0][:MAX_QUERY_WORDS].tolist()
    if not forms:
        return vocabulary, tokens, ()
    words = [vocabulary.word(form) for form in forms]

    sizes = range(1, MAX_JOINED_WORDS + 1)
    whole = {"".join(words[start : start + size]) for start in range(len(words)) for size in sizes}
    spellings = fingerprints([plain for word in whole for plain in plain_spellings(word)])
    terms = set(vocabulary.form_term[is_among(folded, np.sort(spellings))].tolist())
    terms -= {-1, *vocabulary.form_term[forms].tolist()}

    for form, word in zip(forms, map(fold, words), strict=True):
        cuts = range(MIN_PART_LENGTH, len(word) - MIN_PART_LENGTH + 1)
        pairs = fingerprints([part for cut in cuts for part in (word[:cut], word[cut:])]).reshape(-1, 2)
        for first, second in pairs[is_among(pairs, np.sort(folded)).all(axis=1)]:
            starts = np.flatnonzero((folded == first)[tokens[:-1]] & (folded == second)[tokens[1:]])
            if len(starts):
                vocabulary, tokens = join_pairs(vocabulary, tokens, starts, form)
                folded = np.append(folded, fingerprints([word]))
    return vocabulary, tokens, tuple(sorted(terms))


def join_pairs(vocabulary: Vocabulary, tokens: Ints, starts: Ints, like: int) -> tuple[Vocabulary, Ints]:
    """Replace the two tokens at each of `starts` by one new form, which has the term of the form `like`."""
    new = len(vocabulary.forms)
    extended = replace(
        vocabulary,
        forms=[*vocabulary.forms, join_words(vocabulary.written(tokens[starts[0] : starts[0] + 2]))],
        form_traits=np.append(vocabulary.form_traits, vocabulary.form_traits[tokens[starts[0]]]),
        form_word=np.append(vocabulary.form_word, new),
        form_term=np.append(vocabulary.form_term, vocabulary.form_term[like]),
    )
    joined = tokens.copy()
    joined[starts] = new
    return extended, np.delete(joined, starts + 1)
