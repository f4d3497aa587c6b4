"""Group search results into labelled folders. Data in, data out, no Django."""

from clustering.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, Algorithm, cluster
from clustering.model import Cluster, Clustering, ClusteringError, Document
from clustering.options import OPTIONS, Option, Options
from clustering.related import outline, related_terms, similar_documents
from clustering.text.marking import find_words

__all__ = [
    "ALGORITHMS",
    "DEFAULT_ALGORITHM",
    "OPTIONS",
    "Algorithm",
    "Cluster",
    "Clustering",
    "ClusteringError",
    "Document",
    "Option",
    "Options",
    "cluster",
    "find_words",
    "outline",
    "related_terms",
    "similar_documents",
]
