"""The sidebar's tree of folders."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from clustering import Cluster, Clustering
from searchui.documents.writers.base import OTHER
from searchui.search.sets.own_folders.overlay import Shown
from searchui.search.sets.own_folders.stored import OTHER_KEY

FOLDERS_SHOWN = 10
MIN_ALIKE = 0.2  # of the results in either of two folders, the share in both


@dataclass(eq=False)
class Folder:
    key: str  # as in the URL: "3", "3-1" for its first child, "other", or "" for all results
    label: str
    positions: Sequence[int]  # in the result set, ascending
    sources: Sequence[
        Cluster
    ] = ()  # what Sheaf made it as: several after a merge, none if it is from elsewhere
    children: list["Folder"] = field(default_factory=list)
    is_own: bool = False
    imported_score: float = 0  # for a folder that came from an export
    selected: bool = False
    open: bool = False
    # A Selection fills these in.
    matching: Sequence[int] = ()  # the positions that pass its filters
    left: int | None = None  # how many of those have no mark; None where that says nothing
    new: int = 0  # how many of them the last update brought
    url: str = ""

    def holds(self, wanted: Sequence[int]) -> list[int]:
        """Which of these positions, which ascend. A page's lie close together."""
        own = self.positions
        between = own[bisect_left(own, wanted[0]) : bisect_right(own, wanted[-1])] if wanted else ()
        return sorted(set(wanted).intersection(between))

    @property
    def shown(self) -> bool:
        return bool(self.matching) or leads_to_selection(self)

    @property
    def count(self) -> int:
        return len(self.matching)

    @property
    def cluster(self) -> Cluster | None:
        return self.sources[0] if self.sources else None

    @property
    def score(self) -> float | None:
        return self.cluster.score if self.cluster else self.imported_score or None

    @property
    def phrases(self) -> list[str]:
        """Of Sheaf's labels. A visitor's name need not be a word of the results, and is private."""
        return [phrase for source in self.sources for phrase in phrases_of(source.label)]

    @property
    def words(self) -> Sequence[str]:
        """To mark in its results."""
        return [form for source in self.sources for form in source.label_forms]


class Tree:
    def __init__(self, found: Clustering, positions: Sequence[int], selected: Collection[str] = ()) -> None:
        self.size = len(positions)
        self.selected = selected
        self.all = Folder("", "All results", positions)
        self.other = Folder(OTHER_KEY, OTHER, found.other, selected=OTHER_KEY in selected)
        self.top = self.build(found.clusters, "")
        self.by_key = {folder.key: folder for folder in [self.all, *walk(self.top), self.other]}
        self.all.selected = self.by_key.keys().isdisjoint(selected)
        self.parents = {child: folder for folder in walk(self.top) for child in folder.children}
        self.best_score = max((folder.score or 0 for folder in self.top), default=0)

    def build(self, clusters: Sequence[Cluster], prefix: str) -> list[Folder]:
        folders = []
        for number, cluster in enumerate(clusters, 1):
            folder = Folder(f"{prefix}{number}", cluster.label, cluster.documents, [cluster])
            if isinstance(cluster, Shown):
                folder.key, folder.sources, folder.is_own = cluster.key, cluster.sources, cluster.is_own
                folder.imported_score = cluster.score
            folder.selected = folder.key in self.selected
            folder.children = self.build(cluster.children, f"{folder.key}-")
            folder.open = leads_to_selection(folder) or 2 * len(folder.positions) > self.size
            folders.append(folder)
        return folders

    def trail(self, folder: Folder) -> list[Folder]:
        """From the top level down to the folder."""
        parent = self.parents.get(folder)
        return [*self.trail(parent), folder] if parent else [folder]


def phrases_of(label: str) -> list[str]:
    """A broad folder is named by several."""
    return label.split(", ")


def counterparts(folders: Sequence[Folder], tree: Tree) -> list[str]:
    """The keys of the tree's folders that hold most nearly the same results as these."""
    keys = []
    for folder in folders:
        held, is_other = set(folder.positions), folder.key == tree.other.key
        alike = {
            each.key: len(held.intersection(each.positions)) / len(held.union(each.positions))
            for each in ([tree.other] if is_other else walk(tree.top))
            if each.positions
        }
        best = max(alike, key=alike.__getitem__, default="")
        if best and (alike[best] >= MIN_ALIKE or is_other):
            keys.append(best)
    return list(dict.fromkeys(keys))


def walk(folders: Sequence[Folder]) -> Iterator[Folder]:
    for folder in folders:
        yield folder
        yield from walk(folder.children)


def leads_to_selection(folder: Folder) -> bool:
    return folder.selected or any(map(leads_to_selection, folder.children))
