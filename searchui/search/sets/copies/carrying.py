"""Takes a set's folders and vectors, and a saved search, into a revision. Nothing is sorted anew."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from clustering import Cluster, Encoding
from searchui.search.models import Growth, ResultSet, Saved
from searchui.search.sets import vectors
from searchui.search.sets.copies.decisions import Groups, positions_in
from searchui.search.sets.copies.forwards import counterpart_id
from searchui.search.sets.copies.marks import arriving
from searchui.search.sets.marks import LETTERS
from searchui.search.sets.matching import match_keys
from searchui.search.sets.own_folders.stored import OwnFolders


@dataclass(frozen=True)
class Change:
    """The works before and after some decisions."""

    before: Groups
    after: Groups

    @cached_property
    def origins(self) -> list[list[int]]:
        """For each new position, the old ones that had its copies."""
        position_of = positions_in(self.before)
        return [list(dict.fromkeys(position_of[key] for key in group)) for group in self.after]

    @cached_property
    def heirs(self) -> dict[int, list[int]]:
        """For each old position, the new ones that have its copies."""
        heirs = defaultdict(list)
        for new, origins in enumerate(self.origins):
            for old in origins:
                heirs[old].append(new)
        return heirs

    @cached_property
    def places(self) -> dict[int, int]:
        """For each old position, the one new position that takes its mark."""
        return match_keys(self.before, self.after)

    def all_of(self, positions: Iterable[int]) -> set[int]:
        return {new for old in positions for new in self.heirs[old]}

    def growth(self, growth: Growth) -> Growth:
        """A new result that is merged with an old one is no longer new."""

        def only_from(positions: list[int]) -> list[int]:
            among = set(positions)
            return sorted(new for new in self.all_of(among) if among.issuperset(self.origins[new]))

        return growth | {"new": only_from(growth["new"]), "added": only_from(growth["added"])}

    def vectors(self, encoding: Encoding) -> Encoding:
        return encoding.take([origins[0] for origins in self.origins])

    def marks(self, letters: str) -> str:
        """What is split off has yet to be looked at, so it has none."""
        arrived = arriving(letters, self.places)
        return "".join(arrived.get(new, LETTERS["left"]) for new in range(len(self.after)))


def carry_folders(earlier: ResultSet, revision: ResultSet, change: Change) -> None:
    """A joined work is in the folders of all its parts, and a split one's parts stay where it was."""
    for made in earlier.clusterings.all():
        clusters = [carried(cluster, change) for cluster in made.found.clusters]
        other = change.all_of(made.found.other).difference(*(cluster.documents for cluster in clusters))
        made.folders = replace(made.found, clusters=clusters, other=sorted(other)).as_dict()
        made.tabs = {}
        made.selection = made.selection and sorted(change.all_of(made.selection))
        made.pk, made.result_set = counterpart_id(made.pk, revision.pk), revision
        made.parent_id = made.parent_id and counterpart_id(made.parent_id, revision.pk)
        made.save(force_insert=True)
    if encoding := vectors.stored(earlier):
        vectors.store(revision, change.vectors(encoding))


def carried(cluster: Cluster, change: Change) -> Cluster:
    entry_of: dict[int, int] = {}
    for entry, old in enumerate(cluster.documents):
        for new in change.heirs[old]:
            entry_of.setdefault(new, entry)
    documents = sorted(entry_of)
    return replace(
        cluster,
        documents=documents,
        typical_documents=list(dict.fromkeys(change.heirs[old][0] for old in cluster.typical_documents)),
        children=[carried(child, change) for child in cluster.children],
        strengths=cluster.strengths and [cluster.strengths[entry_of[new]] for new in documents],
        words=cluster.words and [cluster.words[entry_of[new]] for new in documents],
    )


def carry_saved(saved: Saved, revision: ResultSet, change: Change, marks: str) -> None:
    """It moves, with its name, its own folders and all that can be undone."""
    own = OwnFolders.from_text(saved.folders)
    filed = own.filed
    # A joined work follows one of its parts, the one that was placed by hand if there is one.
    leads = [
        min(origins, key=lambda old: (old not in own.moved, old not in filed)) for origins in change.origins
    ]

    def followers(positions: frozenset[int]) -> frozenset[int]:
        return frozenset(new for old in positions for new in change.heirs[old] if leads[new] == old)

    def folders(text: str) -> str:
        before = OwnFolders.from_text(text)
        after = {
            name: replace(each, members=followers(each.members)) for name, each in before.folders.items()
        }
        return replace(before, folders=after, moved=followers(before.moved)).as_text()

    for undo in saved.undos.all():
        undo.marks, undo.folders = undo.marks and change.marks(undo.marks), folders(undo.folders)
        undo.save()
    saved.result_set, saved.clustering_id = revision, counterpart_id(saved.clustering_id, revision.pk)
    saved.marks, saved.folders = marks, folders(saved.folders)
    saved.save()
