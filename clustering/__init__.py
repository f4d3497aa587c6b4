"""Group search results into labelled folders. Data in, data out, no Django."""

from clustering.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, Algorithm, cluster, encode, model_for
from clustering.clusterer import Clusterer
from clustering.filing.filer import Filer
from clustering.meaning.choice import Encoding
from clustering.meaning.models import MODELS, Model
from clustering.model import Cluster, Clustering, ClusteringError, Document, ModelError
from clustering.options import OPTIONS, Option, Options
from clustering.related import outline, related_terms, similar_documents
from clustering.text.marking import find_words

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
