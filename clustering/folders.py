"""The last step of every algorithm: pinned labels, limits, matching words and input positions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

import numpy as np

from clustering.arrays import Flags, Floats, Ints
from clustering.memo import Memo
from clustering.model import Cluster
from clustering.options import Options
from clustering.summaries import Summary, summarise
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


def is_distinctive(corpus: Corpus, terms: Ints, holders: Ints, size: int) -> Flags:
    """Whether terms set apart a folder of `size`, in which they have so many holders."""
    outside = (corpus.document_frequency[terms] - holders) / max(corpus.size - size, 1)
    return np.logical_and(holders / size >= DISTINCTIVE * outside, outside < MAX_SHARE_OUTSIDE)


class Presenter:
    """Turns folders into the public clusters. `positions` maps document numbers to the input's order."""

    def __init__(self, corpus: Corpus, positions: Ints) -> None:
        self.corpus, self.positions = corpus, positions
        self.words = Memo(corpus.vocabulary.word)
        self.holders = Memo(self.find_holders)
        self.spellings = Memo(self.find_spellings)

    def find_holders(self, term: int) -> dict[int, int]:
        """Return the form in which each document first has the term."""
        postings = self.corpus.postings
        held = (postings.term == term).nonzero()[0]
        forms = self.corpus.tokens[postings.first_token[held]]
        return dict(zip(postings.document[held].tolist(), forms.tolist(), strict=True))

    def find_spellings(self, term: int) -> list[str]:
        words = [
            self.words[form] for form in (self.corpus.vocabulary.form_term == term).nonzero()[0].tolist()
        ]
        # Of the stop words, only numbers are worth marking.
        return words if self.corpus.is_content[term] else [word for word in words if word[0].isdigit()]

    def present_all(self, folders: Sequence[Folder]) -> list[Cluster]:
        every = both_levels(folders)
        summaries = summarise(
            self.corpus, [each.members for each in every], [each.strengths for each in every]
        )
        summary_of = dict(zip(every, summaries, strict=True))
        return [self.present(folder, summary_of) for folder in folders]

    def present(self, folder: Folder, summary_of: dict[Folder, Summary]) -> Cluster:
        terms, typical = summary_of[folder]
        positions = self.positions[folder.members]
        order = positions.argsort()
        return Cluster(
            label=folder.label,
            score=round(folder.score, 4),
            documents=positions[order].tolist(),
            children=[self.present(child, summary_of) for child in folder.children],
            strengths=np.minimum(folder.strengths[order], 1, dtype=float).round(3).tolist(),
            words=self.matching_words(folder, order),
            label_forms=sorted({word for term in folder.terms for word in self.spellings[term]}),
            typical_documents=self.positions[typical].tolist(),
            distinctive_words=[self.words[form] for form in self.corpus.vocabulary.term_form[terms].tolist()],
        )

    def sets_apart(self, term: int, members: list[int]) -> bool:
        inside = len(self.holders[term].keys() & members)
        return bool(is_distinctive(self.corpus, np.array(term), np.array(inside), len(members)))

    def matching_words(self, folder: Folder, order: Ints) -> list[list[str]]:
        members = folder.members[order].tolist()
        # The query's words are in nearly every result, so they explain nothing.
        terms = [term for term in dict.fromkeys(folder.terms) if self.corpus.is_topical[term]]
        terms = [term for term in terms if self.sets_apart(term, members)] or terms
        columns: list[Iterable[int | None]] = [map(self.holders[term].get, members) for term in terms]
        if folder.nearest_tokens is not None:
            tokens = folder.nearest_tokens[order]
            columns.append(np.where(tokens >= 0, self.corpus.tokens[tokens], 0).tolist())
        if not columns:  # a pinned label of stop words or the query's
            return [folder.label.lower().split() for _ in members]
        # Most members match in the same few ways.
        ways = list(zip(*columns, strict=True))
        words = {way: dict.fromkeys(map(self.words.__getitem__, filter(None, way))) for way in set(ways)}
        return list(map(list, map(words.__getitem__, ways)))
