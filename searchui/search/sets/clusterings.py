"""The stored folders of a result set, each made on first use."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import metadata
from typing import Self

from django.db import transaction

import clustering
from clustering import ALGORITHMS, DEFAULT_ALGORITHM, MODELS, Cluster, Encoding, cluster
from searchui.config import locks
from searchui.documents import model_downloads
from searchui.documents.preset_files import OptionValues, has_depth
from searchui.limits import Refused, slot_for
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets import allowances, locking, vectors
from searchui.sources.models import SAMPLE

VERSION = metadata.version("sheaf")

Amend = Callable[[clustering.Clustering], clustering.Clustering]


@dataclass(frozen=True)
class Recipe:
    """What decides a clustering, and its place in the breadcrumb."""

    algorithm: str
    options: OptionValues = field(default_factory=dict)
    selection: list[int] | None = None
    parent_id: str | None = None
    title: str = ""
    private_title: str = ""

    @classmethod
    def of(cls, made: Clustering) -> Self:
        return cls(
            made.algorithm, made.options, made.selection, made.parent_id, made.title, made.private_title
        )

    @property
    def depth(self) -> str:
        return str(self.options.get("depth", "quick")) if has_depth(self.algorithm) else "quick"

    @property
    def language(self) -> str:
        return str(self.options.get("language", ""))

    def at(self, depth: str) -> Self:
        """Only "deep" is written down, and only where it counts, so that equal folders have one recipe."""
        options = {name: value for name, value in self.options.items() if name != "depth"}
        is_deep = depth == "deep" and has_depth(self.algorithm)
        return replace(self, options={"depth": depth, **options} if is_deep else options)


def usual_recipe(result_set: ResultSet, algorithm: str = "", depth: str = "") -> Recipe:
    """By the set's preset. If the set is too large for its algorithm, the default algorithm stands in."""
    tuning = result_set.tuning
    able = len(result_set.hits) <= ALGORITHMS[tuning.algorithm].max_documents
    algorithm = algorithm or (tuning.algorithm if able else DEFAULT_ALGORITHM)
    return Recipe(algorithm, tuning.options_for(algorithm)).at(depth or tuning.value("depth"))


def clustering_of(result_set: ResultSet, algorithm: str = "", depth: str = "") -> Clustering:
    return clustering_by(result_set, usual_recipe(result_set, algorithm, depth))


def clustering_by(
    result_set: ResultSet, recipe: Recipe, allowance: str = allowances.GUESTS, amend: Amend | None = None
) -> Clustering:
    """Return the set's folders by this recipe, made on first use. `amend` has the last word on new ones.

    A set that is not yet stored is stored with them.
    """
    if recipe.depth == "deep" and not result_set.is_stored:
        result_set.save()  # its vectors refer to it
    made = stored(result_set, recipe) if result_set.is_stored else None
    if made is None:
        if recipe != usual_recipe(result_set, recipe.algorithm, recipe.depth):
            allowances.check(result_set, allowance)
        # Not get_or_create, which would hold the database's write lock while clustering.
        found = sort(result_set, recipe)
        made = Clustering(result_set=result_set, version=VERSION, allowance=allowance, **vars(recipe))
        made.found = amend(found) if amend else found
        made.folders = made.found.as_dict()
        store(made)
    fetch_missing(result_set, made.missing_models)
    return made


def store(made: Clustering) -> None:
    if made.result_set.is_stored:
        with locks.scope():
            locking.result_set(made.result_set_id)
            made.save()
    else:
        with transaction.atomic():
            made.result_set.save()
            made.save()


def stored(result_set: ResultSet, recipe: Recipe) -> Clustering | None:
    """Folders that lacked a model count only until it has come."""
    alike = result_set.clusterings.filter(
        algorithm=recipe.algorithm, parent=recipe.parent_id, title=recipe.title, version=VERSION
    )
    for made in alike.filter(private_title=recipe.private_title).defer("folders"):
        is_same = (made.options, made.selection) == (recipe.options, recipe.selection)
        if is_same and not any(MODELS[name].is_ready for name in made.missing_models):
            return made
    return None


def fetch_missing(result_set: ResultSet, names: Sequence[str]) -> None:
    if names and result_set.source_names != [SAMPLE]:  # trying Sheaf out must not cost a download
        with suppress(Refused):  # stored folders stay readable on a full disk
            model_downloads.start(names)


def sort(result_set: ResultSet, recipe: Recipe) -> clustering.Clustering:
    """Run the library, with the set's vectors if the recipe is deep."""
    is_deep = recipe.depth == "deep" and bool(result_set.hits)
    encoding = vectors.stored_or_new(result_set, recipe.language) if is_deep else None
    found = sort_with(result_set, recipe, encoding)
    if found.suited_model and not recipe.selection:
        vectors.remember_model(result_set, recipe.language, found.suited_model)
    if is_deep and not encoding:
        return replace(found, missing_models=[vectors.model_of(result_set, recipe.language).name])
    return found


def sort_with(result_set: ResultSet, recipe: Recipe, encoding: Encoding | None) -> clustering.Clustering:
    positions = recipe.selection or range(len(result_set.hits))
    documents = result_set.documents_at(positions)
    with slot_for(documents):
        found = cluster(
            documents,
            query=result_set.subject,
            algorithm=recipe.algorithm,
            embeddings=encoding.take(positions) if encoding else None,
            fetch=False,
            progress=False,
            **recipe.at("deep" if encoding else "quick").options,
        )
    if not recipe.selection:
        return found
    return replace(
        found,
        clusters=[renumbered(each, positions) for each in found.clusters],
        other=[positions[number] for number in found.other],
    )


def renumbered(found: Cluster, positions: Sequence[int]) -> Cluster:
    """Stored folders hold positions in the whole set, also when they were made of a part."""
    return replace(
        found,
        documents=[positions[number] for number in found.documents],
        typical_documents=[positions[number] for number in found.typical_documents],
        children=[renumbered(child, positions) for child in found.children],
    )
