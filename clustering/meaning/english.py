"""Word vectors: WordLlama's table of word pieces, read from its own wheel."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from clustering.arrays import Floats
from clustering.memo import PackedMemo
from clustering.text.tokens import word_key

# Saved folders name the table that they need.
TABLE = "l2_supercat_256"
ARBITRARY_PIECES = 3
CODE = re.compile(r"[\d+#]|\.js$")


def packaged(path: str) -> str:
    # Importing wordllama would reconfigure logging, and its loader would try a download.
    return str(distribution("wordllama").locate_file(f"wordllama/{path}"))


@cache
def piece_table() -> Floats:
    table = load_file(packaged(f"weights/{TABLE}.safetensors"))["embedding.weight"]
    return table.astype(np.float32)


@cache
def piece_model() -> Any:
    return Tokenizer.from_file(packaged("tokenizers/l2_supercat_tokenizer_config.json")).model


def pieces(forms: list[str]) -> Iterator[bytes]:
    """Pack the rows of the table that add up to each word, and a 0 to end them."""
    tokenize, rows = piece_model().tokenize, len(piece_table())
    for word in map(word_key, forms):
        ids = [piece.id for piece in tokenize("▁" + word.replace(" ", "▁"))]
        # Pieces make "IL-6" and "IL-10" nearly one word. Some arbitrary ones of its own keep each code apart.
        if not word.isalpha() and CODE.search(word):
            ids += [crc32(f"{salt}{word}".encode()) % rows for salt in range(ARBITRARY_PIECES)]
        yield array("i", [*filter(None, ids), 0]).tobytes()


PIECES = PackedMemo(pieces, np.intc)


def word_vectors(forms: Sequence[str]) -> Floats:
    """Return shape (forms, dimensions). A longer vector marks a more telling word."""
    ids, table = PIECES.read(forms), piece_table()
    bounds = np.append(-1, np.flatnonzero(ids == 0)).astype(np.intc) + 1
    vectors: Floats = (
        csr_array((np.sign(ids).astype(np.float32), ids, bounds), (len(forms), len(table))) @ table
    )
    return vectors
