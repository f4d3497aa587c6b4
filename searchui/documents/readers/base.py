"""What every reader shares."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO


class ReadError(ValueError):
    """A file cannot be read. The message is fit for users."""


@dataclass
class Notes:
    """What a reader learns besides the records. Complete once they have all been read."""

    query: str = ""
    empty: int = 0  # records skipped for having neither title nor text

    @property
    def skipped(self) -> str:
        return f"Records skipped for having neither title nor text: {self.empty:,}."


def open_text(path: Path) -> TextIO:
    """Open UTF-8, or the UTF-16 that Windows tools write, with or without a byte order mark."""
    with path.open("rb") as file:
        return path.open(encoding=json.detect_encoding(file.read(4)))
