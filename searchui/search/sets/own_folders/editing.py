"""Renaming, merging and moving. Nothing here is stored: each edit returns the folders as they then are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.utils.text import Truncator

from searchui.documents.markup import one_line
from searchui.documents.writers.base import OTHER
from searchui.search.sets.own_folders.overlay import Overlay, Shown, trails_of
from searchui.search.sets.own_folders.stored import OTHER_KEY, OwnFolder, OwnFolders, new_folder_id
from searchui.search.sets.saving import StalePage

MAX_LABEL_LENGTH = 100
GONE = "That folder is gone: the folders have changed since this page showed them."


class EditError(Exception):
    """An edit cannot be made as it was asked for. The message is fit for users."""


@dataclass(frozen=True)
class Edit:
    own: OwnFolders
    words: str  # for Undo


def rename(overlay: Overlay, key: str, typed: str) -> Edit:
    *above, folder = trail = trail_to(overlay, key)
    label = checked(typed)
    if label == folder.label:
        return Edit(overlay.own, "")
    twin = named(label, above[-1].children if above else top_of(overlay))
    if label.casefold() == OTHER.casefold() or (twin and twin.key != key):
        raise EditError(f"There is a folder called {quoted(label)} already. Choose another name.")
    folders = with_own(overlay, trail)
    folders[folder.id] = replace(folders[folder.id], label=label, named=True)
    return Edit(replace(overlay.own, folders=folders), f"Renamed {quoted(folder.label)} to {quoted(label)}")


def merge(overlay: Overlay, key: str, into: str) -> Edit:
    trail, target = trail_to(overlay, key), trail_to(overlay, into)
    if key in [step.key for step in target]:
        raise EditError("A folder cannot be merged into itself, or into one of its subfolders.")
    folders = with_own(overlay, trail, target)

    def pour(source: Shown, heir: Shown, *, keeps_subfolders: bool) -> None:
        gone = folders[source.id]
        folders[source.id] = replace(gone, members=frozenset(), merged_into=heir.id)
        folders[heir.id] = replace(folders[heir.id], members=folders[heir.id].members | gone.members)
        for child in source.children:
            twin = named(child.label, [each for each in heir.children if each.id != source.id])
            if twin or not keeps_subfolders:
                pour(child, twin or heir, keeps_subfolders=False)
            else:
                folders[child.id] = replace(folders[child.id], parent=heir.id, place=next_place(folders))

    pour(trail[-1], target[-1], keeps_subfolders=len(target) == 1)  # so that merging never deepens the tree
    words = f"Merged {quoted(trail[-1].label)} into {quoted(target[-1].label)}"
    return Edit(replace(overlay.own, folders=folders), words)


def move(overlay: Overlay, positions: Collection[int], what: str, key: str) -> Edit:
    """The results, which `what` names, leave all their folders for this one."""
    if key == OTHER_KEY:
        return Edit(placed(overlay, with_own(overlay), positions), f"Moved {what} to {OTHER}")
    trail = trail_to(overlay, key)
    own = placed(overlay, with_own(overlay, trail), positions, trail[-1].id)
    return Edit(own, f"Moved {what} to {quoted(trail[-1].label)}")


def move_to_new(overlay: Overlay, positions: Collection[int], what: str, typed: str) -> Edit:
    """If the top level has a folder of that name, they go there."""
    label = checked(typed)
    if label.casefold() == OTHER.casefold():
        return move(overlay, positions, what, OTHER_KEY)
    if twin := named(label, top_of(overlay)):
        return move(overlay, positions, what, twin.key)
    folders, folder_id = with_own(overlay), new_folder_id()
    source = overlay.prefix + folder_id
    folders[folder_id] = OwnFolder(label, place=next_place(folders), source=source, named=True)
    own = placed(overlay, folders, positions, folder_id)
    return Edit(own, f"Moved {what} to the new folder {quoted(label)}")


def placed(
    overlay: Overlay, folders: dict[str, OwnFolder], positions: Collection[int], target: str = ""
) -> OwnFolders:
    moved = frozenset(positions)
    # Sorting within a reclustered folder takes nothing out of that folder.
    spared = {trail[-1].id for trail in trails_of(overlay.reclustered)} if target else set()
    for folder_id, folder in folders.items():
        if folder_id == target:
            folders[folder_id] = replace(folder, members=folder.members | moved)
        elif folder_id not in spared:
            folders[folder_id] = replace(folder, members=folder.members - moved)
    return OwnFolders(folders, overlay.own.moved | moved)


def with_own(overlay: Overlay, *trails: Sequence[Shown]) -> dict[str, OwnFolder]:
    """The own folders, now with the top-level folders that these trails start from, as they are shown."""
    folders = dict(overlay.own.folders)
    if overlay.clustering.selection is not None:
        shown = [each.id for each in top_of(overlay) if each.is_own and each.documents]
        folders |= {name: replace(folders[name], whole_in=overlay.prefix) for name in shown}
    first = next_place(folders)
    tops = {trail[0].id: trail[0] for trail in trails if not trail[0].is_own}
    for place, (*above, each) in enumerate(trails_of(tops.values()), first):
        members = frozenset(each.documents).difference(*(child.documents for child in each.children))
        folders[each.id] = OwnFolder(each.label, members, above[-1].id if above else "", place, each.id)
    return folders


def trail_to(overlay: Overlay, key: str) -> list[Shown]:
    if key not in overlay.trails:
        raise StalePage(GONE)
    return overlay.trails[key]


def top_of(overlay: Overlay) -> list[Shown]:
    return [trail[0] for trail in overlay.trails.values() if len(trail) == 1]


def named(label: str, folders: Sequence[Shown]) -> Shown | None:
    return next(
        (each for each in folders if each.documents and each.label.casefold() == label.casefold()), None
    )


def next_place(folders: dict[str, OwnFolder]) -> int:
    return 1 + max((folder.place for folder in folders.values()), default=0)


def checked(typed: str) -> str:
    label = one_line(typed)
    if not label:
        raise EditError("Type a name for the folder.")
    if len(label) > MAX_LABEL_LENGTH:
        raise EditError(f"A folder’s name can have at most {MAX_LABEL_LENGTH} characters.")
    return label


def quoted(label: str) -> str:
    return f"“{Truncator(label).chars(40)}”"
