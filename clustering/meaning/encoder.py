"""A sentence encoder on the CPU: one vector for a whole text."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from clustering.arrays import Floats, number, unit_rows
from clustering.progress import Progress

MAX_PIECES = 256
# Few pieces are longer, so the rest of a text need not even be cut.
MAX_LETTERS = 10 * MAX_PIECES
MAX_THREADS = 8
TEXTS_BETWEEN_REPORTS = 64
TELEMETRY_SWITCH = "ORT_DISABLE_TELEMETRY"

starting = Lock()


def bert_cutter(path: Path) -> Callable[[str], list[int]]:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PIECES)
    return lambda text: tokenizer.encode(text).ids


def xlm_cutter(path: Path) -> Callable[[str], list[int]]:
    """The model's tokenizer.json cuts alike, but takes five times the memory."""
    processor = SentencePieceProcessor(model_file=str(path))
    start, end, unknown = 0, 2, 3
    # The model has one more special piece than the processor, whose 0 is the unknown one.
    return lambda text: [
        start,
        *[id + 1 if id else unknown for id in processor.encode(text)[: MAX_PIECES - 2]],
        end,
    ]


@contextmanager
def telemetry_off() -> Iterator[None]:
    """ONNX Runtime reports to its makers, for as long as it runs, unless this is set while it starts."""
    with starting:
        before = os.environ.get(TELEMETRY_SWITCH)
        try:
            os.environ[TELEMETRY_SWITCH] = "1"
            yield
        finally:
            if before is None:
                os.environ.pop(TELEMETRY_SWITCH, None)
            else:
                os.environ[TELEMETRY_SWITCH] = before


class Encoder:
    """Threads may share it, and it may be loaded before a fork: it keeps no threads of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.table = self.map_table()
        xlm = folder / "sentencepiece.bpe.model"
        self.cut = xlm_cutter(xlm) if xlm.exists() else bert_cutter(folder / "tokenizer.json")
        """Returns a text's pieces, between the signs for its start and its end."""

    def map_table(self) -> Floats:
        """Return a row for each piece, read from the file as it is needed."""
        return np.asarray(np.load(self.folder / "pieces.npy", mmap_mode="r"))

    @cached_property
    def layers(self) -> Any:
        with telemetry_off():
            import onnxruntime

            settings = onnxruntime.SessionOptions()
            settings.intra_op_num_threads = 1
            return onnxruntime.InferenceSession(
                self.folder / "layers.onnx", settings, ["CPUExecutionProvider"]
            )

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Floats:
        """Return a unit row for each text.

        Texts go through one by one, which is as quick as batches, and keeps a vector free of the others.
        """
        # A lone surrogate is no text to a tokenizer.
        distinct, rows = number([text[:MAX_LETTERS].encode(errors="ignore").decode() for text in texts])
        vectors = np.zeros((len(distinct), self.table.shape[1]), np.float32)
        layers = self.layers

        def encode_one(text: str) -> Floats:
            ids = self.cut(text)
            given = {"pieces": self.table[ids][None].astype(np.float32), "places": np.arange(len(ids))}
            mean: Floats = layers.run(None, given)[0][0].mean(axis=0)
            return mean

        with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as threads:
            for start in range(0, len(distinct), TEXTS_BETWEEN_REPORTS):
                batch = distinct[start : start + TEXTS_BETWEEN_REPORTS]
                vectors[start : start + len(batch)] = list(threads.map(encode_one, batch))
                if progress:
                    progress(start + len(batch), len(distinct))
        return unit_rows(vectors)[rows]


@cache
def load(folder: Path) -> Encoder:
    return Encoder(folder)
