"""Which vectors folders were learned with. New documents get the same ones, or an error."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from clustering.arrays import Floats, Ints
from clustering.meaning import english, models, multilingual
from clustering.meaning.choice import (
    Encoding,
    Meaning,
    WordVectors,
    checked,
    choose_meaning,
    encode_with,
    model_of,
)
from clustering.meaning.models import Model
from clustering.model import ClusteringError, Document, ModelError
from clustering.progress import Progress
from clustering.text.corpus import Corpus


@dataclass(frozen=True)
class Vectors:
    multilingual_words: bool
    text_model: str
    """The model that encoded whole texts. Empty at quick, and for the caller's own vectors."""
    text_width: int
    """0 at quick."""

    @property
    def are_own(self) -> bool:
        """Whether whole texts had vectors from the caller."""
        return bool(self.text_width) and not self.text_model

    def of_words(self, fetch: bool) -> WordVectors:
        if not self.multilingual_words:
            return english.word_vectors
        require(models.MULTILINGUAL, fetch)
        return multilingual.word_vectors

    def of_texts(
        self,
        documents: Sequence[Document],
        embeddings: Encoding | ArrayLike | None,
        fetch: bool,
        progress: Progress | None,
    ) -> Floats | None:
        """Return a unit row for each document. An `Encoding` only spares work, so it may go unused."""
        is_own = embeddings is not None and not isinstance(embeddings, Encoding)
        if is_own and not self.are_own:
            raise ClusteringError("These folders were not made with embeddings of your own, so give none.")
        if not self.text_width:
            return None
        if self.text_model:
            if not (isinstance(embeddings, Encoding) and embeddings.model == self.text_model):
                embeddings = encode_with(require(models.MODELS[self.text_model], fetch), documents, progress)
            return checked(embeddings.vectors, len(documents))
        wanted = f"These folders were made with your own embeddings, of {self.text_width} numbers a document."
        if embeddings is None or isinstance(embeddings, Encoding):
            raise ClusteringError(f"{wanted} Give the new documents' as embeddings=, from the same model.")
        vectors = checked(embeddings, len(documents))
        if vectors.shape[1] != self.text_width:
            raise ClusteringError(f"{wanted} The new ones have {vectors.shape[1]}.")
        return vectors


def require(model: Model, fetch: bool) -> Model:
    if not (models.obtain(model) if fetch else model.is_ready):
        raise ModelError(
            f"These folders were made with the model for {model.purpose}, which Sheaf lacks. "
            f"Run: sheaf models fetch {model.name}"
        )
    return model


def learn_vectors(
    corpus: Corpus,
    documents: Sequence[Document],
    positions: Ints,
    depth: str,
    embeddings: Encoding | ArrayLike | None,
    fetch: bool,
    progress: Progress | None,
) -> tuple[Vectors, Meaning]:
    meaning = choose_meaning(corpus, documents, positions, depth, embeddings, fetch, progress)
    if meaning.texts is None:
        return Vectors(meaning.is_multilingual, "", 0), meaning
    model = model_of(corpus).name if embeddings is None else ""
    model = embeddings.model if isinstance(embeddings, Encoding) else model
    return Vectors(meaning.is_multilingual, model, meaning.texts.shape[1]), meaning
