"""Word vectors for some fifty languages at once: the multilingual encoder's table, without its layers."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Floats, offsets
from clustering.meaning.encoder import load
from clustering.meaning.models import MULTILINGUAL
from clustering.memo import PackedMemo

# A piece as frequent as this counts half (Arora, Liang and Ma, 2017).
COMMON = 1e-4
WORD_END = -1


class Table:
    def __init__(self, folder: Path) -> None:
        self.encoder = load(folder)
        self.frequencies = np.load(folder / "frequencies.npy")
        self.mean = np.load(folder / "mean.npy")
        self.pieces = PackedMemo(self.cut, np.intc)

    def cut(self, forms: list[str]) -> Iterator[bytes]:
        return (array("i", [*self.encoder.cut(form)[1:-1], WORD_END]).tobytes() for form in forms)

    def vectors(self, forms: Sequence[str]) -> Floats:
        ids = self.pieces.read(forms)
        bounds = offsets(np.diff(np.flatnonzero(ids == WORD_END), prepend=-1) - 1)
        used, columns = np.unique(ids[ids != WORD_END], return_inverse=True)
        weights = COMMON / (COMMON + self.frequencies[used])
        rows = self.encoder.table[used].astype(np.float32)
        rows -= self.mean
        vectors: Floats = csr_array((weights[columns], columns, bounds), (len(forms), len(used))) @ rows
        return vectors


table_in = cache(Table)


def word_vectors(forms: Sequence[str]) -> Floats:
    """Return shape (forms, dimensions). Letter case matters, as it does to the model."""
    return table_in(MULTILINGUAL.folder).vectors(forms)
