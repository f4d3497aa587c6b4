"""The sidebar's tree of folders."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from clustering import Cluster, Clustering

FOLDERS_SHOWN = 10
MIN_ALIKE = 0.2  # of the results in either of two folders, the share in both


@dataclass(eq=False)
class Folder:
    key: str  # as in the URL: "3", "3-1" for its first child, "other", or "" for all results
    label: str
    positions: Sequence[int]  # in the result set
    cluster: Cluster | None = None
    children: list["Folder"] = field(default_factory=list)
    selected: bool = False
    open: bool = False
    # A Selection fills these in.
    matching: Sequence[int] = ()  # the positions that pass its filters
    left: int | None = None  # how many of those have no mark; None while the set has no marks
    url: str = ""

    @property
    def shown(self) -> bool:
        return bool(self.matching) or leads_to_selection(self)

    @property
    def count(self) -> int:
        return len(self.matching)

    @property
    def score(self) -> float | None:
        return self.cluster.score if self.cluster else None

    @property
    def phrases(self) -> list[str]:
        return phrases_of(self.label) if self.cluster else []

    @property
    def words(self) -> Sequence[str]:
        """To mark in its results."""
        return self.cluster.label_forms if self.cluster else ()


class Tree:
    def __init__(self, found: Clustering, positions: Sequence[int], selected: Collection[str] = ()) -> None:
        self.size = len(positions)
        self.selected = selected
        self.all = Folder("", "All results", positions, selected=not selected)
        self.other = Folder("other", "Other topics", found.other, selected="other" in selected)
        self.top = self.build(found.clusters, "")
        self.by_key = {folder.key: folder for folder in [self.all, *walk(self.top), self.other]}
        self.best_score = max((folder.score or 0 for folder in self.top), default=0)

    def build(self, clusters: Sequence[Cluster], prefix: str) -> list[Folder]:
        folders = []
        for number, cluster in enumerate(clusters, 1):
            key = f"{prefix}{number}"
            folder = Folder(key, cluster.label, cluster.documents, cluster, selected=key in self.selected)
            folder.children = self.build(cluster.children, f"{key}-")
            folder.open = leads_to_selection(folder) or 2 * len(folder.positions) > self.size
            folders.append(folder)
        return folders

    def trail(self, folder: Folder) -> list[Folder]:
        """From the top level down to the folder."""
        parent = folder.key.rpartition("-")[0]
        return [*self.trail(self.by_key[parent]), folder] if parent else [folder]


def phrases_of(label: str) -> list[str]:
    """A broad folder is named by several."""
    return label.split(", ")


def counterparts(folders: Sequence[Folder], tree: Tree) -> list[str]:
    """The keys of the tree's folders that hold most nearly the same results as these."""
    keys = []
    for folder in folders:
        held = set(folder.positions)
        alike = {
            each.key: len(held.intersection(each.positions)) / len(held.union(each.positions))
            for each in (walk(tree.top) if folder.cluster else [tree.other])
            if each.positions
        }
        best = max(alike, key=alike.__getitem__, default="")
        if best and (alike[best] >= MIN_ALIKE or not folder.cluster):
            keys.append(best)
    return list(dict.fromkeys(keys))


def walk(folders: Sequence[Folder]) -> Iterator[Folder]:
    for folder in folders:
        yield folder
        yield from walk(folder.children)


def leads_to_selection(folder: Folder) -> bool:
    return any(each.selected for each in walk([folder]))
