"""Learn what a tree of folders holds, and file new documents into it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from clustering.algorithms import DEFAULT_ALGORITHM
from clustering.arrays import Flags, Floats, Ints, Sparse, flag
from clustering.filing.copies import Originals, fingerprints
from clustering.filing.filling import Label, fill, most_telling, read_labels
from clustering.filing.learning import choose_piles, learn_places, learn_words
from clustering.filing.lexicon import Lexicon, Reading, batches
from clustering.filing.placing import Centring, Places, Weights, place
from clustering.filing.prototypes import Prototypes, learn_prototypes
from clustering.filing.tree import destinations, emptied, unfiled, walk, without_words
from clustering.filing.vectors import Vectors, learn_vectors
from clustering.inputs import Documents, as_documents
from clustering.meaning.choice import Encoding
from clustering.model import Cluster, Clustering, ClusteringError, Document
from clustering.options import Options
from clustering.progress import Watching, watched
from clustering.semantic import with_implied_query
from clustering.text.corpus import preprocess_sorted
from clustering.threads import one_blas_thread


@dataclass(frozen=True, eq=False, repr=False)
class Filer:
    """Files documents into folders that exist. Threads may share it."""

    folders: list[Cluster]
    """As they were given, without the matching words."""
    fingerprints: Ints
    """One for each fitted document."""
    languages: list[str]
    vectors: Vectors
    lexicon: Lexicon
    weights: Weights
    centrings: list[Centring]
    """For the words' meaning and, if deep, for the whole text's."""
    prototypes: Prototypes | None
    """None if no fitted document had a word."""
    destinations: Sparse
    """Shape (piles, folders)."""

    @classmethod
    @one_blas_thread()
    def learn(
        cls,
        documents: Documents,
        clusters: Sequence[Cluster],
        *,
        query: str = "",
        embeddings: Encoding | ArrayLike | None = None,
        fetch: bool = True,
        progress: Watching = None,
        **options: object,
    ) -> Self:
        """Learn from documents and any tree of folders over them. The rest is as in `cluster()`."""
        given, folders = as_documents(documents), without_words(clusters)
        checked, size = Options.checked(options, DEFAULT_ALGORITHM), len(given)
        if any(not 0 <= position < size for folder in folders for position in folder.documents):
            raise ClusteringError(f"A folder holds a position that none of the {size:,} documents has.")
        if not given:  # A corpus needs one.
            given, embeddings, checked = [Document("")], None, replace(checked, depth="quick")
        corpus, positions = preprocess_sorted(given, query, checked)
        corpus = with_implied_query(corpus)
        with watched(progress, f"Reading {size:,} documents") as tell:
            vectors, meaning = learn_vectors(corpus, given, positions, checked.depth, embeddings, fetch, tell)
        ordered = [given[position] for position in positions.tolist()]
        prints = fingerprints(ordered, meaning.texts if vectors.are_own else None)[positions.argsort()]

        lexicon, weights = learn_words(corpus, meaning, checked)
        piles = choose_piles(folders, positions, prints)
        chosen = flag(np.concatenate(piles), corpus.size)
        centrings, places = learn_places(ordered, chosen, corpus, meaning, checked, lexicon, weights)
        row, worded = chosen.cumsum() - 1, places.worded
        piles = [row[pile][worded[row[pile]]] for pile in piles]
        prototypes = (
            learn_prototypes(places, piles, corpus.document_language[chosen]) if worded.any() else None
        )
        return cls(
            folders,
            prints[:size],
            corpus.languages,
            vectors,
            lexicon,
            weights,
            centrings,
            prototypes,
            destinations(folders, corpus.size),
        )

    @property
    def depth(self) -> str:
        return "deep" if self.vectors.text_width else "quick"

    @one_blas_thread()
    def file(
        self,
        documents: Documents,
        *,
        embeddings: Encoding | ArrayLike | None = None,
        fetch: bool = True,
        progress: Watching = None,
    ) -> Clustering:
        """Return the same tree with these documents in it. Those that fit no folder are in `other`.

        No document bears on another's folders, and a copy of a fitted one goes where that one is.
        Raises ModelError if a model that the folders were learned with cannot be had.
        """
        given, tree = as_documents(documents), emptied(self.folders)
        with watched(progress, f"Filing {len(given):,} documents") as tell:
            word_vectors = self.vectors.of_words(fetch)
            every_text = self.vectors.of_texts(given, embeddings, fetch, tell) if given else None
            for batch in batches(given):
                texts = None if every_text is None else every_text[batch]
                reading = self.lexicon.read(given[batch])
                words, meanings = self.weights.apply(reading, self.lexicon, word_vectors)
                strengths, telling = self._judge(reading, place(words, meanings, texts, self.centrings))
                prints = fingerprints(given[batch], texts if self.vectors.are_own else None)
                self._originals.overrule(strengths, prints)
                fill(list(walk(tree)), self._labels, strengths, reading, telling, batch.start)
        other = unfiled(tree, len(given)).tolist()
        return Clustering(tree, other, DEFAULT_ALGORITHM, list(self.languages), self.depth)

    def _judge(self, reading: Reading, places: Places) -> tuple[Floats, Flags]:
        """Return the strengths, and which entries of `reading` are their documents' most telling.

        The strengths have shape (documents, folders), and are -1 where a document does not belong.
        """
        if not self.prototypes:
            return np.full((reading.size, self.destinations.shape[1]), -1.0), flag([], len(reading.term))
        match = self.prototypes.match(places)
        shares = self.destinations[match.pile].toarray() * self.prototypes.admits(match)[:, None]
        strengths = np.where(shares > 0, shares * np.minimum(match.nearness, 1, dtype=float)[:, None], -1)
        return strengths, most_telling(reading, self.prototypes.words, match.prototype)

    @cached_property
    def _labels(self) -> list[Label]:
        return read_labels(list(walk(self.folders)), self.lexicon)

    @cached_property
    def _originals(self) -> Originals:
        return Originals(self.fingerprints, list(walk(self.folders)))
