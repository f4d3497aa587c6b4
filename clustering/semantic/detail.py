"""Fewer or more folders than usual, by merging or splitting the usual ones.

The order of the steps is the same for every threshold, which only says how many to take. So raising it
never gives fewer folders, and the folders that a step does not touch keep their names.
"""

from itertools import combinations

import numpy as np

from clustering.options import Options
from clustering.semantic.communities import find_communities
from clustering.semantic.labels import Decision, Labeller, Topic

# The number of folders goes with this power of the detail.
COUNT_POWER = 0.5
MAX_GROWTH = 4
MAX_MERGED_SHARE = 0.8
MIN_RELATED = 0.0
MIN_KEPT = 0.7
RESOLUTIONS = (0.25, 0.5, 1, 2)


def detail_of(options: Options) -> float:
    """Return the threshold's odds, scaled to 1 at the default of 0.8."""
    return options.candidate_label_threshold / (1.0001 - options.candidate_label_threshold) / 4


def adjust_detail(
    topics: list[Topic], decisions: list[Decision], labeller: Labeller, options: Options, least: float
) -> list[Topic]:
    """Also add each new group's decision to `decisions`."""
    wanted = max(round(len(topics) * min(detail_of(options) ** COUNT_POWER, MAX_GROWTH)), min(len(topics), 2))
    if wanted < len(topics):
        return merged(topics, decisions, labeller, wanted)
    return split(topics, decisions, labeller, wanted, least)


def merged(topics: list[Topic], decisions: list[Decision], labeller: Labeller, wanted: int) -> list[Topic]:
    """Merge the most similar pair, again and again. Where none is related, the smallest topic goes."""
    graph = labeller.graph
    means = {topic: graph.blended[topic.nodes].mean(axis=0) for topic in topics}
    while len(topics) > wanted:
        room = MAX_MERGED_SHARE * graph.size
        pairs = [pair for pair in combinations(topics, 2) if len(pair[0].nodes) + len(pair[1].nodes) <= room]
        pair = max(pairs, key=lambda pair: float(means[pair[0]] @ means[pair[1]]), default=None)
        if not pair or means[pair[0]] @ means[pair[1]] <= MIN_RELATED:
            topics.remove(min(topics, key=lambda topic: graph.count(topic.nodes)))
            continue
        rest = [topic for topic in topics if topic not in pair]
        nodes = np.sort(np.append(pair[0].nodes, pair[1].nodes))
        decisions += labeller.describe([nodes])
        labeller.decide(decisions[-1], rest, merge=False)
        if len(rest) < len(topics) - 1:  # No label suits both, so they go by the larger one's.
            larger = max(pair, key=lambda topic: len(topic.nodes))
            rest.append(Topic(nodes, larger.phrases, larger.score))
        topics, means[rest[-1]] = rest, graph.blended[nodes].mean(axis=0)
    return topics


def split(
    topics: list[Topic], decisions: list[Decision], labeller: Labeller, wanted: int, least: float
) -> list[Topic]:
    """Split the largest topic, again and again, wherever its parts get labels and hold most of it."""
    graph, whole = labeller.graph, set[Topic]()
    while len(topics) < wanted and len(whole) < len(topics):
        topic = max((each for each in topics if each not in whole), key=lambda each: len(each.nodes))
        whole.add(topic)
        for resolution in RESOLUTIONS:
            [found] = find_communities(graph, [topic.nodes], [resolution])
            parts = [part for part in found if graph.count(part) >= least]
            tried, after = (
                labeller.describe(parts if len(parts) > 1 else []),
                [t for t in topics if t != topic],
            )
            for decision in tried:
                labeller.decide(decision, after, merge=False)
            named = after[len(topics) - 1 :]
            if len(named) > 1 and sum(len(part.nodes) for part in named) >= MIN_KEPT * len(topic.nodes):
                topics = after
                decisions += tried
                whole.remove(topic)
                break
    return topics
