"""Word vectors: WordLlama's table of word pieces, read from its own wheel."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from threading import Lock
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from clustering.arrays import Floats, Ints, Sparse, distinct
from clustering.meaning.pieces import PieceMemo
from clustering.text.spelling import word_key

# Saved folders name the table that they need.
TABLE = "l2_supercat_256"
ROWS, DIMENSIONS = 32_000, 256
ARBITRARY_PIECES = 3
CODE = re.compile(r"[\d+#]|\.js$")


def packaged(path: str) -> str:
    # Importing wordllama would reconfigure logging, and its loader would try a download.
    return str(distribution("wordllama").locate_file(f"wordllama/{path}"))


@cache
def stored_table() -> NDArray[np.float16]:
    """Map the file's only tensor. Before it come eight bytes with the length of a header, and the header."""
    content = np.asarray(np.memmap(packaged(f"weights/{TABLE}.safetensors"), mode="r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    return content[start:].view("<f2").reshape(ROWS, DIMENSIONS)


class ReadRows:
    """The rows that have been needed so far, in 32 bits. Side by side, a few take little memory."""

    def __init__(self) -> None:
        self.vectors = np.zeros((ROWS, DIMENSIONS), np.float32)
        self.count = 0
        self.place = np.full(ROWS, -1, np.intc)
        self.reading = Lock()

    def places(self, rows: Ints) -> Ints:
        """Return where these rows of the table are in `vectors`."""
        with self.reading:
            if (unread := rows[self.place.take(rows) < 0]).size:
                unread = distinct(unread)
                start, stop = self.count, self.count + len(unread)
                self.vectors[start:stop] = stored_table().take(unread, axis=0)
                self.count, self.place[unread] = stop, np.arange(start, stop)
            return self.place.take(rows)


READ_ROWS = ReadRows()


@cache
def piece_model() -> Any:
    return Tokenizer.from_file(packaged("tokenizers/l2_supercat_tokenizer_config.json")).model


def cut(word: str) -> list[int]:
    """Return the rows of the table that add up to a word."""
    ids = [piece.id for piece in piece_model().tokenize("▁" + word.replace(" ", "▁"))]
    # Pieces make "IL-6" and "IL-10" nearly one word. Some arbitrary ones of its own keep each code apart.
    if not word.isalpha() and CODE.search(word):
        ids += filter(None, [crc32(f"{salt}{word}".encode()) % ROWS for salt in range(ARBITRARY_PIECES)])
    return ids


PIECES = PieceMemo(cut)


def word_vectors(forms: Sequence[str]) -> Floats:
    """Return shape (forms, dimensions). A longer vector marks a more telling word."""
    ids, bounds = PIECES.read([word_key(form) for form in forms])
    ones = np.ones(len(ids), np.float32)
    chosen: Sparse = csr_array((ones, READ_ROWS.places(ids), bounds), (len(forms), ROWS))
    vectors: Floats = chosen @ READ_ROWS.vectors
    return vectors
