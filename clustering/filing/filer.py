"""Learn what a tree of folders holds, and file new documents into it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, vstack

from clustering.algorithms import DEFAULT_ALGORITHM
from clustering.arrays import Floats, Ints, flag
from clustering.filing.lexicon import Lexicon, Reading, batches, learn_lexicon
from clustering.filing.placing import Centring, Places, Weights, learn_centring
from clustering.filing.prototypes import Prototypes, learn_prototypes, walk
from clustering.filing.vectors import Vectors, learn_vectors
from clustering.meaning.choice import Encoding
from clustering.model import Cluster, Clustering, ClusteringError, Document
from clustering.options import Options
from clustering.progress import Progress
from clustering.semantic import has_words, with_implied_query
from clustering.semantic.points import ignored_vectors, mix_for
from clustering.semantic.space import weigh_terms
from clustering.text.corpus import preprocess_sorted
from clustering.text.spelling import word_key


@dataclass(frozen=True, eq=False)
class Filer:
    """Files documents into folders that exist. Threads may share it."""

    folders: list[Cluster]
    """The tree, without its documents."""
    languages: list[str]
    vectors: Vectors
    lexicon: Lexicon
    weights: Weights
    centrings: list[Centring]
    """For the words' meaning and, if deep, for the whole text's."""
    prototypes: Prototypes

    @classmethod
    def learn(
        cls,
        documents: Iterable[Document],
        clusters: Sequence[Cluster],
        *,
        query: str = "",
        embeddings: Encoding | ArrayLike | None = None,
        fetch: bool = True,
        progress: Progress | None = None,
        **options: object,
    ) -> Self:
        """Learn from documents and any tree of folders over them. The rest is as in `cluster()`."""
        given = list(documents)
        checked = Options.checked(options, DEFAULT_ALGORITHM)
        if any(not 0 <= each < len(given) for folder in walk(clusters) for each in folder.documents):
            raise ClusteringError(f"A folder holds a position that is none of the {len(given):,} documents'.")
        if not given:
            given, embeddings, checked = [Document("")], None, replace(checked, depth="quick")
        corpus, positions = preprocess_sorted(given, query, checked)
        corpus = with_implied_query(corpus)
        vectors, meaning = learn_vectors(corpus, given, positions, checked.depth, embeddings, fetch, progress)
        if has_words(corpus):
            terms = weigh_terms(corpus, meaning)
            lexicon = learn_lexicon(corpus, terms.terms, terms.names)
            rarest = terms.idf == terms.idf.max()
            as_word, as_meaning = (
                np.append(each, np.median(each[rarest])).astype(np.float32)
                for each in (terms.weight * terms.idf, terms.weight * terms.length)
            )
        else:
            lexicon = learn_lexicon(corpus, np.zeros(0, int), [])
            as_word = as_meaning = np.ones(1, np.float32)
        weights = Weights(as_word, as_meaning, checked.title_boost)

        ordered = [given[position] for position in positions.tolist()]
        read = [
            weights.apply(lexicon.read(ordered[b]), lexicon, meaning.word_vectors) for b in batches(ordered)
        ]
        words, meanings = csr_array(vstack([w for w, _ in read])), np.vstack([m for _, m in read])
        worded = np.asarray(meanings.any(axis=1))
        mix = mix_for(corpus, meaning)
        language = corpus.document_language * meaning.is_multilingual
        text_share = 0 if meaning.texts is None else mix.text_share
        centrings = [
            learn_centring(
                meanings, worded, language, None, mix.centring, (1 - text_share) * mix.meaning_share
            )
        ]
        if meaning.texts is not None:
            ignored = ignored_vectors(corpus, meaning, checked)
            centrings += [
                learn_centring(meaning.texts, worded, language, ignored, mix.text_centring, text_share)
            ]
        places = place(centrings, words, meanings, meaning.texts)

        numbers = positions.argsort()

        def held(folders: Sequence[Cluster]) -> Ints:
            return np.unique(numbers[[each for folder in walk(folders) for each in folder.documents]])

        every = list(walk(clusters))
        members = [held([folder]) for folder in every]
        own = [np.setdiff1d(m, held(folder.children)) for m, folder in zip(members, every, strict=True)]
        prototypes = learn_prototypes(places, worded, members, own)
        return cls(emptied(clusters), corpus.languages, vectors, lexicon, weights, centrings, prototypes)

    def file(
        self,
        documents: Iterable[Document],
        *,
        embeddings: Encoding | ArrayLike | None = None,
        fetch: bool = True,
        progress: Progress | None = None,
    ) -> Clustering:
        """Return the same tree with these documents in it. Those that fit no folder are in `other`."""
        given = list(documents)
        word_vectors = self.vectors.of_words(fetch)
        texts = self.vectors.of_texts(given, embeddings, fetch, progress) if given else None
        tree = emptied(self.folders)
        every = list(walk(tree))
        for batch in batches(given) if len(self.prototypes.least) else ():
            reading = self.lexicon.read(given[batch])
            words, meanings = self.weights.apply(reading, self.lexicon, word_vectors)
            places = place(self.centrings, words, meanings, None if texts is None else texts[batch])
            self.fill(every, reading, places, batch.start)
        filed = flag([each for folder in tree for each in folder.documents], len(given))
        depth = "deep" if self.vectors.text_width else "quick"
        return Clustering(tree, np.flatnonzero(~filed).tolist(), DEFAULT_ALGORITHM, self.languages, depth)

    def fill(self, folders: list[Cluster], reading: Reading, places: Places, start: int) -> None:
        near = self.prototypes.nearness(places)
        best, strength = near.argmax(axis=1), near.max(axis=1)
        joins = (strength >= self.prototypes.least[best]) & (strength > 0)
        known = np.flatnonzero(reading.term < len(self.lexicon.terms))
        ties = self.prototypes.words.toarray()[best[reading.document[known]], reading.term[known]]
        order = known[ties > 0][ties[ties > 0].argsort(kind="stable")]
        word = dict(zip(reading.document[order].tolist(), reading.form[order].tolist(), strict=True))
        holds = self.prototypes.folders.toarray()
        for index, folder in enumerate(folders):
            members = np.flatnonzero(holds[best, index] & joins).tolist()
            folder.documents.extend(start + each for each in members)
            folder.strengths.extend(np.minimum(strength[members], 1, dtype=float).round(3).tolist())
            folder.words.extend([word_key(reading.forms[word[m]])] if m in word else [] for m in members)


def place(centrings: list[Centring], words: csr_array, meanings: Floats, texts: Floats | None) -> Places:
    worded = np.asarray(meanings.any(axis=1))
    parts = [meanings] if texts is None else [meanings, texts]
    dense = np.hstack([centring.apply(part, worded) for centring, part in zip(centrings, parts, strict=True)])
    return Places(dense, words * np.float32((1 - sum(centring.share for centring in centrings)) ** 0.5))


def emptied(clusters: Sequence[Cluster]) -> list[Cluster]:
    return [
        Cluster(each.label, each.score, [], emptied(each.children), label_forms=list(each.label_forms))
        for each in clusters
    ]
