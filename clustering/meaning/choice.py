"""Which vectors a list gets: by its languages, the depth, and the models that are at hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from clustering.arrays import Floats, Ints, distinct, flag, unit_rows
from clustering.meaning import english, models, multilingual
from clustering.meaning.encoder import Encoder, load
from clustering.meaning.models import Model
from clustering.model import ClusteringError, Document
from clustering.progress import Progress
from clustering.text.cleaning import clean_all
from clustering.text.corpus import Corpus, WordOptions, preprocess, preprocess_sorted
from clustering.text.languages import ENGLISH

# A few results in other languages are not worth the English models' lead.
FOREIGN_SHARE = 0.2
# DOUBT is over five standard errors of such a share, even if half of the sample has no words.
SAMPLE, DOUBT = 400, 0.15

WordVectors = Callable[[Sequence[str]], Floats]


@dataclass(frozen=True, eq=False)
class Encoding:
    """What a model made of some documents. Given to `cluster()` as `embeddings`, it spares a second pass."""

    model: str
    vectors: Floats
    """A row for each document, in 16 bits."""

    def take(self, positions: Sequence[int]) -> Self:
        return replace(self, vectors=self.vectors[np.asarray(positions, int)])


@dataclass(frozen=True)
class Meaning:
    word_vectors: WordVectors = english.word_vectors
    knows_the_language: bool = True
    """False where English word vectors stand in for those of another language."""
    texts: Floats | None = None
    """A unit row for each document of the corpus."""
    encoder: Encoder | None = None
    """Places other texts beside `texts`."""
    missing: tuple[str, ...] = ()
    """The models that were needed and not there."""

    @property
    def is_english(self) -> bool:
        return self.knows_the_language and not self.is_multilingual

    @property
    def is_multilingual(self) -> bool:
        return self.word_vectors is multilingual.word_vectors


def model_of(corpus: Corpus) -> Model:
    return models.MULTILINGUAL if foreign_share(corpus) > FOREIGN_SHARE else models.ENGLISH


def foreign_share(corpus: Corpus) -> float:
    """Return the share of those documents with a word of content that are not in English."""
    if not (is_foreign := corpus.document_language != ENGLISH).any():
        return 0
    worded = flag(corpus.token_document.compress(corpus.is_content.take(corpus.terms)), corpus.size)
    return float(is_foreign[worded].mean()) if worded.any() else 0


def model_by_sample(documents: Sequence[Document], options: WordOptions) -> Model:
    """Like `model_of` for unread documents. All of a long list is read only if a sample leaves a doubt."""
    if not documents or options.language == "en":
        return models.ENGLISH
    if len(documents) >= 2 * SAMPLE:
        texts = sorted((each.title, each.snippet) for each in documents)
        sample = preprocess(Random(0).sample(texts, SAMPLE), "", options)
        is_worded = len(distinct(sample.postings.document)) > SAMPLE / 2
        if is_worded and abs(foreign_share(sample) - FOREIGN_SHARE) > DOUBT:
            return model_of(sample)
    return model_of(preprocess_sorted(documents, "", options)[0])


def encode_with(model: Model, documents: Sequence[Document], progress: Progress | None) -> Encoding:
    parts = clean_all([part or "" for each in documents for part in (each.title, each.snippet)])
    texts = [". ".join(filter(None, pair)) for pair in zip(parts[::2], parts[1::2], strict=True)]
    return Encoding(model.name, load(model.folder).encode(texts, progress).astype(np.float16))


def choose_meaning(
    corpus: Corpus,
    documents: Sequence[Document],
    positions: Ints,
    depth: str = "quick",
    embeddings: Encoding | ArrayLike | None = None,
    fetch: bool = False,
    progress: Progress | None = None,
) -> Meaning:
    """`positions` has the place in `documents` and `embeddings` of each of the corpus's documents."""
    model = model_of(corpus)
    is_foreign, encodes = model is models.MULTILINGUAL, depth == "deep" and embeddings is None
    meaning = Meaning(knows_the_language=not is_foreign)
    if (is_foreign or encodes) and not (models.obtain(model) if fetch else model.is_ready):
        meaning, encodes = replace(meaning, missing=(model.name,)), False
    elif is_foreign:
        multilingual.load_with_dictionary(corpus.languages[0])  # The other languages' may never be needed.
        meaning = Meaning(multilingual.word_vectors)
    if encodes:
        embeddings = encode_with(model, documents, progress)
    if isinstance(embeddings, Encoding):
        maker, embeddings = models.MODELS[embeddings.model], embeddings.vectors
        meaning = replace(meaning, encoder=load(maker.folder) if maker.is_ready else None)
    if embeddings is None:
        return meaning
    return replace(meaning, texts=checked(embeddings, len(documents))[positions])


def checked(embeddings: ArrayLike, documents: int) -> Floats:
    """Return the caller's vectors as unit rows, and leave theirs alone."""
    wanted = f"embeddings must be a matrix of numbers with a row for each of the {documents:,} documents"
    try:
        vectors = np.array(embeddings, np.float32)
    except (TypeError, ValueError):
        raise ClusteringError(f"{wanted}.") from None
    if vectors.ndim != 2 or len(vectors) != documents or not vectors.size:
        raise ClusteringError(f"{wanted}, not of shape {vectors.shape}.")
    if not np.isfinite(vectors).all():
        row = np.flatnonzero(~np.isfinite(vectors).all(axis=1))[0]
        raise ClusteringError(f"{wanted}, but row {row} has a missing or infinite value.")
    return unit_rows(vectors)
