"""The ids that a caller gives their documents, and gets back beside the positions."""

from collections.abc import Sequence

from clustering import Cluster, Clustering
from searchui.api.schemas import Document, Id
from searchui.limits import Refused


def ids_of(documents: Sequence[Document]) -> list[Id]:
    """Return an id for each document, or none at all."""
    if all(each.id is None for each in documents):
        return []
    positions: dict[Id, int] = {}
    for position, each in enumerate(documents):
        if each.id is None:
            raise Refused(f"documents.{position} has no id. Give every document an id, or none of them.")
        if positions.setdefault(each.id, position) != position:
            raise Refused(
                f"documents.{positions[each.id]} and documents.{position} have the same id, {each.id!r}. "
                "Give each its own."
            )
    return list(positions)


def with_ids(found: Clustering, ids: Sequence[Id]) -> dict[str, object]:
    def folders(clusters: Sequence[Cluster]) -> list[dict[str, object]]:
        return [
            each.as_dict() | {"ids": [ids[at] for at in each.documents], "children": folders(each.children)}
            for each in clusters
        ]

    return found.as_dict() | {
        "clusters": folders(found.clusters),
        "other_ids": [ids[at] for at in found.other],
    }
