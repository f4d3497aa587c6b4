"""Word vectors for some fifty languages at once: the multilingual encoder's table, without its layers."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Floats, offsets
from clustering.meaning.encoder import load
from clustering.meaning.models import MULTILINGUAL

# A piece as frequent as this counts half (Arora, Liang and Ma, 2017).
COMMON = 1e-4


def word_vectors(forms: Sequence[str]) -> Floats:
    """Return shape (forms, dimensions). Letter case matters, as it does to the model."""
    encoder = load(MULTILINGUAL.folder)
    pieces = [encoder.cut(form)[1:-1] for form in forms]
    used, columns = np.unique(np.fromiter(chain.from_iterable(pieces), int), return_inverse=True)
    weights = COMMON / (COMMON + np.load(encoder.folder / "frequencies.npy", mmap_mode="r")[used])
    rows = encoder.table[used] - np.load(encoder.folder / "mean.npy")
    bounds = offsets(np.array([len(ids) for ids in pieces], int))
    vectors: Floats = csr_array((weights[columns], columns, bounds), (len(forms), len(used))) @ rows
    return vectors
