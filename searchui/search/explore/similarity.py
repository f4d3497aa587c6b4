"""Similar results, related terms and outlines of a stored set.

Each costs about a clustering, so none is worked out until a link asks for it, and each is remembered.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache import cache
from django.core.exceptions import BadRequest

from clustering import ClusteringError, Document
from clustering.related import Neighbourhoods, Node, outline, related_terms
from searchui.documents.preset_files import OptionValues
from searchui.limits import slot_for, workings
from searchui.search.models import Clustering

T = TypeVar("T")
REMEMBERED_SECONDS = 1800


def remembered(clustering: Clustering, question: object, answer: Callable[[], T]) -> T:
    key = f"similarity-{clustering.pk}-{sha256(repr(question).encode()).hexdigest()}"
    return cast(T, cache.get_or_set(key, answer, REMEMBERED_SECONDS))


@contextmanager
def working_on(clustering: Clustering, positions: Sequence[int]) -> Iterator[list[Document]]:
    documents = clustering.result_set.documents_at(positions)
    with slot_for(documents):
        yield documents


def similar(clustering: Clustering, scope: Sequence[int], position: int) -> list[int]:
    """The result itself, then those of the scope that are most like it."""

    def read() -> Neighbourhoods:
        with working_on(clustering, scope) as documents:
            return Neighbourhoods(documents, clustering.result_set.subject)

    def answer() -> list[int]:
        found = workings.kept(("neighbourhoods", clustering.pk), read).similar_to(scope.index(position))
        return [position, *(scope[number] for number in found)]

    try:
        return remembered(clustering, ("similar", position), answer)
    except ClusteringError as error:
        raise BadRequest(f"Similar results cannot be found. {error}") from error


def terms(
    clustering: Clustering, scope: Sequence[int], positions: Sequence[int], options: OptionValues
) -> list[str]:
    def answer() -> list[str]:
        chosen = set(positions)
        numbers = [number for number, position in enumerate(scope) if position in chosen]
        query = clustering.result_set.subject
        with working_on(clustering, scope) as documents:
            return related_terms(documents, numbers, query=query, **options)

    return remembered(clustering, ("terms", positions, options), answer) if positions else []


def nodes(clustering: Clustering, positions: Sequence[int], topology: str) -> list[Node]:
    def answer() -> list[Node]:
        options = clustering.options | {"topology": topology}
        with working_on(clustering, positions) as documents:
            return outline(documents, query=clustering.result_set.subject, **options)

    return remembered(clustering, ("nodes", positions, topology), answer)
