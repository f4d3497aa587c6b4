"""Word vectors: WordLlama's table of word pieces, read from its own wheel."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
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

# Rows take memory only once they are read. Threads that read the same row write the same numbers.
READ_ROWS = np.zeros((ROWS, DIMENSIONS), np.float32)
IS_READ = np.zeros(ROWS, bool)


def packaged(path: str) -> str:
    # Importing wordllama would reconfigure logging, and its loader would try a download.
    return str(distribution("wordllama").locate_file(f"wordllama/{path}"))


@cache
def stored_table() -> NDArray[np.float16]:
    """Map the file's only tensor. Before it come eight bytes with the length of a header, and the header."""
    content = np.memmap(packaged(f"weights/{TABLE}.safetensors"), mode="r")
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    return content[start:].view("<f2").reshape(ROWS, DIMENSIONS)


def piece_table(needed: Ints) -> Floats:
    """Return the table, with at least the `needed` rows read. One list needs few of them."""
    if (unread := needed[~IS_READ[needed]]).size:
        unread = distinct(unread)
        READ_ROWS[unread] = stored_table()[unread]
        IS_READ[unread] = True
    return READ_ROWS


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
    table = piece_table(ids)
    bounds = np.append(-1, np.flatnonzero(ids == 0)).astype(np.intc) + 1
    vectors: Floats = (
        csr_array((np.sign(ids).astype(np.float32), ids, bounds), (len(forms), len(table))) @ table
    )
    return vectors
