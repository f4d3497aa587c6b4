"""What is read from one file of a folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

DAMAGED = "damaged, locked or unreadable content"
FOREIGN = "another format"


class Unreadable(Exception):
    """The message follows "Skipped 3 with"."""


@dataclass(frozen=True)
class Content:
    media_type: str
    title: str  # empty if the file's name has to do
    parts: list[str]  # of its text
    has_pages: bool = False  # the parts are its pages
    cells: Mapping[str, str] = field(default_factory=dict)  # its address and date
    decode: Callable[[Path], str] | None = None  # for a text file: how it was read
