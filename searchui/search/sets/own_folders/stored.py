"""What is stored of a visitor's folders in one set, and of each change to them."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from searchui.search.models import Clustering

MAX_FOLDERS = 1000
MAX_BYTES = 2_000_000  # merged and emptied folders leave a trace, which this bounds
OTHER_KEY = "other"
PREFIX_LENGTH = 8
# The key of a folder that a visitor made, or kept from another clustering.
OWN_KEY = re.compile(rf"n[0-9a-f]{{8}}|[\w-]{{{PREFIX_LENGTH}}}_[\d-]+")


@dataclass(frozen=True)
class OwnFolder:
    label: str
    members: frozenset[int] = frozenset()  # positions; it also holds those of its subfolders
    parent: str = ""
    place: int = 0  # among its siblings
    source: str = ""  # the prefix of a clustering, and the key that the folder has there
    named: bool = False  # by the visitor
    whole_in: str = ""  # the prefix of a reclustering that showed it at an edit, and so keeps it whole
    merged_into: str = ""  # then it is empty, and stays so that links to it lead somewhere
    score: float = 0  # in the export that it came from


@dataclass(frozen=True)
class OwnFolders:
    """It holds a top-level folder with all its subfolders, or nothing of it."""

    folders: Mapping[str, OwnFolder] = field(default_factory=dict)  # by an id that never changes
    moved: frozenset[int] = frozenset()  # the results placed by hand, which Sheaf's folders no longer hold

    def __bool__(self) -> bool:
        return bool(self.folders or self.moved)

    @classmethod
    def from_text(cls, text: str) -> Self:
        if not text:
            return cls()
        data = json.loads(text)
        folders = {
            folder_id: OwnFolder(**fields | {"members": frozenset(fields["members"])})
            for folder_id, fields in data["folders"].items()
        }
        return cls(folders, frozenset(data["moved"]))

    def as_text(self) -> str:
        data = {"folders": {name: vars(each) for name, each in self.folders.items()}, "moved": self.moved}
        return json.dumps(data, default=sorted, sort_keys=True, separators=(",", ":")) if self else ""

    def heir(self, folder_id: str) -> str:
        """The folder itself, or the one that its results have gone to by merging."""
        while folder_id and self.folders[folder_id].merged_into:
            folder_id = self.folders[folder_id].merged_into
        return folder_id

    @property
    def filed(self) -> frozenset[int]:
        return frozenset().union(*(folder.members for folder in self.folders.values()))

    @property
    def count(self) -> int:
        """Of the folders that hold results of their own."""
        return sum(bool(folder.members) for folder in self.folders.values())


ABSENT = OwnFolder("")


def way_back(after: OwnFolders, before: OwnFolders) -> OwnFolders:
    """What Undo stores: only the folders that differ, with only the results that came or went."""
    differing = {}
    for folder_id in after.folders.keys() | before.folders.keys():
        new, old = after.folders.get(folder_id, ABSENT), before.folders.get(folder_id)
        if new != old:
            differing[folder_id] = replace(old, members=old.members ^ new.members) if old else ABSENT
    return OwnFolders(differing, after.moved ^ before.moved)


def taken_back(after: OwnFolders, way: OwnFolders) -> OwnFolders:
    folders = dict(after.folders)
    for folder_id, old in way.folders.items():
        new = folders.pop(folder_id, ABSENT)
        if old != ABSENT:
            folders[folder_id] = replace(old, members=old.members ^ new.members)
    return OwnFolders(folders, after.moved ^ way.moved)


def prefix_of(clustering: Clustering) -> str:
    return f"{clustering.pk[:PREFIX_LENGTH]}_"


def new_folder_id() -> str:
    """Not a count, or a link to a folder that was undone would open the next one made."""
    return f"n{secrets.token_hex(4)}"
