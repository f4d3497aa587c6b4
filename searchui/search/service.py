"""The way of a query: sources, a stored result set, stored folders."""

from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from itertools import islice
from typing import Any

from clustering import ALGORITHMS, cluster
from searchui.documents import bundled
from searchui.documents.record import as_documents
from searchui.search.models import Clustering, ResultSet, Search, Upload
from searchui.sources.asking import Reply, ask_all
from searchui.sources.models import Source

VERSION = version("sheaf")


def run_search(query: str, sources: Sequence[Source], limit: int) -> ResultSet:
    delete_expired()
    outcomes: dict[int, dict[str, Any]] = {}
    hits, _ = ask_all(sources, query, limit, lambda reply: outcomes.update({reply.source.pk: stored(reply)}))
    return ResultSet.objects.create(
        query=query,
        limit=limit,
        hits=[asdict(hit) for hit in hits],
        outcomes=[outcomes[source.pk] for source in sources],
        source_ids=[source.pk for source in sources],
    )


def stored(reply: Reply) -> dict[str, Any]:
    """A reply's outcome as it is kept. Only admins are shown `fix`."""
    return asdict(reply.outcome) | {"fix": reply.fix}


def clustering_of(result_set: ResultSet, algorithm: str) -> Clustering:
    """Return the set's folders by this algorithm, made on first use."""
    recipe = {"algorithm": algorithm, "options": {}, "version": VERSION}
    if made := result_set.clusterings.filter(selection__isnull=True, **recipe).first():
        return made
    # Not get_or_create, which would hold the database's write lock while clustering.
    found = cluster(as_documents(result_set.records), query=result_set.query, algorithm=algorithm)
    return result_set.clusterings.create(folders=found.as_dict(), **recipe)


def delete_expired() -> None:
    ResultSet.objects.filter(ResultSet.expired()).only("pk").delete()
    Search.objects.filter(Search.expired()).delete()
    Upload.objects.filter(result_sets=None).only("pk").delete()


def warm_up() -> None:
    """Run each algorithm once, so that what it loads on first use is there before the workers fork."""
    documents = as_documents(islice(bundled.records(), 50))
    for algorithm in ALGORITHMS:
        cluster(documents, algorithm=algorithm)
