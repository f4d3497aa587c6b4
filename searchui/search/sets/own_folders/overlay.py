"""Lays a visitor's folders over a clustering. docs/own-folders.md has the rules."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from clustering import Cluster
from clustering import Clustering as Found
from searchui.search.models import Clustering
from searchui.search.sets.own_folders.stored import OwnFolders, prefix_of

NEARLY_ALL = 0.75


@dataclass(frozen=True, slots=True)
class Shown(Cluster):
    """A folder as its visitor sees it. The words that tie results to it are in its `sources`."""

    key: str = ""  # as in the URL
    id: str = ""  # in OwnFolders, where it is or would be once changed
    is_own: bool = False
    sources: Sequence[Cluster] = ()  # the folders of this clustering that it stands for


class Overlay:
    def __init__(self, own: OwnFolders, clustering: Clustering) -> None:
        self.own, self.clustering = own, clustering
        self.prefix = prefix_of(clustering)
        self.scope = frozenset(clustering.selection or range(len(clustering.result_set.hits)))
        # An update filed these by itself, once into the own folders and once into Sheaf's.
        self.added = frozenset(clustering.result_set.growth.get("added", ()))
        self.unplaced = self.added and self.added - own.filed - own.moved
        self.made = dict(keyed(clustering.found.clusters))
        # The own folders that have a place in this clustering, since they were changed or made here.
        self.standing_at = {
            folder.source.removeprefix(self.prefix): folder_id
            for folder_id, folder in own.folders.items()
            if folder.source.startswith(self.prefix)
        }
        self.keys = {folder_id: key for key, folder_id in self.standing_at.items()}
        self.children = children_in(own)
        self.sources: dict[str, list[Cluster]] = defaultdict(list)
        for key, folder_id in self.standing_at.items():
            if key in self.made:
                heir = own.heir(folder_id)
                self.sources[heir].insert(0 if heir == folder_id else len(self.made), self.made[key])

    @cached_property
    def found(self) -> Found:
        """The visitor's folders as they stand. A folder that has lost all its results is there, empty."""
        own = [each for each in self.own_top if each not in self.reclustered]
        from_elsewhere = [each for each in own if each.id not in self.keys]
        taken = self.own.moved.difference(*(each.documents for each in self.reclustered))
        taken = taken.union(
            *(each.documents for each in from_elsewhere),
            *(self.own.moved.intersection(each.documents) for each in own),
            *(
                self.added.intersection(each.documents).difference(*documents_of(each.sources))
                for each in own
            ),
        )
        by_key = {each.key: each for each in own}
        in_order = []
        for number, cluster in enumerate(self.clustering.found.clusters, 1):
            if (key := str(number)) not in self.standing_at:
                in_order.append(self.sheafs(key, cluster, taken))
            elif key in by_key:
                in_order.append(by_key.pop(key))
        top = told_apart([*by_key.values(), *in_order])
        other = sorted(self.scope.difference(*(each.documents for each in top)))
        return replace(self.clustering.found, clusters=list(top), other=other)

    @cached_property
    def own_top(self) -> list[Shown]:
        return [self.owns(folder_id) for folder_id in self.children[""]]

    @cached_property
    def reclustered(self) -> list[Shown]:
        """The own folders that Recluster was to look into. Kept whole, they would leave it nothing to do."""
        if self.clustering.selection is None:
            return []
        size = len(self.scope - (self.own.moved - self.own.filed))  # without those sent to Other topics
        return [
            each
            for each in self.own_top
            if len(each.documents) > NEARLY_ALL * size
            and each.id not in self.keys
            and self.own.folders[each.id].whole_in != self.prefix
        ]

    def owns(self, folder_id: str) -> Shown:
        folder, sources = self.own.folders[folder_id], self.sources[folder_id]
        children = told_apart([self.owns(child) for child in self.children[folder_id]])
        # Undo can bring back a folder that was away during an update. It takes what Sheaf's folder gained.
        missed = (
            self.unplaced.intersection(each.documents).difference(*documents_of(each.children))
            for each in (sources if self.unplaced else ())
        )
        return Shown(
            folder.label,
            sources[0].score if sources else folder.score,
            sorted((folder.members & self.scope).union(*documents_of(children), *missed)),
            children,
            key=self.key_of(folder_id),
            id=folder_id,
            is_own=True,
            sources=sources,
        )

    def sheafs(self, key: str, cluster: Cluster, taken: frozenset[int]) -> Shown:
        return Shown(
            cluster.label,
            cluster.score,
            [position for position in cluster.documents if position not in taken],
            [self.sheafs(f"{key}-{at}", child, taken) for at, child in enumerate(cluster.children, 1)],
            key=key,
            id=self.prefix + key,
            sources=[cluster],
        )

    def key_of(self, folder_id: str) -> str:
        return self.keys.get(folder_id, folder_id)

    @cached_property
    def heirs(self) -> dict[str, str]:
        """For each name by which a link may know an own folder, the key that it leads to now."""
        return {
            name: self.key_of(self.own.heir(folder_id))
            for folder_id in self.own.folders
            for name in (folder_id, self.key_of(folder_id))
        }

    @cached_property
    def trails(self) -> dict[str, list[Shown]]:
        """By key, the way from the top level down to each folder."""
        top = [each for each in self.found.clusters if isinstance(each, Shown)]
        return {trail[-1].key: trail for trail in trails_of(top)}


def folders_as_shown(own: OwnFolders, clustering: Clustering) -> Found:
    """What a visitor with these own folders sees of a clustering, in the library's shape."""
    return Overlay(own, clustering).found if own else clustering.found


def children_in(own: OwnFolders) -> dict[str, list[str]]:
    """The ids of each own folder's subfolders, in their order. The top level's are under no id."""
    children = defaultdict(list)
    for folder_id, folder in sorted(own.folders.items(), key=lambda item: (item[1].place, item[0])):
        if not folder.merged_into:
            children[own.heir(folder.parent)].append(folder_id)
    return children


def documents_of(clusters: Iterable[Cluster]) -> list[list[int]]:
    return [each.documents for each in clusters]


def keyed(clusters: Sequence[Cluster], above: str = "") -> Iterator[tuple[str, Cluster]]:
    for number, cluster in enumerate(clusters, 1):
        yield f"{above}{number}", cluster
        yield from keyed(cluster.children, f"{above}{number}-")


def trails_of(folders: Iterable[Shown], above: Sequence[Shown] = ()) -> Iterator[list[Shown]]:
    for folder in folders:
        yield [*above, folder]
        yield from trails_of(folder.children, [*above, folder])


def told_apart(siblings: Sequence[Shown]) -> list[Shown]:
    """A name is all that an export has of a folder, so no two siblings share one. An own folder keeps its."""
    labels: dict[str, str] = {}
    used: set[str] = set()
    for folder in sorted((each for each in siblings if each.documents), key=lambda each: not each.is_own):
        labels[folder.key] = free_label(folder.label, used)
        used.add(labels[folder.key].casefold())
    return [replace(folder, label=labels.get(folder.key, folder.label)) for folder in siblings]


def free_label(label: str, used: Container[str]) -> str:
    while label.casefold() in used:
        label += " (more)"
    return label
