"""Similar results, related terms and outlines of a stored set.

Each costs about a clustering, so none is worked out until a link asks for it, and each is remembered.
"""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache import cache
from django.core.exceptions import BadRequest

from clustering import ClusteringError, Document
from clustering.related import Node, outline, related_terms, similar_documents
from searchui.documents.record import as_documents
from searchui.search.models import Clustering

T = TypeVar("T")
REMEMBERED_SECONDS = 1800


def remembered(clustering: Clustering, question: object, answer: Callable[[], T]) -> T:
    key = f"nearby-{clustering.pk}-{sha256(repr(question).encode()).hexdigest()}"
    return cast(T, cache.get_or_set(key, answer, REMEMBERED_SECONDS))


def documents(clustering: Clustering, positions: Sequence[int]) -> list[Document]:
    return as_documents(clustering.result_set.records[position] for position in positions)


def similar(clustering: Clustering, scope: Sequence[int], position: int) -> list[int]:
    """The result itself, then those of the scope that are most like it."""

    def answer() -> list[int]:
        query = clustering.result_set.query
        found = similar_documents(documents(clustering, scope), scope.index(position), query=query)
        return [position, *(scope[number] for number in found)]

    try:
        return remembered(clustering, ("similar", position), answer)
    except ClusteringError as error:
        raise BadRequest(f"Similar results cannot be found. {error}") from error


def terms(clustering: Clustering, scope: Sequence[int], positions: Sequence[int]) -> list[str]:
    def answer() -> list[str]:
        chosen = set(positions)
        numbers = [number for number, position in enumerate(scope) if position in chosen]
        query = clustering.result_set.query
        return related_terms(documents(clustering, scope), numbers, query=query, **clustering.options)

    return remembered(clustering, ("terms", positions), answer) if positions else []


def nodes(clustering: Clustering, positions: Sequence[int], topology: str) -> list[Node]:
    def answer() -> list[Node]:
        options = clustering.options | {"topology": topology}
        return outline(documents(clustering, positions), query=clustering.result_set.query, **options)

    return remembered(clustering, ("nodes", positions, topology), answer)
