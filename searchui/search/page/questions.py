"""The forms that ask for a folder's new name, or for where a folder or some results should go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.sets import saving
from searchui.search.sets.own_folders.editing import MAX_LABEL_LENGTH, quoted


@dataclass(frozen=True)
class Target:
    key: str
    label: str
    above: str  # the label of its parent
    count: int


@dataclass(frozen=True)
class Question:
    title: str
    url: str
    back_url: str
    field: str = ""  # the label of the field for a name, if there is one
    button: str = ""
    name: str = ""
    targets: Sequence[Target] = ()
    seen: str = ""
    max_length: int = MAX_LABEL_LENGTH


def rename(selection: Selection, folder: Folder) -> Question:
    url = url_of(selection, "rename", subject=folder.key)
    return Question(f"Rename {quoted(folder.label)}", url, selection.link(), "Name", "Rename", folder.label)


def merge(selection: Selection, folder: Folder) -> Question:
    url = url_of(selection, "merge", subject=folder.key)
    others = list(targets(selection.tree.top, but=folder))
    return Question(f"Merge {quoted(folder.label)} into", url, selection.link(), targets=others)


def move(selection: Selection, which: str, positions: Sequence[int]) -> Question:
    tree = selection.tree
    return Question(
        f"Move {saving.describe(selection.result_set, positions, selection.title)} to",
        url_of(selection, "move", result=which),
        selection.link(),
        field="Name a new folder, or pick one below",
        button="Move",
        targets=[*targets(tree.top), Target(tree.other.key, tree.other.label, "", len(tree.other.positions))],
        seen=selection.results_digest,
    )


def targets(folders: Sequence[Folder], above: str = "", but: Folder | None = None) -> Iterator[Target]:
    for folder in folders:
        if folder.positions and folder is not but:
            yield Target(folder.key, folder.label, above, len(folder.positions))
            yield from targets(folder.children, folder.label, but)


def url_of(selection: Selection, action: str, **subject: str) -> str:
    return f"{selection.action_url(action)}&{urlencode(subject)}"
