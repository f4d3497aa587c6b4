"""The pieces that a model cuts words into."""

from collections.abc import Callable, Sequence
from itertools import chain
from struct import Struct

import numpy as np

from clustering.arrays import Ints, offsets
from clustering.memo import PackedMemo

# A row has the number of a word's pieces, and then the pieces. The few words with more are cut each time.
MAX_PIECES = 15
PACKINGS = [Struct(f"{1 + size}i{4 * (MAX_PIECES - size)}x") for size in range(MAX_PIECES + 1)]
FILLED = np.tri(MAX_PIECES + 1, MAX_PIECES, -1, bool)
"""By that number, the cells that hold a piece."""


class PieceMemo:
    def __init__(self, cut: Callable[[str], list[int]]) -> None:
        self.cut = cut
        self.rows = PackedMemo(lambda words: map(pack, map(cut, words)), (np.intc, 1 + MAX_PIECES))

    def read(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """Return all the pieces, and the bounds of each word's among them."""
        rows = self.rows.read(words)
        sizes = rows[:, 0]
        is_long = sizes > MAX_PIECES
        kept = np.where(is_long, 0, sizes)
        pieces = rows[:, 1:][FILLED.take(kept, axis=0)]
        if (long := is_long.nonzero()[0]).size:
            more = chain.from_iterable(self.cut(words[index]) for index in long.tolist())
            pieces = np.insert(pieces, offsets(kept)[long].repeat(sizes[long]), list(more))
        return pieces, offsets(sizes).astype(np.intc)


def pack(pieces: list[int]) -> bytes:
    size = len(pieces)
    return PACKINGS[size].pack(size, *pieces) if size <= MAX_PIECES else PACKINGS[0].pack(size)
