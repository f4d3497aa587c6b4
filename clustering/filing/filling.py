"""Put documents into their folders, with the words that tie them there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, Floats, Ints, Sparse, flag
from clustering.filing.lexicon import IGNORED, Lexicon, Reading
from clustering.model import Cluster, Document


class Label(NamedTuple):
    terms: list[int]
    unknown: list[str]
    """A person's name for a folder may have words that no fitted document had."""


def read_labels(folders: Sequence[Cluster], lexicon: Lexicon) -> list[Label]:
    reading = lexicon.read([Document(folder.label) for folder in folders])
    labels = [Label([], []) for _ in folders]
    for folder, term, form in zip(reading.document, reading.term.tolist(), reading.form, strict=True):
        if term < len(lexicon.terms):
            labels[folder].terms.append(term)
        else:
            labels[folder].unknown.append(reading.spellings[form])
    return labels


def most_telling(reading: Reading, prototype_words: Sparse, prototype: Ints) -> Flags:
    """Flag each document's entry for the term that weighs most in its prototype, if they share any."""
    shared = np.flatnonzero(reading.term < prototype_words.shape[1])
    if len(shared):
        weights = np.asarray(prototype_words[prototype[reading.document[shared]], reading.term[shared]])
        shared = shared[weights > 0][np.argsort(-weights[weights > 0], kind="stable")]
    return flag(shared[np.unique(reading.document[shared], return_index=True)[1]], len(reading.term))


def fill(
    folders: Sequence[Cluster],
    labels: Sequence[Label],
    strengths: Floats,
    reading: Reading,
    is_telling: Flags,
    start: int,
) -> None:
    """Add the documents of one reading, whose positions begin at `start`, to the folders' lists."""
    spellings = reading.spellings
    forms_of: dict[str, list[int]] = {}
    for form in np.flatnonzero(reading.form_term != IGNORED).tolist():
        forms_of.setdefault(spellings[form], []).append(form)
    for folder, label, column in zip(folders, labels, strengths.T, strict=True):
        in_label = np.isin(reading.form_term, label.terms)
        in_label[[form for word in label.unknown for form in forms_of.get(word, ())]] = True
        joins = column >= 0
        words: dict[int, list[str]] = {member: [] for member in np.flatnonzero(joins).tolist()}
        shown = joins[reading.document] & (in_label[reading.form] | is_telling)
        for member, form in zip(reading.document[shown].tolist(), reading.form[shown].tolist(), strict=True):
            words[member].append(spellings[form])
        folder.documents.extend(start + member for member in words)
        folder.strengths.extend(column[joins].round(3).tolist())
        folder.words.extend(words.values())
        spelled = (spellings[form] for form in np.flatnonzero(in_label).tolist())
        folder.label_forms[:] = sorted({*folder.label_forms, *spelled})
