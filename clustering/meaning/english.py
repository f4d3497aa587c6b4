"""Word vectors: WordLlama's table of word pieces, read from its own wheel."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from threading import Lock
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from clustering.arrays import Floats, Ints, distinct
from clustering.memo import PackedMemo
from clustering.text.tokens import word_key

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
    content = np.memmap(packaged(f"weights/{TABLE}.safetensors"), mode="r")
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
            if (unread := rows[self.place[rows] < 0]).size:
                unread = distinct(unread)
                start, stop = self.count, self.count + len(unread)
                self.vectors[start:stop] = stored_table()[unread]
                self.count, self.place[unread] = stop, np.arange(start, stop)
            return self.place[rows]


READ_ROWS = ReadRows()


@cache
def piece_model() -> Any:
    return Tokenizer.from_file(packaged("tokenizers/l2_supercat_tokenizer_config.json")).model


def pieces(forms: list[str]) -> Iterator[bytes]:
    """Pack the rows of the table that add up to each word, and a 0 to end them."""
    tokenize = piece_model().tokenize
    for word in map(word_key, forms):
        ids = [piece.id for piece in tokenize("▁" + word.replace(" ", "▁"))]
        # Pieces make "IL-6" and "IL-10" nearly one word. Some arbitrary ones of its own keep each code apart.
        if not word.isalpha() and CODE.search(word):
            ids += [crc32(f"{salt}{word}".encode()) % ROWS for salt in range(ARBITRARY_PIECES)]
        yield array("i", [*filter(None, ids), 0]).tobytes()


PIECES = PackedMemo(pieces, np.intc)


def word_vectors(forms: Sequence[str]) -> Floats:
    """Return shape (forms, dimensions). A longer vector marks a more telling word."""
    ids = PIECES.read(forms)
    bounds = np.append(-1, np.flatnonzero(ids == 0)).astype(np.intc) + 1
    chosen = csr_array((np.sign(ids).astype(np.float32), READ_ROWS.places(ids), bounds), (len(forms), ROWS))
    vectors: Floats = chosen @ READ_ROWS.vectors
    return vectors
