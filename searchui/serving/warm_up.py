"""Loads the library before the workers fork, so that they share it."""

from itertools import islice

from threadpoolctl import threadpool_limits

from clustering import ALGORITHMS, MODELS, cluster
from clustering.meaning import encoder
from searchui.documents import bundled_sample
from searchui.documents.record import as_documents


def warm_up() -> None:
    """Run each algorithm and model once, so that what they load is there before the workers fork."""
    # For good, since requests overlap and the workers already share the cores.
    threadpool_limits(1, "blas")
    documents = as_documents(islice(bundled_sample.records(), 50))
    for algorithm in ALGORITHMS:
        cluster(documents, algorithm=algorithm, fetch=False, progress=False)
    for model in MODELS.values():
        if model.is_ready:
            encoder.load(model.folder).encode(["Sheaf"])
