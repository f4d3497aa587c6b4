"""Make each group of synonyms one term."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from clustering.arrays import Ints
from clustering.text.scripts import join_words
from clustering.text.vocabulary import Vocabulary


def split_group(group: str) -> list[str]:
    return [name.strip() for name in re.split("[,=]", group) if name.strip()]


def find_sequence(terms: Ints, sequence: tuple[int, ...]) -> Ints:
    """Return where `sequence` starts in `terms`, which must end with a boundary."""
    starts = np.flatnonzero(terms == sequence[0])
    for offset, term in enumerate(sequence[1:], 1):
        starts = starts[terms[starts + offset] == term]
    return starts


def merge_synonyms(
    vocabulary: Vocabulary, tokens: Ints, groups: list[list[str]], terms_of: Mapping[str, tuple[int, ...]]
) -> tuple[Vocabulary, Ints, dict[int, str]]:
    """Turn each use of a synonym into one token with a new term for its group. Also name those terms."""
    groups = [named for group in groups if (named := [name for name in group if terms_of[name]])]
    first_term, first_form = len(vocabulary.term_form), len(vocabulary.forms)
    terms = vocabulary.form_term[tokens]
    merged, kept = tokens.copy(), np.ones(len(tokens), bool)
    # The groups' names come first, to be their terms' words.
    new_forms = {(group[0], first_term + index): first_form + index for index, group in enumerate(groups)}
    names = [(terms_of[name], term) for term, group in enumerate(groups, first_term) for name in group]
    for sequence, term in sorted(names, key=lambda name: -len(name[0])):
        for start in find_sequence(terms, sequence).tolist():
            end = start + len(sequence)
            if terms[start] < 0:  # taken by an overlapping use
                continue
            written = join_words([vocabulary.forms[form] for form in tokens[start:end]])
            merged[start] = new_forms.setdefault((written, term), first_form + len(new_forms))
            kept[start + 1 : end] = False
            terms[start:end] = -1

    forms = [written for written, _ in new_forms]
    numbers = first_form + np.arange(len(forms))
    languages = vocabulary.term_language[[terms_of[group[0]][0] for group in groups]]
    extended = replace(
        vocabulary,
        forms=vocabulary.forms + forms,
        form_traits=np.append(vocabulary.form_traits, np.zeros(len(forms), np.int64)),
        form_word=np.append(vocabulary.form_word, numbers),
        form_term=np.append(vocabulary.form_term, np.array([term for _, term in new_forms], np.int32)),
        term_form=np.append(vocabulary.term_form, numbers[: len(groups)]),
        term_is_stop=np.append(vocabulary.term_is_stop, np.zeros(len(groups), bool)),
        term_language=np.append(vocabulary.term_language, languages),
    )
    return extended, merged[kept], {term: group[0] for term, group in enumerate(groups, first_term)}
