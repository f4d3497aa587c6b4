"""The last step of every algorithm: pinned labels, limits, matching words and input positions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

import numpy as np

from clustering.arrays import Floats, Ints, offsets
from clustering.model import Cluster
from clustering.options import Options
from clustering.text.corpus import Corpus, Terms
from clustering.text.labels import capitalise, topical
from clustering.text.synonyms import find_sequence


@dataclass(frozen=True)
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
    """For each member, a token that ties it to the folder even if it lacks the label's words."""


def select(folders: Sequence[Folder], corpus: Corpus, options: Options) -> list[Folder]:
    """Put the pinned folders first and the rest by score, within the limits on size and number."""
    pinned = [folder for item in corpus.pinned_labels.items() if len((folder := pin(corpus, *item)).members)]
    taken = {topical(corpus, folder.terms) for folder in pinned}
    found = [folder for folder in ranked(folders, options) if topical(corpus, folder.terms) not in taken]
    room = max(options.max_clusters - len(pinned), 0) if options.max_clusters else None
    return pinned + found[:room]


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


class Presenter:
    """Turns folders into the public clusters. `positions` maps document numbers to the input's order."""

    def __init__(self, corpus: Corpus, positions: Ints) -> None:
        self.corpus, self.positions = corpus, positions
        postings = corpus.postings
        self.form_words = np.array(corpus.vocabulary.words, object)[corpus.vocabulary.form_word]
        by_term = np.argsort(postings.term)
        self.bounds = offsets(corpus.document_frequency)
        self.holders = postings.document[by_term]
        self.held_forms = corpus.tokens[postings.first_token[by_term]]

    def present(self, folder: Folder) -> Cluster:
        corpus = self.corpus
        order = np.argsort(self.positions[folder.members])
        members = folder.members[order]
        # The query's words are in nearly every result, so they explain nothing.
        terms = [term for term in dict.fromkeys(folder.terms) if corpus.is_topical[term]]
        words: dict[int, list[str]] = {member: [] for member in members.tolist()}
        for term in terms:
            held = slice(self.bounds[term], self.bounds[term + 1])
            for holder, word in zip(
                self.holders[held].tolist(), self.form_words[self.held_forms[held]], strict=True
            ):
                if holder in words:
                    words[holder].append(word)
        if folder.nearest_tokens is not None:
            nearest = self.form_words[corpus.tokens[folder.nearest_tokens[order]]]
            for matching, word in zip(words.values(), nearest, strict=True):
                if word not in matching:
                    matching.append(word)
        return Cluster(
            label=folder.label,
            score=round(folder.score, 4),
            documents=self.positions[members].tolist(),
            children=[self.present(child) for child in folder.children],
            strengths=np.minimum(folder.strengths[order], 1).astype(float).round(3).tolist(),
            words=[matching or folder.label.lower().split() for matching in words.values()],
            label_forms=self.label_forms(folder.terms),
        )

    def label_forms(self, terms: Terms) -> list[str]:
        # Of the stop words, only numbers are worth marking.
        vocabulary = self.corpus.vocabulary
        return sorted(
            {
                word
                for term in terms
                for word in self.form_words[vocabulary.form_term == term]
                if self.corpus.is_content[term] or word[0].isdigit()
            }
        )
