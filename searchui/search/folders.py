"""The sidebar's tree of folders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from clustering import Cluster, Clustering

FOLDERS_SHOWN = 10


@dataclass
class Folder:
    key: str  # as in the URL: "3", "3-1" for its first child, "other", or "" for all results
    label: str
    positions: Sequence[int]
    score: float | None = None
    words: Sequence[str] = ()  # to mark in its results
    children: list["Folder"] = field(default_factory=list)
    selected: bool = False
    open: bool = False


class Tree:
    def __init__(self, found: Clustering, size: int, selected: str) -> None:
        self.size = size
        self.selected = selected
        self.all = Folder("", "All results", range(size), selected=not selected)
        self.other = Folder("other", "Other topics", found.other, selected=selected == "other")
        self.top = self.build(found.clusters, "")
        self.shown, self.more = self.top[:FOLDERS_SHOWN], self.top[FOLDERS_SHOWN:]
        self.best_score = max((folder.score or 0 for folder in self.top), default=0)
        # From the top level down to the selected folder; empty if there is no such folder.
        self.trail = list(self.follow([self.all, *self.top, self.other]))
        self.more_open = any(map(self.leads_to_selection, self.more))

    def build(self, clusters: Sequence[Cluster], prefix: str) -> list[Folder]:
        folders = []
        for number, cluster in enumerate(clusters, 1):
            key = f"{prefix}{number}"
            folder = Folder(key, cluster.label, cluster.documents, cluster.score, list(cluster.label_forms))
            folder.children = self.build(cluster.children, f"{key}-")
            folder.selected = key == self.selected
            folder.open = self.leads_to_selection(folder) or 2 * len(folder.positions) > self.size
            folders.append(folder)
        return folders

    def leads_to_selection(self, folder: Folder) -> bool:
        return folder.selected or any(map(self.leads_to_selection, folder.children))

    def follow(self, folders: list[Folder]) -> Iterator[Folder]:
        for folder in filter(self.leads_to_selection, folders):
            yield folder
            yield from self.follow(folder.children)
