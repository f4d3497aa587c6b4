"""Give each group a label of its own. As in Lingo, a concept without a good description is no folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

import numpy as np

from clustering.arrays import Flags, Ints, flag, is_among, number, offsets, runs, sizes_of, spans
from clustering.semantic.candidates import Candidates
from clustering.semantic.descriptions import Descriptions
from clustering.semantic.graph import Graph
from clustering.semantic.rating import chances
from clustering.text.corpus import Terms
from clustering.text.labels import write_label

SMALL, MIN_CHANCE_OF_SMALL = 5, 0.1
# Groups whose best labels mean the same become one if they are this similar. Children are alike anyway.
MERGE_SIMILARITY, CHILD_MERGE_SIMILARITY = 0.35, 0.75
# So does a group that is left without a label of its own, at this.
LAST_MERGE_SIMILARITY = 0.2

# A label takes another phrase while too few of its results hold it, and a fair one while under half do.
TOO_FEW, MOST = 0.33, 0.5
FAIR_CHANCE = 0.25
MIN_GAIN = 0.06
MAX_PHRASES = 3
MIN_SIZE_TO_WIDEN = 8
GROUPS_AT_ONCE = 100
# A label is written after the uses that read nearly as well as its best. Other topics' results count little.
GOOD_USE, OTHERS_USE = 0.55, 0.1
ALIKE = "means the same as"

Shortlist = list[tuple[int, float]]
"""A group's best candidates with their chances of being a good label, the best first."""


@dataclass(eq=False)
class Topic:
    nodes: Ints
    phrases: list[int]
    """The candidates that make up its label; mostly one."""
    score: float
    """The chance that its first phrase is a good label."""
    children: list[Self] = field(default_factory=list)


@dataclass(frozen=True)
class Decision:
    """Why a group got its label, or none. A verdict may end by naming another topic."""

    nodes: Ints
    shortlist: Shortlist
    verdicts: dict[int, tuple[str, Topic | None]] = field(default_factory=dict)


@dataclass(frozen=True)
class Labeller:
    graph: Graph
    candidates: Candidates
    similarity_threshold: float

    def describe(self, groups: list[Ints]) -> list[Decision]:
        """Find the best candidates of top-level groups."""
        return self.describe_parts(groups, [np.arange(self.graph.size)], np.zeros(len(groups), int))

    def describe_parts(self, groups: list[Ints], wholes: list[Ints], whole_of: Ints) -> list[Decision]:
        decisions = []
        for start in range(0, len(groups), GROUPS_AT_ONCE):
            batch = slice(start, start + GROUPS_AT_ONCE)
            used, place = number(whole_of[batch].tolist())
            described = Descriptions(
                self.graph, self.candidates, groups[batch], [wholes[n] for n in used], place
            )
            best, scores = described.shortlists()
            rated = chances(described, best, scores)
            for nodes, candidates, odds in zip(groups[batch], best.tolist(), rated.tolist(), strict=True):
                shortlist = [pair for pair in zip(candidates, odds, strict=True) if pair[1]]
                decisions.append(Decision(nodes, sorted(shortlist, key=lambda pair: -pair[1])))
        return decisions

    def name_children(self, families: dict[Topic, list[Ints]]) -> None:
        groups = [group for siblings in families.values() for group in siblings]
        whole_of = np.arange(len(families)).repeat([len(siblings) for siblings in families.values()])
        parents = list(families)
        decisions = self.describe_parts(groups, [parent.nodes for parent in parents], whole_of)
        for decision, whole in zip(decisions, whole_of.tolist(), strict=True):
            self.decide(decision, parents[whole].children, parents[whole])

    def decide(
        self, decision: Decision, topics: list[Topic], parent: Topic | None = None, merge: bool = True
    ) -> None:
        """Add the group to `topics` under a label that repeats none of theirs, merge it, or leave it out."""
        nodes, verdicts = decision.nodes, decision.verdicts
        least = (
            MIN_CHANCE_OF_SMALL
            if self.graph.count(nodes) <= SMALL and self.candidates.least_holders > 1
            else 0
        )

        def take(topic: Topic) -> None:
            topics.append(topic)
            verdicts.update(dict.fromkeys(topic.phrases, ("chosen", None)))

        def joins(twin: Topic, candidate: int, similarity: float) -> bool:
            means, both = self.graph.means([nodes, twin.nodes]), np.union1d(twin.nodes, nodes)
            is_all = len(both) == (len(parent.nodes) if parent else self.graph.size)
            if merged := merge and means[0] @ means[1] > similarity and not is_all:
                verdicts[candidate] = "merged into", twin
                twin.nodes = both
            return bool(merged)

        untrue: list[Topic] = []
        for place, (candidate, chance) in enumerate(decision.shortlist):
            if chance < least:
                verdicts[candidate] = "too weak a description", None
            elif parent and len(parent.phrases) == 1 and self.adds_nothing(candidate, parent.phrases[0]):
                verdicts[candidate] = "repeats", parent
            elif twin := self.twin(candidate, topics):
                verdicts[candidate] = ALIKE, twin
                similarity = CHILD_MERGE_SIMILARITY if parent else MERGE_SIMILARITY
                if place == 0 and joins(twin, candidate, similarity):
                    return
            elif self.widen(topic := Topic(nodes, [candidate], chance), decision.shortlist, topics):
                take(topic)
                return
            else:
                verdicts[candidate] = "too few of the results hold it", None
                untrue.append(topic)
        if untrue:  # A broad subject may have no true label, and is a subject still.
            take(self.true_but_alike(decision, topics) or untrue[0])
            return
        for candidate, (_, twin) in verdicts.items():
            if twin and twin is not parent and joins(twin, candidate, LAST_MERGE_SIMILARITY):
                return

    def true_but_alike(self, decision: Decision, topics: list[Topic]) -> Topic | None:
        """A label that is rather like a sibling's is better than one that is untrue."""
        for candidate, chance in decision.shortlist:
            is_alike = decision.verdicts[candidate][0] == ALIKE
            is_new = not any(self.adds_nothing(candidate, topic.phrases[0]) for topic in topics)
            if is_alike and is_new and self.holds([candidate], decision.nodes).mean() >= TOO_FEW:
                return Topic(decision.nodes, [candidate], chance)
        return None

    def widen(self, topic: Topic, shortlist: Shortlist, topics: list[Topic]) -> bool:
        """Add phrases to a label that few of its results hold, and return whether enough of them do now."""
        if self.graph.count(topic.nodes) < MIN_SIZE_TO_WIDEN:
            return True
        copies = self.graph.copies[topic.nodes]
        shares, held = copies / copies.sum(), self.holds(topic.phrases, topic.nodes)
        while (share := shares @ held) < MOST and len(topic.phrases) < MAX_PHRASES:
            least = FAIR_CHANCE if share >= TOO_FEW else 0
            offers = [
                (gain * chance**2, candidate)
                for candidate, chance in shortlist
                if chance >= least
                and (gain := shares @ (self.holds([candidate], topic.nodes) & ~held)) >= MIN_GAIN
            ]
            new = (each for _, each in sorted(offers, reverse=True) if not self.twin(each, [*topics, topic]))
            if (best := next(new, None)) is None:
                break
            topic.phrases.append(best)
            held = self.holds(topic.phrases, topic.nodes)
        return bool(share >= TOO_FEW)

    def holds(self, phrases: Sequence[int], nodes: Ints) -> Flags:
        """Flag the nodes that have all the words of one of these phrases."""
        return flag(self.holders(phrases), self.graph.size)[nodes]

    def holders(self, phrases: Sequence[int]) -> Ints:
        """Return the nodes that hold the first phrase, then those that hold the second, and so on."""
        nodes, bounds = self.candidates.holders.indices, self.candidates.holders.indptr
        return np.concatenate([nodes[bounds[phrase] : bounds[phrase + 1]] for phrase in phrases])

    def twin(self, candidate: int, topics: list[Topic]) -> Topic | None:
        """Return the first topic with a phrase that means the same as the candidate."""
        owners = {phrase: topic for topic in topics for phrase in topic.phrases}
        meanings, substance = self.candidates.meanings, self.candidates.substance
        cosines, own = meanings.take(list(owners), axis=0) @ meanings[candidate], substance(candidate)
        for (phrase, topic), cosine in zip(owners.items(), cosines.tolist(), strict=True):
            if cosine > self.similarity_threshold or own <= substance(phrase):
                return topic
        return None

    def adds_nothing(self, candidate: int, other: int) -> bool:
        return self.candidates.substance(candidate) <= self.candidates.substance(other)

    def write(self, topics: Sequence[Topic]) -> list[tuple[str, Terms]]:
        """Write each topic's label as its own results do, where they read best."""
        if not topics:
            return []
        candidates, size = self.candidates, self.graph.size
        phrases = np.array([phrase for topic in topics for phrase in topic.phrases])
        counts = candidates.bounds[phrases + 1] - candidates.bounds[phrases]
        chosen, starts = spans(candidates.bounds[phrases], counts), offsets(counts)[:-1]
        uses, numbers, nodes = candidates.uses[chosen], np.arange(len(topics)), [t.nodes for t in topics]
        topic_of_use = numbers.repeat([len(topic.phrases) for topic in topics]).repeat(counts)
        ours = is_among(
            topic_of_use * size + self.graph.node[candidates.corpus.token_document[uses]],
            numbers.repeat(sizes_of(nodes)) * size + np.concatenate(nodes),
        )
        fit = candidates.use_fit[chosen] * np.where(ours, 1, OTHERS_USE)
        good = fit >= GOOD_USE * np.maximum.reduceat(fit, starts).repeat(counts)
        good_uses = iter(runs(uses[good], np.add.reduceat(good, starts, dtype=int)))
        labels = []
        for topic in topics:
            terms = list(map(candidates.terms_of, topic.phrases))
            written = [write_label(candidates.corpus, next(good_uses), len(each)) for each in terms]
            labels.append((", ".join(written), tuple(chain(*terms))))
        return labels
