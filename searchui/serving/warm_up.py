"""Loads the library before the workers fork, so that they share it and no visitor waits for it."""

from importlib import import_module
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from clustering import ALGORITHMS, MODELS, ON_DEMAND, cluster
from clustering.meaning import encoder, english
from searchui.documents import bundled_sample
from searchui.documents.record import as_documents
from searchui.documents.references import latex

# What a request may need, and a command imports only when it does.
DEFERRED = [
    *ON_DEMAND.values(),
    "chardet",
    "dateutil.parser",
    "icu4py.breakers",
    "icu4py.messageformat",
    "rapidfuzz.distance",
    "rapidfuzz.fuzz",
    "searchui.documents.readers.folder",
    "searchui.documents.readers.references.bibtex_syntax",
    "simplemma.strategies.dictionaries",
    "sknetwork.clustering",
]


def warm_up() -> None:
    """Run each algorithm and model once, so that what they load is there before the workers fork."""
    for module in DEFERRED:
        import_module(module)
    latex.converter()
    # For good, since requests overlap and the workers already share the cores.
    threadpool_limits(1, "blas")
    english.READ_ROWS.places(np.arange(english.ROWS))
    documents = as_documents(islice(bundled_sample.records(), 50))
    for algorithm in ALGORITHMS:
        cluster(documents, algorithm=algorithm, fetch=False, progress=False)
    for model in MODELS.values():
        if model.is_ready:
            encoder.load(model.folder).encode(["Sheaf"])
