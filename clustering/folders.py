"""The folders that an algorithm finds, and which are kept: pinned labels, and limits on size and number."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

import numpy as np

from clustering.arrays import Flags, Floats, Ints
from clustering.options import Options
from clustering.text.corpus import Corpus, Terms
from clustering.text.labels import capitalise, topical
from clustering.text.synonyms import find_sequence

# A word sets a folder apart if its results hold it this many times as often as the others, and few of those.
DISTINCTIVE, MAX_SHARE_OUTSIDE = 2, 0.25


@dataclass(frozen=True, eq=False)
class Folder:
    """A cluster as an algorithm finds it, in the corpus's terms and document numbers."""

    label: str
    terms: Terms
    """The label's terms."""
    score: float
    members: Ints
    strengths: Floats
    children: Sequence[Self] = field(default_factory=list)
    nearest_tokens: Ints | None = None
    """For each member, a token that ties it to the folder even if it lacks the label's words; or -1."""


def select(folders: Sequence[Folder], corpus: Corpus, options: Options) -> list[Folder]:
    """Put the pinned folders first and the rest by score, within the limits on size and number."""
    found = ranked(folders, options)
    pinned = []
    for terms, label in corpus.pinned_labels.items():
        # A folder that is there keeps its results, also those that lack the label's words.
        if folder := namesake(found, corpus, terms, label):
            found = without(found, folder)
        else:
            folder = pin(corpus, terms, label)
        if folder.label.casefold() != label.casefold():
            folder = replace(folder, label=capitalise(label))
        pinned += [folder] if len(folder.members) else []
    room = max(options.max_clusters - len(pinned), 0) if options.max_clusters else None
    return pinned + found[:room]


def both_levels(folders: Sequence[Folder]) -> list[Folder]:
    return [*folders, *(child for folder in folders for child in folder.children)]


def namesake(folders: Sequence[Folder], corpus: Corpus, terms: Terms, label: str) -> Folder | None:
    """Return the folder of either level with this label, or else with its words but for the query's."""
    every = both_levels(folders)
    same = [folder for folder in every if folder.label.casefold() == label.casefold()]
    alike = [folder for folder in every if topical(corpus, folder.terms) == topical(corpus, terms)]
    return next(iter(same + alike), None)


def without(folders: Sequence[Folder], gone: Folder) -> list[Folder]:
    return [replace(each, children=without(each.children, gone)) for each in folders if each is not gone]


def ranked(folders: Sequence[Folder], options: Options) -> list[Folder]:
    large = [folder for folder in folders if len(folder.members) >= options.min_cluster_size]
    # The label breaks ties, so a reload never reorders the list.
    large.sort(key=lambda folder: (-round(folder.score, 4), folder.label))
    return [replace(f, children=ranked(f.children, options)) if f.children else f for f in large]


def pin(corpus: Corpus, terms: Terms, label: str) -> Folder:
    postings = corpus.postings
    holders = [postings.document[postings.term == term] for term in corpus.content_terms(terms)]
    if len(holders) == len(terms):
        members = reduce(np.intersect1d, holders)
    else:  # Stop words and numbers mean something only in their place, as in "Windows 11".
        members = np.unique(corpus.token_document[find_sequence(corpus.terms, terms)])
    return Folder(capitalise(label), terms, float(len(members)), members, np.ones(len(members)))


def is_distinctive(corpus: Corpus, terms: Ints, holders: Ints, sizes: Ints) -> Flags:
    """Whether each term sets apart a folder of that size, in which it has so many holders."""
    outside = (corpus.document_frequency[terms] - holders) / np.maximum(corpus.size - sizes, 1)
    apart: Flags = (holders / sizes >= DISTINCTIVE * outside) & (outside < MAX_SHARE_OUTSIDE)
    return apart
