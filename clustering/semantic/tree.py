"""Two levels of labelled topics."""

from math import sqrt

from clustering.arrays import Floats, Ints
from clustering.options import Options
from clustering.semantic.concepts import find_facets, find_senses
from clustering.semantic.labels import Labeller, Topic

# The similarity at which senses part, at the default candidate_label_threshold.
SENSE_CUT = 0.28
MAX_SHARE = 0.8
MAX_TOPICS = 25
MIN_TOPIC_SHARE = 0.006
SUBJECT_RESOLUTION = 0.35

MIN_PARENT_SIZE = 10
MIN_PARENT_SHARE = 0.025
ALWAYS_PARENT_SHARE = 0.25
MAX_CHILDREN = 8
MAX_CHILD_SHARE = 0.67
CHILD_RESOLUTION = 1.0


def detail_of(options: Options) -> float:
    """Return the threshold's odds, scaled to 1 at the default of 0.8."""
    return options.candidate_label_threshold / (1.0001 - options.candidate_label_threshold) / 4


def sense_cut(options: Options) -> float:
    return min(SENSE_CUT * sqrt(detail_of(options)), 0.9)


def build_tree(similarity: Floats, labeller: Labeller, options: Options) -> list[Topic]:
    size, detail = len(similarity), detail_of(options)
    senses = find_senses(similarity, sense_cut(options))
    # A folder of nearly everything helps nobody, so a search with one subject shows its facets.
    groups = split_largest(similarity, senses, MAX_SHARE * size, SUBJECT_RESOLUTION * detail)

    least = max(min(options.term_frequency_threshold, 2), MIN_TOPIC_SHARE * size)
    most = options.max_clusters or MAX_TOPICS
    topics = labeller.name([(None, [group for group in groups if len(group) >= least][: 2 * most])])[0][:most]

    def facets(parent: Topic) -> list[Ints]:
        limit = MAX_CHILD_SHARE * len(parent.nodes)
        found = split_largest(similarity, [parent.nodes], limit, CHILD_RESOLUTION * detail)
        return [facet for facet in found if len(facet) >= max(least, 2)][: 2 * MAX_CHILDREN]

    parents = [topic for topic in topics if len(topic.nodes) >= max(MIN_PARENT_SIZE, MIN_PARENT_SHARE * size)]
    for parent, children in zip(parents, labeller.name([(p, facets(p)) for p in parents]), strict=True):
        if len(children) > 1 or len(parent.nodes) > ALWAYS_PARENT_SHARE * size:
            parent.children = children[:MAX_CHILDREN]
    return topics


def split_largest(similarity: Floats, groups: list[Ints], limit: float, resolution: float) -> list[Ints]:
    """Replace groups by their facets until none is larger than `limit`. The largest comes first."""
    while len(groups[0]) > max(limit, 3):
        groups = sorted(groups[1:] + find_facets(similarity, groups[0], resolution), key=len, reverse=True)
    return groups
