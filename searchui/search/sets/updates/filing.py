"""Files a later state's new results into the folders as a visitor sees them. Nothing is stored here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, Cluster, Encoding, Filer
from clustering import Clustering as Found
from searchui.documents.preset_files import Tuning
from searchui.documents.record import as_documents
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets.clusterings import VERSION, Recipe, renumbered, sort_with, usual_recipe
from searchui.search.sets.copies.forwards import counterpart_id
from searchui.search.sets.own_folders.overlay import Overlay, free_label, keyed
from searchui.search.sets.own_folders.stored import OwnFolders

SMALLEST_NEW_FOLDER = 3
MOST_RECLUSTERINGS = 3  # of the breadcrumb's steps, since each takes a filing of its own

Ties = dict[int, tuple[float, list[str]]]  # by position, a result's strength in a folder and its words
Gains = dict[str, frozenset[int]]  # by the id of an own folder


@dataclass(frozen=True)
class Filed:
    clusterings: list[Clustering]  # that of all results, then the steps down to the one that was open
    gains: Gains


class Filing:
    def __init__(self, earlier: ResultSet, later: ResultSet, encoding: Encoding | None) -> None:
        self.earlier, self.later, self.encoding = earlier, later, encoding
        self.documents = as_documents(later.records)

    def into(self, opened: Clustering, own: OwnFolders) -> Filed:
        whole, *steps = breadcrumb(opened)[: 1 + MOST_RECLUSTERINGS]
        new: list[int] = self.later.growth["new"]
        ties, gains = self.as_shown(whole, own, new)
        misfits = sorted(set(new).difference(*ties.values(), *gains.values()))
        found = grown(whole.found, ties, new, self.new_folders(whole, misfits))
        made = [self.counterpart(whole, found)]
        above = whole
        for step in steps:
            new = new if step.selection == above.selection else joining(step, above, own, ties, gains)
            ties, above = self.file(step, step.found.clusters, new), step
            made.append(self.counterpart(step, grown(step.found, ties, new), made[-1], new))
        return Filed(made, gains)

    def as_shown(self, made: Clustering, own: OwnFolders, new: list[int]) -> tuple[dict[str, Ties], Gains]:
        """What each of Sheaf's folders gains, by its key, and what each own folder gains."""
        overlay = Overlay(own, made)
        filed = self.file(made, overlay.found.clusters, new)
        ties: dict[str, Ties] = {}
        gains: Gains = {}
        for (number, _), trail in zip(keyed(overlay.found.clusters), overlay.trails.values(), strict=True):
            folder = trail[-1]
            below = (filed[f"{number}-{at}"] for at in range(1, len(folder.children) + 1))
            if folder.is_own:
                gains[folder.id] = frozenset(filed[number]).difference(*below)
            else:
                ties[folder.key] = filed[number]
        # These also need a place among Sheaf's folders: for Undo, and for others who are given the link.
        only_own = sorted(frozenset().union(*gains.values()).difference(*ties.values()))
        for key, more in self.file(made, made.found.clusters, only_own).items():
            ties[key] = ties.get(key, {}) | more
        return ties, gains

    def file(self, made: Clustering, folders: Sequence[Cluster], new: list[int]) -> dict[str, Ties]:
        """For each of the folders, by its place in the tree, the results that join it."""
        if not (new and folders):
            return {key: {} for key, _ in keyed(folders)}
        old, encoding = range(len(self.earlier.hits)), self.encoding if made.depth == "deep" else None
        options = Tuning(made.algorithm, made.options).options_for(DEFAULT_ALGORITHM)
        filer = Filer.learn(
            self.documents[: len(old)],
            folders,
            query=self.later.subject,
            embeddings=encoding and encoding.take(old),
            fetch=False,
            progress=False,
            **Recipe(DEFAULT_ALGORITHM, options).at("quick").options,
        )
        documents = [self.documents[position] for position in new]
        found = filer.file(documents, embeddings=encoding and encoding.take(new), fetch=False, progress=False)
        return {
            key: dict(zip(each.documents, zip(each.strengths, each.words, strict=True), strict=True))
            for key, each in keyed([renumbered(each, new) for each in found.clusters])
        }

    def new_folders(self, made: Clustering, misfits: list[int]) -> list[Cluster]:
        if len(misfits) < SMALLEST_NEW_FOLDER:
            return []
        recipe = Recipe.of(made)
        if len(misfits) > ALGORITHMS[recipe.algorithm].max_documents:
            recipe = usual_recipe(self.later, DEFAULT_ALGORITHM)
        encoding = self.encoding if made.depth == "deep" else None
        found = sort_with(self.later, replace(recipe, selection=misfits), encoding)
        taken = {each.label.casefold() for _, each in keyed(made.found.clusters)}
        return named_apart(
            [each for each in found.clusters if len(each.documents) >= SMALLEST_NEW_FOLDER], taken
        )

    def counterpart(
        self, made: Clustering, found: Found, parent: Clustering | None = None, new: Sequence[int] = ()
    ) -> Clustering:
        """Its id starts as the earlier one's does, which is how own folders find their places in it."""
        return Clustering(
            id=counterpart_id(made.pk, self.later.pk),
            result_set=self.later,
            parent=parent,
            title=made.title if parent else "",
            private_title=made.private_title,
            selection=made.selection and [*made.selection, *new],
            algorithm=made.algorithm,
            options=made.options,
            version=VERSION,
            folders=found.as_dict(),
        )


def breadcrumb(opened: Clustering) -> list[Clustering]:
    steps = [opened]
    while steps[0].selection is not None and steps[0].parent_id:
        steps.insert(0, opened.result_set.clusterings.get(pk=steps[0].parent_id))
    return steps


def joining(
    step: Clustering, above: Clustering, own: OwnFolders, ties: Mapping[str, Ties], gains: Gains
) -> list[int]:
    """The new results of the folders that were reclustered whole."""
    selected, overlay = set(step.selection or ()), Overlay(own, above)
    new: set[int] = set()
    for *_, folder in overlay.trails.values():
        if folder.documents and selected.issuperset(folder.documents):
            new.update(gains.get(folder.id, ()) if folder.is_own else ties[folder.key])
    return sorted(new)


def grown(found: Found, ties: Mapping[str, Ties], new: Iterable[int], more: Sequence[Cluster] = ()) -> Found:
    """The same folders with their new results, then `more` folders. The rest goes to Other topics."""

    def among(folders: Sequence[Cluster], above: str) -> list[Cluster]:
        return [with_gains(each, f"{above}{number}") for number, each in enumerate(folders, 1)]

    def with_gains(folder: Cluster, key: str) -> Cluster:
        gained = dict(sorted(ties[key].items()))
        return replace(
            folder,
            documents=[*folder.documents, *gained],
            children=among(folder.children, f"{key}-"),
            strengths=folder.strengths
            and [*folder.strengths, *(strength for strength, _ in gained.values())],
            words=folder.words and [*folder.words, *(words for _, words in gained.values())],
        )

    clusters = [*among(found.clusters, ""), *more]
    unfiled = set(new).difference(*(each.documents for each in clusters))
    return replace(found, clusters=clusters, other=[*found.other, *sorted(unfiled)])


def named_apart(folders: Iterable[Cluster], taken: set[str]) -> list[Cluster]:
    named = []
    for folder in folders:
        label = free_label(folder.label, taken)
        taken.add(label.casefold())
        named.append(replace(folder, label=label))
    return named
