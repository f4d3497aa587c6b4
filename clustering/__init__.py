"""Group search results into labelled folders. Data in, data out, no Django."""

from importlib import import_module
from typing import TYPE_CHECKING

from clustering.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, Algorithm, cluster, encode, model_for
from clustering.meaning.choice import Encoding
from clustering.meaning.models import MODELS, Model
from clustering.model import Cluster, Clustering, ClusteringError, Document, ModelError
from clustering.options import OPTIONS, Option, Options

# `cluster()` needs none of these, so each is imported when it is first asked for.
ON_DEMAND = {
    "Clusterer": "clustering.clusterer",
    "Filer": "clustering.filing.filer",
    "find_words": "clustering.text.marking",
    "outline": "clustering.related",
    "related_terms": "clustering.related",
    "similar_documents": "clustering.related",
}

if TYPE_CHECKING:
    from clustering.clusterer import Clusterer
    from clustering.filing.filer import Filer
    from clustering.related import outline, related_terms, similar_documents
    from clustering.text.marking import find_words
else:

    def __getattr__(name: str) -> object:
        if name not in ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(ON_DEMAND[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *ON_DEMAND]


__all__ = [
    "ALGORITHMS",
    "DEFAULT_ALGORITHM",
    "MODELS",
    "OPTIONS",
    "Algorithm",
    "Cluster",
    "Clusterer",
    "Clustering",
    "ClusteringError",
    "Document",
    "Encoding",
    "Filer",
    "Model",
    "ModelError",
    "Option",
    "Options",
    "cluster",
    "encode",
    "find_words",
    "model_for",
    "outline",
    "related_terms",
    "similar_documents",
]
