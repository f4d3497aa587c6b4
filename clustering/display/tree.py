"""Folders as a short tree, for a terminal or a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Self

MAX_LINES = 30
MAX_FOLDERS, MAX_SUBFOLDERS = 20, 10
MAX_LABEL = 60
# A notebook folds the subfolders away, so it has room for more.
MAX_ENTRIES = 30
WORDS_SHOWN = 5
INDENT = "margin-left:1.06em"  # as wide as the triangle of <summary>


@dataclass(frozen=True)
class Branch:
    label: str
    count: int
    children: Sequence[Self] = ()
    words: Sequence[str] = ()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def short(label: str) -> str:
    label = " ".join(label.split())
    return label if len(label) <= MAX_LABEL else f"{label[: MAX_LABEL - 1]}…"


def listed(words: Sequence[str]) -> str:
    return short(", ".join(words[:WORDS_SHOWN]))


def as_text(heading: str, folders: Sequence[Branch], last: Sequence[Branch] = ()) -> str:
    """The first folders, with as many subfolders as there is room for. `last` is never left out."""
    shown = folders[:MAX_FOLDERS]
    width = len(f"{max((each.count for each in [*shown, *last]), default=0):,}") + 2

    def line(folder: Branch, indent: str = "") -> str:
        return f"{folder.count:{width},}  {indent}{short(folder.label)}"

    def lines_of(folder: Branch, most: int) -> list[str]:
        hidden = max(len(folder.children) - most, 0)
        note = f" (+{counted(hidden, 'subfolder')})" if hidden else ""
        return [line(folder) + note, *(line(child, "  ") for child in folder.children[:most])]

    more = len(folders) - len(shown)
    rest = [f"{'…':>{width}}  {counted(more, 'more folder')}"] if more else []
    for most in range(MAX_SUBFOLDERS, -1, -1):
        body = [text for folder in shown for text in lines_of(folder, most)]
        lines = [heading, *body, *rest, *map(line, last)]
        if len(lines) <= MAX_LINES:
            break
    return "\n".join(lines)


def as_html(heading: str, folders: Sequence[Branch], last: Sequence[Branch] = ()) -> str:
    """It sets no colours, so it suits a light notebook and a dark one."""
    return (
        f'<div style="line-height:1.6;text-align:start"><strong>{escape(heading)}</strong>'
        f"{entries(folders, MAX_ENTRIES, 'folder')}{''.join(map(entry, last))}</div>"
    )


def entries(folders: Sequence[Branch], most: int, noun: str) -> str:
    more = len(folders) - most
    rest = f'<div style="{INDENT}">… {counted(more, f"more {noun}")}</div>' if more > 0 else ""
    return "".join(map(entry, folders[:most])) + rest


def entry(folder: Branch) -> str:
    words = escape(listed(folder.words))
    line = (
        f"<bdi>{escape(short(folder.label))}</bdi> <b>{folder.count:,}</b>"
        f' <small style="opacity:.75;margin-left:.5em"><bdi>{words}</bdi></small>'
    )
    if not folder.children:
        return f'<div style="{INDENT}">{line}</div>'
    return (
        f'<details><summary style="display:list-item;cursor:pointer">{line}</summary>'
        f'<div style="{INDENT}">{entries(folder.children, MAX_SUBFOLDERS, "subfolder")}</div></details>'
    )
