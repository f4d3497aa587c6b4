"""A tree of folders as a flat list, in which each folder comes before those inside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Ints, Sparse, flag, indicator
from clustering.model import Cluster


def walk(clusters: Sequence[Cluster]) -> Iterator[Cluster]:
    for each in clusters:
        yield each
        yield from walk(each.children)


def emptied(clusters: Sequence[Cluster]) -> list[Cluster]:
    """Return the same folders without their documents."""
    return [
        Cluster(
            each.label,
            each.score,
            [],
            emptied(each.children),
            label_forms=list(each.label_forms),
            distinctive_words=list(each.distinctive_words),
        )
        for each in clusters
    ]


def without_words(clusters: Sequence[Cluster]) -> list[Cluster]:
    """Return a copy without matching words, in which a parent holds its children's and all have strengths."""
    copies = []
    for each in clusters:
        children = without_words(each.children)
        strength = {position: 1.0 for folder in (each, *children) for position in folder.documents}
        strength |= zip(each.documents, each.strengths, strict=False)
        documents = sorted(map(int, strength))
        strengths = [float(strength[position]) for position in documents]
        copies.append(replace(each, documents=documents, children=children, strengths=strengths, words=[]))
    return copies


def unfiled(clusters: Sequence[Cluster], size: int) -> Ints:
    return np.flatnonzero(~flag([position for each in clusters for position in each.documents], size))


def own_documents(folder: Cluster) -> Ints:
    """Return those that are in none of its subfolders."""
    inner = [position for child in folder.children for position in child.documents]
    return np.setdiff1d(np.array(folder.documents, int), inner)


def destinations(clusters: Sequence[Cluster], size: int) -> Sparse:
    """Return shape (folders + 1, folders): where a document goes that is like a folder's own, and how surely.

    That is the folder itself, any other that holds most of the same, and all above them. The last row, for
    the documents in no folder, is empty.
    """
    folders, nothing = list(walk(clusters)), np.zeros(0, int)
    own = indicator([*map(own_documents, folders), nothing], size)
    shares = csr_array(own @ own.T).toarray()[:, :-1] / np.maximum(own.sum(axis=1), 1)[:, None]
    shares[shares <= 0.5] = 0
    for index, folder in enumerate(folders):
        shares[:, index] = shares[:, index : index + len(list(walk([folder])))].max(axis=1)
    return csr_array(shares.astype(np.float32))
