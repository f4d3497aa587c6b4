"""New folders from the ones shown: within a selection, remixed, finer or coarser, by another algorithm."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from django.http import HttpRequest

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, OPTIONS, ClusteringError
from clustering import Clustering as Found
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES
from searchui.documents.preset_files import OptionValues, Tuning
from searchui.search.explore import titles
from searchui.search.explore.folders import walk
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets import depth
from searchui.search.sets.allowances import allowance_of
from searchui.search.sets.clusterings import Recipe, clustering_by, usual_recipe

FEWEST_TO_RECLUSTER = 4  # enough for two folders
STEPS = ("Fewest", "Fewer", "Usual", "More", "Most")
USUAL = STEPS.index("Usual")
# Below 0, a share of the usual threshold to take off; above, a share of the way up to 1.
DETAIL = (-0.31, -0.16, 0, 0.4, 0.75)
FOLDERS = (0.4, 0.67, 1, 1.47, 2)  # times the usual number
USUAL_FOLDERS = 15  # where the preset sets no number
# The depth has a control of its own, since it can take long.
CHOICES = {name: option for name, option in OPTIONS.items() if option.choices and name != "depth"}


def chosen(clustering: Clustering, name: str) -> str:
    return str(clustering.options.get(name, CHOICES[name].default_for(clustering.algorithm)))


def choice_title(value: str) -> str:
    return value.replace("-", " ").capitalize().replace("Stop word", "Stop-word")


def scale_of(result_set: ResultSet, algorithm: str) -> tuple[str, list[float | None]]:
    """The option that fewer…more turns, and its value at each step around the preset's own."""
    usual = usual_recipe(result_set, algorithm).options
    option = OPTIONS["candidate_label_threshold"]
    if algorithm in option.algorithms:
        middle = usual.get(option.name, option.default_for(algorithm))
        values = [round(middle + step * (middle if step < 0 else 1 - middle), 2) for step in DETAIL]
    else:
        option = OPTIONS["max_clusters"]
        values = [round(usual.get(option.name, USUAL_FOLDERS) * step) or 1 for step in FOLDERS]
    low, high = cast(tuple[float, float], option.range)
    return option.name, [
        usual.get(option.name) if step == USUAL else min(max(value, low), high)
        for step, value in enumerate(values)
    ]


def step_of(clustering: Clustering) -> int:
    return step_in(clustering.result_set, Recipe.of(clustering))


def step_in(result_set: ResultSet, recipe: Recipe) -> int:
    name, scale = scale_of(result_set, recipe.algorithm)
    value = recipe.options.get(name)
    return scale.index(value) if value in scale and value != scale[USUAL] else USUAL


def at_step(result_set: ResultSet, recipe: Recipe, step: int) -> Recipe:
    name, scale = scale_of(result_set, recipe.algorithm)
    # This leaves out the defaults, so that the way back leads to the folders already made.
    return replace(
        recipe, options=Tuning.checked(recipe.algorithm, recipe.options | {name: scale[step]}).options
    )


def folders_by(request: HttpRequest, result_set: ResultSet, recipe: Recipe) -> Clustering:
    """A step that would go the wrong way keeps the folders of the step before it, counted from the usual."""
    step, allowance = step_in(result_set, recipe), allowance_of(request, result_set)
    if step == USUAL or recipe.algorithm == DEFAULT_ALGORITHM:  # which sees to that itself
        return clustering_by(result_set, recipe, allowance)
    way = 1 if step > USUAL else -1

    def in_order(found: Found) -> Found:
        before = folders_by(request, result_set, at_step(result_set, recipe, step - way)).found
        return found if way * (len(found.clusters) - len(before.clusters)) >= 0 else before

    return clustering_by(result_set, recipe, allowance, in_order)


def adjusted(clustering: Clustering, algorithm: str, step: int | None, choices: Mapping[str, str]) -> Recipe:
    """The same results at the same place in the breadcrumb. What is not given stays as it is."""
    algorithm = algorithm or clustering.algorithm
    step = step_of(clustering) if step is None else step
    options = usual_recipe(clustering.result_set, algorithm).options
    options |= Tuning(clustering.algorithm, clustering.options).options_for(algorithm)
    for name, option in CHOICES.items():
        if choices.get(name) and algorithm in option.algorithms:
            options[name] = choices[name]
    before = Recipe.of(clustering)
    recipe = at_step(clustering.result_set, replace(before, algorithm=algorithm, options=options), step)
    if algorithm == clustering.algorithm:
        return recipe.at(before.depth)
    return depth.at_usual_depth(clustering.result_set, recipe)


def can_recluster(selection: Selection) -> bool:
    return FEWEST_TO_RECLUSTER <= len(selection.positions) < len(selection.scope)


def within(selection: Selection) -> Recipe:
    if not can_recluster(selection):
        raise ClusteringError(f"To recluster, select {FEWEST_TO_RECLUSTER} results or more, but not all.")
    clustering = selection.clustering
    options = clustering.options
    if len(selection.folders) == 1 and selection.folders[0].cluster:
        # Every result here is about the label, so it would only come back as one big folder.
        options = avoiding(clustering, options, "stop_labels", selection.folders[0].phrases)
    positions = sorted(selection.positions)
    return Recipe(clustering.algorithm, options, positions, clustering.pk, *titles.of_selection(selection))


def remix(selection: Selection) -> Recipe:
    clustering, tree = selection.clustering, selection.tree
    options = avoiding(
        clustering,
        clustering.options,
        "stop_labels",
        [each for folder in walk(tree.top) for each in folder.phrases],
    )
    # Barring the labels alone would bring back the same groups under other names.
    options = avoiding(
        clustering, options, "stop_words", [word for folder in tree.top for word in folder.words]
    )
    return replace(
        Recipe.of(clustering), options=options, parent_id=clustering.pk, title=titles.REMIX, private_title=""
    )


def avoiding(clustering: Clustering, options: OptionValues, name: str, entries: list[str]) -> OptionValues:
    """When the list is full, the oldest entries go, but never those of the preset."""
    fixed = clustering.result_set.tuning.value(name)
    usable = [entry.lower() for entry in entries if len(entry) <= MAX_ENTRY_LENGTH]
    added = [*dict.fromkeys([*fixed, *options.get(name, []), *usable])][len(fixed) :]
    surplus = max(0, len(fixed) + len(added) - MAX_LIST_ENTRIES)
    return options | {name: fixed + added[surplus:]}


def algorithms_for(selection: Selection) -> list[str]:
    return [name for name, each in ALGORITHMS.items() if len(selection.scope) <= each.max_documents]
