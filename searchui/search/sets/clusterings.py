"""The stored folders of a result set, each made on first use."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from importlib import metadata

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, Cluster, ClusteringError, cluster
from searchui.documents.preset_files import OptionValues
from searchui.documents.record import as_documents
from searchui.limits import slot_for
from searchui.search.models import Clustering, ResultSet

VERSION = metadata.version("sheaf")
MAX_CLUSTERINGS = 200  # of one set: a link is enough to ask for another


@dataclass(frozen=True)
class Recipe:
    """What decides a clustering, and its place in the breadcrumb."""

    algorithm: str
    options: OptionValues = field(default_factory=dict)
    selection: list[int] | None = None
    parent_id: str | None = None
    title: str = ""


def usual_recipe(result_set: ResultSet, algorithm: str = "") -> Recipe:
    """By the set's preset. If the set is too large for its algorithm, the default algorithm stands in."""
    tuning = result_set.tuning
    able = len(result_set.hits) <= ALGORITHMS[tuning.algorithm].max_documents
    algorithm = algorithm or (tuning.algorithm if able else DEFAULT_ALGORITHM)
    return Recipe(algorithm, tuning.options_for(algorithm))


def clustering_of(result_set: ResultSet, algorithm: str = "") -> Clustering:
    return clustering_by(result_set, usual_recipe(result_set, algorithm))


def clustering_by(result_set: ResultSet, recipe: Recipe) -> Clustering:
    """Return the set's folders by this recipe, made on first use."""
    alike = result_set.clusterings.filter(
        algorithm=recipe.algorithm, parent=recipe.parent_id, title=recipe.title, version=VERSION
    )
    for made in alike.defer("folders"):
        if (made.options, made.selection) == (recipe.options, recipe.selection):
            return made
    usual = recipe == usual_recipe(result_set, recipe.algorithm)
    if not usual and result_set.clusterings.count() >= MAX_CLUSTERINGS:
        raise ClusteringError(
            f"These results have been sorted in {MAX_CLUSTERINGS} ways, which is the limit. "
            "The folders made so far still work. For more, search or upload again."
        )
    # Not get_or_create, which would hold the database's write lock while clustering.
    positions = recipe.selection or range(len(result_set.hits))
    documents = as_documents(result_set.records[position] for position in positions)
    with slot_for(documents):
        found = cluster(
            documents, query=result_set.query, algorithm=recipe.algorithm, fetch=False, **recipe.options
        )
    found = replace(
        found,
        clusters=[renumbered(each, positions) for each in found.clusters],
        other=[positions[number] for number in found.other],
    )
    return result_set.clusterings.create(folders=found.as_dict(), version=VERSION, **asdict(recipe))


def renumbered(found: Cluster, positions: Sequence[int]) -> Cluster:
    """Stored folders hold positions in the whole set, also when they were made of a part."""
    return replace(
        found,
        documents=[positions[number] for number in found.documents],
        children=[renumbered(child, positions) for child in found.children],
    )
