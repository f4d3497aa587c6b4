"""One number for each document, which stands for the folder and subfolder of its row in `table()`."""

from collections.abc import Sequence

import numpy as np

from clustering.arrays import Ints
from clustering.filing.tree import own_documents
from clustering.model import Cluster, Clustering, strongest

Place = tuple[int, int | None]
"""The index of a folder, and of its subfolder if any."""


def numbered(clusters: Sequence[Cluster]) -> dict[Place, Cluster]:
    """Return the leaves in the tree's order, and then the folders that have documents in no subfolder."""
    leaves: dict[Place, Cluster] = {}
    parents: dict[Place, Cluster] = {}
    for top, folder in enumerate(clusters):
        leaves |= {(top, sub): child for sub, child in enumerate(folder.children)}
        if not folder.children:
            leaves[top, None] = folder
        elif len(own_documents(folder)):
            parents[top, None] = folder
    return leaves | parents


def labels_of(found: Clustering, fitted: Sequence[Cluster]) -> Ints:
    """`found` has the same tree as `fitted`, whose documents decide which folders have a number."""
    numbers = {place: number for number, place in enumerate(numbered(fitted))}
    tops, subs = strongest(found.clusters), [strongest(folder.children) for folder in found.clusters]
    labels = np.full(len(tops) + len(found.other), -1)
    for position, (top, _) in tops.items():
        labels[position] = numbers[top, subs[top][position][0] if position in subs[top] else None]
    return labels
