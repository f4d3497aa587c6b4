"""Takes a visitor's folders into a derived set, and joins two lots of them when they sign in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from clustering import Cluster
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets.own_folders.overlay import keyed
from searchui.search.sets.own_folders.stored import PREFIX_LENGTH, OwnFolders, prefix_of

SAME_FOLDER = 0.75  # of the results in either of two folders, the share in both

Places = Mapping[int, int]  # for a position in the earlier set, that of the same record in the later one


def renumbered(own: OwnFolders, places: Places) -> OwnFolders:
    def found(positions: frozenset[int]) -> frozenset[int]:
        return frozenset(places[position] for position in positions if position in places)

    folders = {name: replace(folder, members=found(folder.members)) for name, folder in own.folders.items()}
    return OwnFolders(folders, found(own.moved))


def with_members(own: OwnFolders, gains: Mapping[str, frozenset[int]]) -> OwnFolders:
    """Folders, by id, gain results. One that has been merged passes them on."""
    folders = dict(own.folders)
    for folder_id, positions in gains.items():
        heir = own.heir(folder_id)
        folders[heir] = replace(folders[heir], members=folders[heir].members | positions)
    return replace(own, folders=folders)


def with_returned(own: OwnFolders, older: OwnFolders) -> OwnFolders:
    """Results that a set in between lacked go back to their folders, as far as those are still there."""
    if not own:
        return own
    gains = {name: folder.members for name, folder in older.folders.items() if name in own.folders}
    homeless = older.filed.difference(*gains.values())
    return replace(with_members(own, gains), moved=own.moved | (older.moved - homeless))


def settled(
    own: OwnFolders, earlier: ResultSet, places: Places, clustering: Clustering, known: frozenset[int]
) -> OwnFolders:
    """Where Sheaf has made a folder again, the own one takes its place and its results not yet `known`."""
    origins = {folder.source[: PREFIX_LENGTH + 1] for folder in own.folders.values()}
    ids = {folder.source: folder_id for folder_id, folder in own.folders.items()}
    made = dict(keyed(clustering.found.clusters))
    folders, gains, claimed = dict(own.folders), {}, set()
    for before in earlier.clusterings.defer("folders").order_by("pk"):
        if prefix_of(before) not in origins:
            continue
        for old, new in pairs(before.found.clusters, clustering.found.clusters, places):
            folder_id = ids.get(prefix_of(before) + old)
            if folder_id and new not in claimed:
                claimed.add(new)
                folders[folder_id] = replace(folders[folder_id], source=prefix_of(clustering) + new)
                gains[folder_id] = frozenset(made[new].documents) - known
    return with_members(replace(own, folders=folders), gains)


def pairs(old: Sequence[Cluster], new: Sequence[Cluster], places: Places) -> Iterator[tuple[str, str]]:
    """The keys of the folders that hold nearly the same records in both sets."""
    in_both = frozenset(places.values())

    def among(old: Sequence[Cluster], new: Sequence[Cluster]) -> Iterator[tuple[str, str]]:
        free = {number: in_both.intersection(each.documents) for number, each in enumerate(new, 1)}
        for number, cluster in enumerate(old, 1):
            held = {places[position] for position in cluster.documents if position in places}
            alike = {at: likeness(held, members) for at, members in free.items()}
            best = max(alike, key=alike.__getitem__, default=0)
            if best and alike[best] >= SAME_FOLDER:
                del free[best]
                yield str(number), str(best)
                for one, other in among(cluster.children, new[best - 1].children):
                    yield f"{number}-{one}", f"{best}-{other}"

    return among(old, new)


def likeness(one: set[int], other: frozenset[int]) -> float:
    shared = len(one & other)
    return shared and shared / (len(one) + len(other) - shared)


def joined(older: OwnFolders, newer: OwnFolders) -> OwnFolders:
    """The changes of both. Where both have named one folder or moved one result, the newer counts."""
    folders = {name: replace(folder, members=frozenset()) for name, folder in older.folders.items()}
    for name, folder in newer.folders.items():
        old = folders.get(name, folder)
        label = old.label if old.named and not folder.named else folder.label
        members = folder.members - (older.moved - newer.moved)
        folders[name] = replace(folder, label=label, named=old.named or folder.named, members=members)
    gains = {name: folder.members - newer.moved for name, folder in older.folders.items()}
    return with_members(OwnFolders(folders, older.moved | newer.moved), gains)
