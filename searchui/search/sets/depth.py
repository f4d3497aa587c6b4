"""How deep a page goes unasked, and what it shows until the deep folders can be had."""

from contextlib import suppress

from django.http import HttpRequest

from clustering.meaning.models import ENGLISH
from searchui.documents.preset_files import AUTO, has_depth
from searchui.limits import Refused
from searchui.limits.slots import SHORT_ENCODING_SECONDS
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets import encoding_jobs, storage_limit, vectors
from searchui.search.sets.clusterings import Recipe, clustering_by, usual_recipe

# The most encoding that the app takes on unasked.
SEARCH_SECONDS = SHORT_ENCODING_SECONDS
FILE_SECONDS = 30


def first_folders(request: HttpRequest, result_set: ResultSet, algorithm: str = "") -> Clustering:
    """The folders with which a page opens."""
    recipe = usual_recipe(result_set, algorithm)
    if result_set.tuning.value("depth") == AUTO and not vectors.exist(result_set):
        quick = clustering_by(result_set, recipe)  # first, since it tells the languages
        if not has_depth(recipe.algorithm) or automatic(result_set, recipe.language) == "quick":
            return quick
    return clustering_by(result_set, within_reach(request, result_set, at_usual_depth(result_set, recipe)))


def at_usual_depth(result_set: ResultSet, recipe: Recipe) -> Recipe:
    depth = result_set.tuning.value("depth")
    if depth == AUTO and has_depth(recipe.algorithm):
        depth = "deep" if vectors.exist(result_set) else automatic(result_set, recipe.language)
    return recipe.at(depth)


def automatic(result_set: ResultSet, language: str) -> str:
    """Deep where that pays and costs little: for files, and for results that are not in English."""
    if not result_set.upload_id and vectors.known_model(result_set, language) is ENGLISH:
        return "quick"
    most = FILE_SECONDS if result_set.upload_id else SEARCH_SECONDS
    if not result_set.hits or vectors.seconds_for(result_set, ENGLISH) > most:  # no model is quicker
        return "quick"
    model = vectors.model_of(result_set, language)
    pays = result_set.upload_id or model is not ENGLISH
    return "deep" if pays and vectors.seconds_for(result_set, model) <= most else "quick"


def may_choose(result_set: ResultSet, algorithm: str, depth: str) -> bool:
    return has_depth(algorithm) and result_set.tuning.value("depth") in (AUTO, depth)


def within_reach(request: HttpRequest, result_set: ResultSet, recipe: Recipe) -> Recipe:
    """The recipe, or its quick form while the vectors are on their way or the server has no room for them."""
    if recipe.depth == "quick":
        return recipe
    with suppress(Refused):
        if prepare(request, result_set, recipe.language, asked=False):
            return recipe
    return recipe.at("quick")


def prepare(request: HttpRequest, result_set: ResultSet, language: str, *, asked: bool) -> bool:
    """Encode the set, at once or in a job. Return whether a deep recipe can now be followed without a wait.

    So it can while the model is missing: those folders say what they lack. Raises Refused.
    """
    if not result_set.is_stored:
        result_set.save()  # its vectors or its job refer to it
    if not result_set.hits or vectors.exist(result_set):
        return True
    model = vectors.model_of(result_set, language)
    if not model.is_ready:
        return True
    storage_limit.check_searching(request)
    if result_set.upload_id:
        storage_limit.check_keeping(result_set.owner, len(result_set.hits) * vectors.BYTES_A_HIT)
    if vectors.seconds_for(result_set, model) <= SHORT_ENCODING_SECONDS:
        vectors.stored_or_new(result_set, language)
        return True
    if asked or not result_set.encoding_jobs.exists():  # what was cancelled stays so
        encoding_jobs.start(request, result_set, language)
    return False
