"""Learn what a tree of folders holds, and file new documents into it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2s
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from clustering.algorithms import DEFAULT_ALGORITHM
from clustering.arrays import Floats, Ints, Sparse, flag, offsets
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
from clustering.text.spelling import word_key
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
                strengths, telling = self.judge(reading, place(words, meanings, texts, self.centrings))
                prints = fingerprints(given[batch], texts if self.vectors.are_own else None)
                originals = np.array([self.positions.get(each, -1) for each in prints.tolist()])
                strengths[originals >= 0] = self.members[originals[originals >= 0]].toarray() - 1
                self.fill(list(walk(tree)), strengths, reading, telling, batch.start)
        other = unfiled(tree, len(given)).tolist()
        return Clustering(tree, other, DEFAULT_ALGORITHM, list(self.languages), self.depth)

    def judge(self, reading: Reading, places: Places) -> tuple[Floats, Ints]:
        """Return the strengths, and the entries of `reading` that most tie each document to its folder.

        The strengths have shape (documents, folders), and are -1 where a document does not belong.
        """
        if not self.prototypes:
            return np.full((reading.size, self.destinations.shape[1]), -1.0), np.zeros(0, int)
        match = self.prototypes.match(places)
        shares = self.destinations[match.pile].toarray() * self.prototypes.admits(match)[:, None]
        strengths = np.where(shares > 0, shares * np.minimum(match.nearness, 1, dtype=float)[:, None], -1)
        known = np.flatnonzero(reading.term < len(self.lexicon.terms))
        if not len(known):
            return strengths, known
        ties = np.asarray(
            self.prototypes.words[match.prototype[reading.document[known]], reading.term[known]]
        )
        best_first = known[ties > 0][np.argsort(-ties[ties > 0], kind="stable")]
        return strengths, best_first[np.unique(reading.document[best_first], return_index=True)[1]]

    def fill(
        self, folders: list[Cluster], strengths: Floats, reading: Reading, telling: Ints, start: int
    ) -> None:
        """Add one batch to the folders. A document's matching words are the label's and its most telling."""
        spellings = [word_key(form) for form in reading.forms]
        term_of = dict(zip(spellings, reading.form_term.tolist(), strict=True))
        is_telling = flag(telling, len(reading.term))
        for folder, (terms, unknown), column in zip(folders, self.label_terms, strengths.T, strict=True):
            in_label = flag(
                [*terms, *(term_of[word] for word in unknown if word in term_of)],
                len(self.lexicon.terms) + len(reading.unknown) + 1,  # One more serves IGNORED.
            )
            in_label[-1] = False
            words: dict[int, list[str]] = {member: [] for member in np.flatnonzero(column >= 0).tolist()}
            shown = (column >= 0)[reading.document] & (in_label[reading.term] | is_telling)
            for member, form in zip(
                reading.document[shown].tolist(), reading.form[shown].tolist(), strict=True
            ):
                words[member].append(spellings[form])
            folder.documents.extend(start + member for member in words)
            folder.strengths.extend(column[column >= 0].round(3).tolist())
            folder.words.extend(words.values())
            forms = np.flatnonzero(in_label[reading.form_term]).tolist()
            folder.label_forms[:] = sorted({*folder.label_forms, *(spellings[form] for form in forms)})

    @cached_property
    def label_terms(self) -> list[tuple[list[int], list[str]]]:
        """For each folder, its label's terms, and the words that a person's name for it has besides."""
        reading = self.lexicon.read([Document(folder.label) for folder in walk(self.folders)])
        found: list[tuple[list[int], list[str]]] = [([], []) for _ in range(reading.size)]
        for folder, term, form in zip(reading.document, reading.term.tolist(), reading.form, strict=True):
            if term < len(self.lexicon.terms):
                found[folder][0].append(term)
            else:
                found[folder][1].append(word_key(reading.forms[form]))
        return found

    @cached_property
    def positions(self) -> dict[int, int]:
        """The first position of each fingerprint. Empty text is no copy of anything."""
        return {each: at for at, each in reversed(list(enumerate(self.fingerprints.tolist()))) if each}

    @cached_property
    def members(self) -> Sparse:
        """Shape (fitted documents, folders): 1 more than the strength, where a document belongs."""
        folders = list(walk(self.folders))
        strengths = np.array([each for folder in folders for each in folder.strengths]) + 1
        positions = np.array([each for folder in folders for each in folder.documents], int)
        bounds = offsets(np.array([len(folder.documents) for folder in folders], int))
        return csr_array(csr_array((strengths, positions, bounds), (len(folders), len(self.fingerprints))).T)


def fingerprints(documents: Sequence[Document], own_vectors: Floats | None) -> Ints:
    """Return 64 bits for each text and the caller's vector of it, or 0 for empty text. Saved files hold these."""
    digests = []
    for number, each in enumerate(documents):
        content = f"{each.title}\0{each.snippet}".encode(errors="surrogatepass")
        if own_vectors is not None:
            content += own_vectors[number].astype("<f2").tobytes()
        is_empty = not (each.title.strip() or each.snippet.strip())
        digests.append(bytes(8) if is_empty else blake2s(content, digest_size=8).digest())
    return np.frombuffer(b"".join(digests), "<i8")
