"""Word vectors for some fifty languages at once: the multilingual encoder's table, without its layers."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Floats
from clustering.meaning.encoder import load
from clustering.meaning.models import MULTILINGUAL
from clustering.meaning.pieces import PieceMemo
from clustering.text.morphology.dictionary import word_list
from clustering.threads import meanwhile

# A piece as frequent as this counts half (Arora, Liang and Ma, 2017).
COMMON = 1e-4
MANY_FORMS = 20_000


class Table:
    def __init__(self, folder: Path) -> None:
        self.encoder = load(folder)
        self.frequencies = np.load(folder / "frequencies.npy")
        self.mean = np.load(folder / "mean.npy")
        self.pieces = PieceMemo(lambda form: self.encoder.cut(form)[1:-1])

    def vectors(self, forms: Sequence[str]) -> Floats:
        ids, bounds = self.pieces.read(forms)
        used, columns = np.unique(ids, return_inverse=True)
        weights = COMMON / (COMMON + self.frequencies[used])
        # What has been read of a mapped file stays in the process until the map is closed.
        table = self.encoder.table if len(forms) < MANY_FORMS else self.encoder.map_table()
        rows = table.take(used, axis=0).astype(np.float32)
        rows -= self.mean
        vectors: Floats = csr_array((weights[columns], columns, bounds), (len(forms), len(used))) @ rows
        return vectors


table_in = cache(Table)


def load_with_dictionary(code: str) -> None:
    """Spare a process's first list some waiting: the table loads outside Python, so the two can overlap."""
    if not table_in.cache_info().currsize:
        with meanwhile(lambda: word_list(code)):
            table_in(MULTILINGUAL.folder)


def word_vectors(forms: Sequence[str]) -> Floats:
    """Return shape (forms, dimensions). Letter case matters, as it does to the model."""
    return table_in(MULTILINGUAL.folder).vectors(forms)
