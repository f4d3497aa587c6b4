"""What the documents of each folder are like, and how near a new one must be to join them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Flags, Floats, Ints, Sparse, flag, indicator
from clustering.filing.placing import Places
from clustering.model import Cluster

LEFT_OUT = 0.03


@dataclass(frozen=True)
class Prototypes:
    """Each is the direction of a group of documents, and has a row in every array."""

    dense: Floats
    words: Sparse
    least: Floats
    """The nearness that it takes to join."""
    folders: Sparse
    """Shape (prototypes, folders): where those who join it are filed."""

    def nearness(self, places: Places) -> Floats:
        """Return shape (documents, prototypes)."""
        found: Floats = places.dense @ self.dense.T + (places.words @ self.words.T).toarray()
        return found


def walk(clusters: Sequence[Cluster]) -> Iterator[Cluster]:
    """Yield each folder, and then those inside it."""
    for each in clusters:
        yield each
        yield from walk(each.children)


def learn_prototypes(places: Places, worded: Flags, held: list[Ints], own: list[Ints]) -> Prototypes:
    """`held` has each folder's documents, and `own` those of them that are in none of its subfolders."""
    size = len(worded)
    groups = [group for members in own if len(group := members[worded[members]])]
    if not groups:
        nothing = np.zeros(0, int)
        return Prototypes(*places.take(nothing), np.zeros(0, np.float32), csr_array((0, len(held))))
    members = indicator(groups, size)
    dense, words = members @ places.dense, csr_array(members @ places.words)
    lengths = np.sqrt((dense**2).sum(axis=1) + (words**2).sum(axis=1))
    sizes = np.array([len(group) for group in groups])
    shared = (members @ indicator(held, size).T).toarray()
    found = Prototypes(
        dense / lengths[:, None],
        csr_array(words / lengths[:, None]),
        np.zeros(len(groups), np.float32),
        csr_array(2 * shared > sizes[:, None]),
    )
    near = found.nearness(places)
    square = (places.dense**2).sum(axis=1) + (places.words**2).sum(axis=1)
    for index, group in enumerate(groups):
        product = near[group, index] * lengths[index]
        rest = np.sqrt(np.maximum(lengths[index] ** 2 - 2 * product + square[group], 1e-4))
        near[group, index] = (product - square[group]) / rest
    found.least[:] = np.quantile(near.max(axis=1)[flag(np.concatenate(groups), size)], LEFT_OUT)
    return found
