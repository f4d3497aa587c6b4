"""The way of a query: sources, a stored result set, stored folders."""

from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from itertools import islice

from clustering import ALGORITHMS, cluster
from searchui.documents import bundled
from searchui.documents.record import as_documents
from searchui.search.models import Clustering, ResultSet
from searchui.sources.asking import ask_all
from searchui.sources.models import Source

HITS_PER_SOURCE = 200
VERSION = version("sheaf")


def run_search(query: str, sources: Sequence[Source]) -> ResultSet:
    delete_expired()
    hits, outcomes = ask_all(sources, query, HITS_PER_SOURCE)
    return ResultSet.objects.create(
        query=query,
        hits=[asdict(hit) for hit in hits],
        outcomes=[asdict(outcome) for outcome in outcomes],
        source_ids=[source.pk for source in sources],
    )


def clustering_of(result_set: ResultSet, algorithm: str) -> Clustering:
    """Return the set's folders by this algorithm, made on first use."""
    recipe = {"algorithm": algorithm, "options": {}, "version": VERSION}
    if stored := result_set.clusterings.filter(selection__isnull=True, **recipe).first():
        return stored
    # Not get_or_create, which would hold the database's write lock while clustering.
    found = cluster(as_documents(result_set.records), query=result_set.query, algorithm=algorithm)
    return result_set.clusterings.create(folders=found.as_dict(), **recipe)


def delete_expired() -> None:
    ResultSet.objects.filter(ResultSet.expired()).only("pk").delete()


def warm_up() -> None:
    """Run each algorithm once, so that what it loads on first use is there before the workers fork."""
    documents = as_documents(islice(bundled.records(), 50))
    for algorithm in ALGORITHMS:
        cluster(documents, algorithm=algorithm)
