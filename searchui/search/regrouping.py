"""New folders from the ones shown: within a selection, remixed, finer or coarser, by another algorithm."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from clustering import ALGORITHMS, OPTIONS, ClusteringError
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES
from searchui.search.folders import walk
from searchui.search.models import Clustering
from searchui.search.selection import Selection
from searchui.search.service import Recipe

FEWEST_TO_RECLUSTER = 4  # enough for two folders
STEPS = ("Fewest", "Fewer", "Usual", "More", "Most")
USUAL = STEPS.index("Usual")
SCALES: dict[str, tuple[float | None, ...]] = {
    "candidate_label_threshold": (0.55, 0.67, None, 0.88, 0.95),
    "max_clusters": (6, 10, None, 22, 30),
}
CHOICES = {name: option for name, option in OPTIONS.items() if option.choices}


def chosen(clustering: Clustering, name: str) -> str:
    return str(clustering.options.get(name, CHOICES[name].default_for(clustering.algorithm)))


def choice_title(value: str) -> str:
    return value.replace("-", " ").capitalize().replace("Stop word", "Stop-word")


def scale_of(algorithm: str) -> str:
    return next(name for name in SCALES if algorithm in OPTIONS[name].algorithms)


def step_of(clustering: Clustering) -> int:
    name = scale_of(clustering.algorithm)
    value = clustering.options.get(name)
    return SCALES[name].index(value) if value in SCALES[name] else USUAL


def recipe_of(clustering: Clustering) -> Recipe:
    return Recipe(
        clustering.algorithm, clustering.options, clustering.selection, clustering.parent_id, clustering.title
    )


def adjusted(clustering: Clustering, algorithm: str, step: int | None, choices: Mapping[str, str]) -> Recipe:
    """The same results at the same place in the breadcrumb. What is not given stays as it is."""
    algorithm = algorithm or clustering.algorithm
    step = step_of(clustering) if step is None else step
    options = {name: value for name, value in clustering.options.items() if name not in SCALES}
    for name, option in CHOICES.items():
        # A default is left out, so that the way back leads to the folders already made.
        kept = options.pop(name, None)
        choice = choices.get(name) or kept
        if choice and algorithm in option.algorithms and choice != option.default_for(algorithm):
            options[name] = choice
    name = scale_of(algorithm)
    if value := SCALES[name][step]:
        options[name] = value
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
        options = avoiding(options, "stop_labels", [selection.label])
    return Recipe(clustering.algorithm, options, sorted(selection.positions), clustering.pk, selection.title)


def remix(selection: Selection) -> Recipe:
    clustering, tree = selection.clustering, selection.tree
    options = avoiding(clustering.options, "stop_labels", [folder.label for folder in walk(tree.top)])
    # Barring the labels alone would bring back the same groups under other names.
    options = avoiding(options, "stop_words", [word for folder in tree.top for word in folder.words])
    return replace(recipe_of(clustering), options=options, parent_id=clustering.pk, title="Remix")


def avoiding(options: dict[str, Any], name: str, entries: list[str]) -> dict[str, Any]:
    usable = [entry.lower() for entry in entries if len(entry) <= MAX_ENTRY_LENGTH]
    return options | {name: list(dict.fromkeys([*options.get(name, []), *usable]))[-MAX_LIST_ENTRIES:]}


def algorithms_for(selection: Selection) -> list[str]:
    return [name for name, each in ALGORITHMS.items() if len(selection.scope) <= each.max_documents]
