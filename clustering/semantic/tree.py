"""Two levels of labelled topics."""

from typing import NamedTuple

import numpy as np

from clustering.arrays import Ints
from clustering.options import Options
from clustering.semantic.communities import find_communities
from clustering.semantic.concepts import choose_cut, find_concepts
from clustering.semantic.detail import adjust_detail, detail_of
from clustering.semantic.graph import Graph
from clustering.semantic.labels import Decision, Labeller, Topic
from clustering.semantic.seeds import Seeds

MAX_SHARE = 0.9
SUBJECT_RESOLUTION = 0.35
# The most top-level folders: this many, or the root of a longer list's size times ROOT_SHARE.
MAX_TOPICS, ROOT_SHARE = 25, 0.5
MIN_TOPIC_SHARE = 0.003
MAX_LEFT_OVER = 0.3

MIN_PARENT_SIZE = 10
ALWAYS_PARENT_SHARE = 0.25
MAX_CHILD_SHARE = 0.67
# As if the whole list were parted at this resolution.
CHILD_RESOLUTION = 3.2
MIN_CHILD_SHARE = 0.02


class Bar(NamedTuple):
    """A topic within this size and share needs this chance of a good label, if the coverage can bear it."""

    size: int
    share: float
    chance: float
    coverage: float


# An encoder tells poor labels from good ones more surely, so more may go on its word.
QUICK_BAR, DEEP_BAR = Bar(12, 0.08, 0.4, 0.82), Bar(8, 0.13, 0.63, 0.78)


def build_tree(seeds: Seeds, labeller: Labeller, options: Options) -> tuple[list[Topic], list[Decision]]:
    """Return the top-level topics, and how each group fared."""
    graph = labeller.graph
    size, cut = int(graph.copies.sum()), choose_cut(graph)
    # A folder of nearly everything helps nobody, so a search with one subject shows its facets.
    groups = split_largest(graph, find_concepts(seeds, cut), MAX_SHARE * size, SUBJECT_RESOLUTION)
    least = max(min(options.term_frequency_threshold, 2), options.min_cluster_size, MIN_TOPIC_SHARE * size)
    # A lower max_clusters takes effect later, so that a pinned folder is found whatever its rank.
    most = max(MAX_TOPICS, round(ROOT_SHARE * size**0.5), options.max_clusters)

    topics: list[Topic] = []
    decisions = labeller.describe([group for group in groups if graph.count(group) >= least][: 2 * most])
    for decision in decisions:
        labeller.decide(decision, topics)
    decisions += (of_leftovers := labeller.describe(leftover_groups(topics, labeller, least)))
    for decision in of_leftovers:
        labeller.decide(decision, topics, merge=False)
    if graph.space.meaning.is_english:  # Chances in other languages rank labels, and say no more.
        topics = well_named(topics, graph)
    topics = adjust_detail(topics[:most], decisions, labeller, options, least)
    add_children(topics, labeller, options)
    return topics, decisions


def well_named(topics: list[Topic], graph: Graph) -> list[Topic]:
    """Send small topics with a doubtful label to Other topics, the worst first, while it stays small."""
    bar, size = DEEP_BAR if graph.space.meaning.encoder else QUICK_BAR, graph.copies.sum()
    room = sum(graph.count(topic.nodes) for topic in topics) - bar.coverage * size
    gone = set()
    for topic in sorted(topics, key=lambda topic: topic.score):
        count = graph.count(topic.nodes)
        if topic.score < bar.chance and count <= min(room, bar.share * size, bar.size):
            gone.add(topic)
            room -= count
    return [topic for topic in topics if topic not in gone]


def leftover_groups(topics: list[Topic], labeller: Labeller, least: float) -> list[Ints]:
    """While many results are in no topic, group them as Lingo does: by a good phrase that they hold."""
    graph, candidates = labeller.graph, labeller.candidates
    left = graph.copies.copy()
    for topic in topics:
        left[topic.nodes] = 0
    groups: list[Ints] = []
    holders = candidates.holders @ graph.copies
    while left.sum() > MAX_LEFT_OVER * graph.copies.sum() and len(groups) < MAX_TOPICS:
        new = candidates.holders @ left
        fits = candidates.fit * new * (2 * new >= holders) * (holders >= least)
        if fits.max() <= 0:
            break
        groups.append(np.flatnonzero(labeller.holds([int(fits.argmax())], np.arange(graph.size))))
        left[groups[-1]] = 0
    return groups


def add_children(topics: list[Topic], labeller: Labeller, options: Options) -> None:
    graph = labeller.graph

    def facets(parent: Topic, found: list[Ints], resolution: float) -> list[Ints]:
        size = graph.count(parent.nodes)
        if len(parent.nodes) > ALWAYS_PARENT_SHARE * graph.size:
            found = split_largest(graph, found, MAX_CHILD_SHARE * size, resolution)
        return [facet for facet in found if max(2, MIN_CHILD_SHARE * size) <= graph.count(facet) < size]

    parents = [topic for topic in topics if graph.count(topic.nodes) >= MIN_PARENT_SIZE]
    of_all = CHILD_RESOLUTION * detail_of(options) ** 0.5
    resolutions = [of_all * len(parent.nodes) / graph.size for parent in parents]
    parts = find_communities(graph, [parent.nodes for parent in parents], resolutions)
    labeller.name_children(dict(zip(parents, map(facets, parents, parts, resolutions), strict=True)))
    for parent in parents:
        if len(parent.children) == 1 and len(parent.nodes) <= ALWAYS_PARENT_SHARE * graph.size:
            parent.children = []


def split_largest(graph: Graph, groups: list[Ints], limit: float, resolution: float) -> list[Ints]:
    """Replace groups by their parts until none is larger than `limit`, or is only copies. Sort by size."""
    while True:
        groups = sorted(groups, key=graph.count, reverse=True)
        if graph.count(groups[0]) <= max(limit, 2) or len(groups[0]) == 1:
            return groups
        [parts] = find_communities(graph, groups[:1], [resolution])
        if len(parts) == 1:
            resolution *= 1.5
        groups = groups[1:] + parts
