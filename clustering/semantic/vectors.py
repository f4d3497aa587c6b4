"""Word vectors: WordLlama's table of word pieces, read from its own wheel."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import chain
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from clustering.arrays import Floats, offsets

DIMENSIONS = 256
CODE = re.compile(r"[\d+#]|\.js$")


def packaged(path: str) -> str:
    # Importing wordllama would reconfigure logging, and its loader would try a download.
    return str(distribution("wordllama").locate_file(f"wordllama/{path}"))


@cache
def piece_table() -> Floats:
    table = load_file(packaged("weights/l2_supercat_256.safetensors"))["embedding.weight"]
    return table.astype(np.float32)


@cache
def piece_model() -> Tokenizer:
    return Tokenizer.from_file(packaged("tokenizers/l2_supercat_tokenizer_config.json"))


@lru_cache(100_000)
def pieces(word: str) -> tuple[int, ...]:
    return tuple([piece.id for piece in piece_model().model.tokenize("▁" + word.replace(" ", "▁"))])


def word_vectors(words: Sequence[str]) -> Floats:
    """Return shape (words, DIMENSIONS). A longer vector marks a more telling word."""
    rows = list(map(pieces, words))
    bounds = offsets(np.fromiter(map(len, rows), np.int64, len(rows)))
    ids = np.fromiter(chain.from_iterable(rows), np.int64, bounds[-1])
    table = piece_table()
    vectors: Floats = csr_array((np.ones(len(ids), np.float32), ids, bounds), (len(rows), len(table))) @ table
    # Pieces make "IL-6" and "IL-10" nearly one word. A twist of its own keeps each code apart.
    for row in [row for row, word in enumerate(words) if not word.isalpha() and CODE.search(word)]:
        twist = np.roll(vectors[row], 1 + crc32(words[row].encode()) % (DIMENSIONS - 1))
        vectors[row] = 0.6 * vectors[row] + 0.8 * twist
    return vectors
