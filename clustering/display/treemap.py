"""The Map: folders as tiles, with their labels fitted in."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from clustering.display.layout import Box, squarify

# Drawn translucent, so that they suit a light page and a dark one.
COLOURS = ("#14a38b", "#3d8bd9", "#e0a020", "#9a6fd6", "#e06c55", "#6aa832", "#d9609f", "#22a7c4")
GREY = "#8a9591"
SIZES = (18, 16, 14, 13, 12, 11, 10)  # of type, in pixels
LEADING = 1.2
PADDING = 3
HEADING = 26  # the strip that names a folder above its subfolders
SMALLEST_AREA = 5000  # about what a label of two words needs
PIECE = re.compile(r"[\u2e80-\u9fff] ?|[^\s\u2e80-\u9fff-]+-? ?|- ?")  # a line may end after each


class Drawable(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def count(self) -> int: ...
    @property
    def children(self) -> Sequence[Self]: ...


Folder = TypeVar("Folder", bound=Drawable)


@dataclass(frozen=True)
class Line:
    text: str
    y: float
    is_count: bool = False


@dataclass(frozen=True)
class Tile(Generic[Folder]):
    folder: Folder
    box: Box
    colour: str
    size: int
    lines: Sequence[Line]
    nested: bool = False

    @property
    def middle(self) -> float:
        return self.box.x + self.box.width / 2


@dataclass(frozen=True)
class Map(Generic[Folder]):
    width: int
    height: int
    tiles: Sequence[Tile[Folder]]  # a folder comes before its subfolders, which lie on it


def draw(top: Sequence[Folder], other: Folder, width: int, height: int) -> Map[Folder]:
    """Lay out the folders that are not empty. Many folders make the map taller."""
    colours = {id(folder): COLOURS[at % len(COLOURS)] for at, folder in enumerate(top)}
    folders = by_size(top) + by_size([other])
    count = sum(1 + len(by_size(folder.children)) for folder in folders)
    height = max(height, round(1.4 * count * SMALLEST_AREA / width))
    return Map(
        width,
        height,
        [
            tile
            for folder, box in arrange(folders, Box(0, 0, width, height))
            for tile in tiles_of(folder, box.inset(1.5), colours.get(id(folder), GREY))
        ],
    )


def by_size(folders: Sequence[Folder]) -> list[Folder]:
    return sorted((folder for folder in folders if folder.count), key=lambda folder: -folder.count)


def arrange(folders: Sequence[Folder], box: Box) -> list[tuple[Folder, Box]]:
    least = sum(folder.count for folder in folders) * SMALLEST_AREA / (box.width * box.height)
    return list(zip(folders, squarify([max(each.count, least) for each in folders], box), strict=True))


def tiles_of(folder: Folder, box: Box, colour: str) -> Iterator[Tile[Folder]]:
    children, inside = by_size(folder.children), box.inset(2, top=HEADING)
    if not children or inside.width * inside.height < 0.6 * SMALLEST_AREA * len(children):
        yield labelled(folder, box, colour)
        return
    count, room = f" · {folder.count}", box.width - 2 * PADDING
    size = next((size for size in SIZES[2:] if ems(folder.label + count) * size <= room), SIZES[-1])
    heading = shortened(folder.label, room / size - ems(count)) + count
    yield Tile(folder, box, colour, size, [Line(heading, box.y + HEADING / 2 + 0.45 * size)])
    for child, place in arrange(children, inside):
        yield labelled(child, place.inset(1), colour, nested=True)


def labelled(folder: Folder, box: Box, colour: str, nested: bool = False) -> Tile[Folder]:
    """In the largest type that shows the whole label, or else cut short in the smallest."""
    largest = 13 if nested or box.width * box.height < 2.5 * SMALLEST_AREA else SIZES[0]
    for size in (size for size in SIZES if size <= largest):
        room, rows = (box.width - 2 * PADDING) / size, int((box.height - PADDING) / (LEADING * size))
        texts = wrapped(folder.label, room)
        if len(texts) < rows and all(ems(text) <= room for text in texts):
            break
    if len(texts) > rows > 0:
        texts[rows - 1 :] = [" ".join(texts[rows - 1 :])]
    shown = [*(shortened(text, room) for text in texts), str(folder.count)][:rows]
    top = box.y + (box.height - len(shown) * LEADING * size) / 2
    lines = [
        Line(text, top + (at * LEADING + 0.95) * size, at == len(texts)) for at, text in enumerate(shown)
    ]
    return Tile(folder, box, colour, size, lines, nested)


def wrapped(label: str, room: float) -> list[str]:
    lines: list[str] = []
    for piece in PIECE.findall(label):
        if lines and ems(lines[-1] + piece.rstrip()) <= room:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def shortened(text: str, room: float) -> str:
    if ems(text) <= room:
        return text
    used = ems("…")
    for at, character in enumerate(text):
        if (used := used + ems(character)) > room:
            return f"{text[:at].rstrip()}…"
    return text


def ems(text: str) -> float:
    """A generous guess at a text's width, since the server does not know the reader's font."""
    return sum(map(character_width, text))


def character_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in "mwMW…@%жшщюЖШЩЮ" or unicodedata.east_asian_width(character) in "WF":
        return 1
    if character in " fijlrtI.,:'·-":
        return 0.36
    return 0.74 if character.isupper() else 0.6
