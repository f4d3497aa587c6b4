"""A copy of a fitted document goes where that one is, even if a person put it where nothing is like it."""

from collections.abc import Sequence
from hashlib import blake2s

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Floats, Ints, offsets
from clustering.model import Cluster, Document

OF_EMPTY_TEXT = 0


def fingerprints(documents: Sequence[Document], own_vectors: Floats | None) -> Ints:
    """Return 64 bits for each text, with the caller's vector of it. Saved files rely on this very recipe."""
    prints = np.full(len(documents), OF_EMPTY_TEXT, np.int64)
    for number, each in enumerate(documents):
        if each.title.strip() or each.snippet.strip():
            content = f"{each.title}\0{each.snippet}".encode(errors="surrogatepass")
            if own_vectors is not None:
                content += own_vectors[number].astype("<f2").tobytes()
            prints[number] = int.from_bytes(blake2s(content, digest_size=8).digest(), "little", signed=True)
    return prints


class Originals:
    def __init__(self, prints: Ints, folders: Sequence[Cluster]) -> None:
        last_first = reversed(list(enumerate(prints.tolist())))
        self.positions = {each: position for position, each in last_first if each != OF_EMPTY_TEXT}
        # 1 is added, since a strength may be 0.
        strengths = np.array([each for folder in folders for each in folder.strengths]) + 1
        positions = np.array([each for folder in folders for each in folder.documents], int)
        bounds = offsets(np.array([len(folder.documents) for folder in folders], int))
        self.strengths = csr_array(csr_array((strengths, positions, bounds), (len(folders), len(prints))).T)

    def overrule(self, strengths: Floats, prints: Ints) -> None:
        """Give each copy its original's row of `strengths`, which is -1 where it is not in a folder."""
        originals = np.array([self.positions.get(each, -1) for each in prints.tolist()])
        strengths[originals >= 0] = self.strengths[originals[originals >= 0]].toarray() - 1
