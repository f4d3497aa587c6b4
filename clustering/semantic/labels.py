"""Match phrases to concepts. As in Lingo, a concept without a good description is no folder."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from clustering.arrays import Floats, Ints, flag, unit_rows
from clustering.semantic.candidates import Candidates
from clustering.semantic.graph import Graph, nearest
from clustering.semantic.space import MEANING_SHARE
from clustering.text.corpus import Terms
from clustering.text.labels import write_label

COMMON_MEANING_WEIGHT = 0.5
MATCH_POWER = 0.7
# Meaning counts for more here than between results: a heading should name the subject, not quote it.
MEANING_BOOST = 1.6
SHORTLIST = 6
FRAGMENT_PENALTY = 0.7
MIN_SCORE = 0.05
MIN_SCORE_OF_SMALL = 0.25
SMALL = 5
FOREIGN_SCORE_SCALE = 0.7
# Groups that would have the same label become one if they are at least this similar.
MERGE_SIMILARITY = 0.1


@dataclass(eq=False)
class Topic:
    nodes: Ints
    candidate: int
    score: float
    children: list[Self] = field(default_factory=list)


Shortlist = list[tuple[int, float]]
"""A group's best candidates with their scores, the best first."""


@dataclass(frozen=True)
class Decision:
    """Why a top-level group got its label, or none. A verdict may end by naming another topic."""

    nodes: Ints
    shortlist: Shortlist
    verdicts: dict[int, tuple[str, Topic | None]] = field(default_factory=dict)


def indicator(groups: list[Ints], size: int) -> Floats:
    """Return shape (size, groups), with 1 where a node is in a group."""
    matrix = np.zeros((size, len(groups)), np.float32)
    matrix[np.concatenate(groups), np.arange(len(groups)).repeat([len(group) for group in groups])] = 1
    return matrix


@dataclass(frozen=True)
class Labeller:
    graph: Graph
    candidates: Candidates
    similarity_threshold: float
    decisions: list[Decision] = field(default_factory=list)

    def name(self, families: list[tuple[Topic | None, list[Ints]]]) -> list[list[Topic]]:
        """Label the groups under each parent, or under None for the top level."""
        everything = np.arange(len(self.graph.documents))
        groups = [group for _, siblings in families for group in siblings]
        if not groups:
            return [[] for _ in families]
        wholes = [parent.nodes if parent else everything for parent, _ in families]
        whole_of = np.arange(len(families)).repeat([len(siblings) for _, siblings in families])
        best, scores = nearest(self.scores(groups, wholes, whole_of), SHORTLIST)
        shortlists = (
            list(zip(*row, strict=True)) for row in zip(best.tolist(), scores.tolist(), strict=True)
        )
        return [
            self.choose(parent, [(g, next(shortlists)) for g in siblings]) for parent, siblings in families
        ]

    def scores(self, groups: list[Ints], wholes: list[Ints], whole_of: Ints) -> Floats:
        """Return shape (groups, candidates): how well a phrase tells a group from the rest of its whole."""
        graph, candidates = self.graph, self.candidates
        members = indicator([*groups, *wholes], len(graph.documents))
        sizes, whole_of = members.sum(axis=0), whole_of + len(groups)
        held = candidates.holders @ members
        phrase, group = np.nonzero(held[:, : len(groups)] >= np.minimum(sizes[: len(groups)], 2))
        inside = held[phrase, group]
        match = 2 * inside / (sizes[group] + held[phrase, whole_of[group]])

        members /= sizes
        contrast = members[:, : len(groups)] - COMMON_MEANING_WEIGHT * members[:, whole_of]
        of_words = candidates.words @ unit_rows((graph.words.T @ contrast).T).T
        of_meanings = candidates.meanings @ unit_rows(contrast.T @ graph.meanings).T
        share = graph.space.meaning_share * MEANING_BOOST
        cosine = share * of_meanings[phrase, group] + (1 - share) * of_words[phrase, group]

        # The more of a group's uses a longer phrase takes in, the more the shorter is its fragment.
        taken_in = np.zeros((len(groups), len(candidates.fit)), np.float32)
        for shorter in candidates.shorter[:, phrase]:
            taken = inside / np.maximum(held[shorter, group], 1)
            rival = (shorter >= 0) & (taken >= 0.5) & (candidates.fit[phrase] > 0.5 * candidates.fit[shorter])
            np.maximum.at(taken_in, (group[rival], shorter[rival]), taken[rival])
        wholeness = 1 - FRAGMENT_PENALTY * taken_in[group, phrase] ** 2

        scores = np.zeros_like(taken_in)
        scores[group, phrase] = (
            np.maximum(cosine, 0) * match**MATCH_POWER * candidates.fit[phrase] * wholeness
        )
        return scores

    def choose(self, parent: Topic | None, siblings: list[tuple[Ints, Shortlist]]) -> list[Topic]:
        """Give each group in turn its best label that repeats neither its parent's nor a sibling's."""
        topics: list[Topic] = []
        for nodes, shortlist in siblings:
            decision = Decision(nodes, shortlist)
            self.decide(decision, parent, topics)
            if not parent:
                self.decisions.append(decision)
        return topics

    def decide(self, decision: Decision, parent: Topic | None, topics: list[Topic]) -> None:
        """Add the group to `topics`, merge it into one of them, or leave it out."""
        nodes, verdicts = decision.nodes, decision.verdicts
        least = MIN_SCORE_OF_SMALL if len(nodes) <= SMALL else MIN_SCORE
        if self.graph.space.meaning_share < MEANING_SHARE:  # Cosines of words alone run lower.
            least *= FOREIGN_SCORE_SCALE
        for place, (candidate, score) in enumerate(decision.shortlist):
            if score < least:
                verdicts.setdefault(candidate, ("too weak a description", None))
            elif parent and self.adds_nothing(candidate, parent.candidate):
                verdicts[candidate] = "repeats", parent
            elif not (twin := self.twin(candidate, topics)):
                verdicts[candidate] = "chosen", None
                topics.append(Topic(nodes, candidate, score))
                return
            elif place == 0 and self.graph.similarity[nodes[:, None], twin.nodes].mean() > MERGE_SIMILARITY:
                verdicts[candidate] = "merged into", twin
                twin.nodes = np.sort(np.append(twin.nodes, nodes))
                return
            else:
                verdicts[candidate] = "means the same as", twin

    def twin(self, candidate: int, topics: list[Topic]) -> Topic | None:
        """Return the first topic whose label means the same as the candidate."""
        meanings = self.candidates.meanings
        cosines = meanings.take([topic.candidate for topic in topics], axis=0).dot(meanings[candidate])
        for topic, cosine in zip(topics, cosines.tolist(), strict=True):
            if cosine > self.similarity_threshold or self.adds_nothing(candidate, topic.candidate):
                return topic
        return None

    def adds_nothing(self, candidate: int, other: int) -> bool:
        return self.candidates.substance(candidate) <= self.candidates.substance(other)

    def write(self, topic: Topic) -> tuple[str, Terms]:
        """Write a topic's label as its own results do, where they read best."""
        candidates = self.candidates
        span = slice(candidates.bounds[topic.candidate], candidates.bounds[topic.candidate + 1])
        uses = candidates.uses[span]
        is_member = flag(topic.nodes, candidates.corpus.size)
        fit = candidates.use_fit[span] * is_member[candidates.corpus.token_document[uses]]
        terms = tuple(term for term in candidates.terms[topic.candidate].tolist() if term >= 0)
        return write_label(candidates.corpus, uses[fit >= 0.55 * fit.max()], len(terms)), terms
