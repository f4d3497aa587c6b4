"""New folders from the ones shown: within a selection, remixed, finer or coarser, by another algorithm."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from clustering import ALGORITHMS, OPTIONS, ClusteringError
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES
from searchui.documents.preset_files import OptionValues, Tuning
from searchui.search.explore.folders import walk
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets.clusterings import Recipe, usual_recipe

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
    name, scale = scale_of(clustering.result_set, clustering.algorithm)
    value = clustering.options.get(name)
    return scale.index(value) if value in scale and value != scale[USUAL] else USUAL


def recipe_of(clustering: Clustering) -> Recipe:
    return Recipe(
        clustering.algorithm, clustering.options, clustering.selection, clustering.parent_id, clustering.title
    )


def adjusted(clustering: Clustering, algorithm: str, step: int | None, choices: Mapping[str, str]) -> Recipe:
    """The same results at the same place in the breadcrumb. What is not given stays as it is."""
    algorithm = algorithm or clustering.algorithm
    step = step_of(clustering) if step is None else step
    options = usual_recipe(clustering.result_set, algorithm).options
    options |= Tuning(clustering.algorithm, clustering.options).options_for(algorithm)
    for name, option in CHOICES.items():
        if choices.get(name) and algorithm in option.algorithms:
            options[name] = choices[name]
    name, scale = scale_of(clustering.result_set, algorithm)
    options[name] = scale[step]
    # This leaves out the defaults, so that the way back leads to the folders already made.
    options = Tuning.checked(algorithm, options).options
    return replace(recipe_of(clustering), algorithm=algorithm, options=options)


def can_recluster(selection: Selection) -> bool:
    return FEWEST_TO_RECLUSTER <= len(selection.positions) < len(selection.scope)


def within(selection: Selection) -> Recipe:
    if not can_recluster(selection):
        raise ClusteringError(f"To recluster, select {FEWEST_TO_RECLUSTER} results or more, but not all.")
    clustering = selection.clustering
    options = clustering.options
    if len(selection.folders) == 1 and selection.folders[0].cluster:
        # Every result here is about the label, so it would only come back as one big folder.
        options = avoiding(clustering, options, "stop_labels", [selection.label])
    return Recipe(clustering.algorithm, options, sorted(selection.positions), clustering.pk, selection.title)


def remix(selection: Selection) -> Recipe:
    clustering, tree = selection.clustering, selection.tree
    options = avoiding(
        clustering, clustering.options, "stop_labels", [folder.label for folder in walk(tree.top)]
    )
    # Barring the labels alone would bring back the same groups under other names.
    options = avoiding(
        clustering, options, "stop_words", [word for folder in tree.top for word in folder.words]
    )
    return replace(recipe_of(clustering), options=options, parent_id=clustering.pk, title="Remix")


def avoiding(clustering: Clustering, options: OptionValues, name: str, entries: list[str]) -> OptionValues:
    """When the list is full, the oldest entries go, but never those of the preset."""
    fixed = clustering.result_set.tuning.value(name)
    usable = [entry.lower() for entry in entries if len(entry) <= MAX_ENTRY_LENGTH]
    added = [*dict.fromkeys([*fixed, *options.get(name, []), *usable])][len(fixed) :]
    surplus = max(0, len(fixed) + len(added) - MAX_LIST_ENTRIES)
    return options | {name: fixed + added[surplus:]}


def algorithms_for(selection: Selection) -> list[str]:
    return [name for name, each in ALGORITHMS.items() if len(selection.scope) <= each.max_documents]
