"""Loads the library before the workers fork, so that they share it."""

from itertools import islice

from clustering import ALGORITHMS, cluster
from searchui.documents import bundled_sample
from searchui.documents.record import as_documents


def warm_up() -> None:
    """Run each algorithm once, so that what it loads on first use is there before the workers fork."""
    documents = as_documents(islice(bundled_sample.records(), 50))
    for algorithm in ALGORITHMS:
        cluster(documents, algorithm=algorithm)
