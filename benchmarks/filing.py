"""Fits folders to a random half of a list, and files the other half, other subjects and unseen ones."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from time import process_time

import numpy as np

from benchmarks.inputs import DATA, news
from benchmarks.report import progress, table
from clustering import Clusterer, Clustering, Document, Encoding, encode
from clustering.evaluation import LabelledQuery, score
from clustering.filing.tree import walk
from clustering.options import DEPTHS
from searchui.documents.labelled.judgments import read_collection

SEEDS, FOREIGN = 5, 200
HELD_OUT = 0.2  # of a list's subtopics


@dataclass(frozen=True)
class Part:
    documents: Sequence[Document]
    subtopics: dict[int, str]
    encoding: Encoding | None

    def take(self, positions: list[int]) -> "Part":
        return Part(
            [self.documents[position] for position in positions],
            {new: self.subtopics[old] for new, old in enumerate(positions) if old in self.subtopics},
            self.encoding and self.encoding.take(positions),
        )

    def ari(self, found: Clustering) -> float:
        leaves = [folder.documents for folder in walk(found.clusters) if not folder.children]
        return score(leaves, self.subtopics, len(self.documents)).ari if self.subtopics else np.nan

    def unfiled(self, model: Clusterer) -> float:
        return float(np.mean(model.predict(self.documents, embeddings=self.encoding, progress=False) == -1))


def run(quick: bool) -> str:
    def sample(name: str) -> list[Document]:
        every = [document for each in read_collection(DATA / name) for document in each.documents]
        return random.Random(0).sample(every, FOREIGN)

    abstracts, tickets = sample("abstracts"), sample("tickets")
    lists = {"tickets-10000": (read_collection(DATA / "tickets-10000"), abstracts)}
    lists |= {"tickets": (read_collection(DATA / "tickets"), abstracts)}
    for name in ("ambient", "semeval-odd", "abstracts", "german-news", "languages"):
        lists[name] = read_collection(DATA / name)[: 3 if quick else None], tickets
    lists["2,000 news stories"] = [LabelledQuery("", "", news(2_000), {})], abstracts
    rows = []
    for name, (queries, foreign) in lists.items():
        for depth in DEPTHS:
            progress(f"Filing {name}, {depth}")
            seeds = SEEDS if len(queries) == 1 and not quick else 1
            rows.append([name, depth, *measure(queries, foreign, depth == "deep", seeds)])
    header = ["List", "Depth", "`ari`, fitted", "`ari`, filed", "No folder: fitted", "Filed", "Foreign"]
    return table([*header, "Unseen subtopics", "Fit ÷ predict"], rows)


def measure(queries: Sequence[LabelledQuery], foreign: list[Document], deep: bool, seeds: int) -> list[str]:
    strangers: dict[str, Part] = {}
    trials = []
    for each in queries:
        whole = Part(each.documents, dict(each.subtopics), encode(each.documents) if deep else None)
        model = whole.encoding.model if whole.encoding else ""
        if model not in strangers:
            language = "en" if model == "english" else "de"  # Any other takes the multilingual model.
            strangers[model] = Part(foreign, {}, encode(foreign, language=language) if deep else None)
        trials += [trial(whole, each.query, strangers[model], random.Random(seed)) for seed in range(seeds)]
    *means, fitting, predicting = (fmean(column) for column in zip(*trials, strict=True))
    cells = [
        "–" if np.isnan(mean) else f"{mean:.3f}" if index < 2 else f"{mean:.0%}"
        for index, mean in enumerate(means)
    ]
    return [*cells, "–" if deep else f"{fitting / predicting:.1f}"]


def trial(whole: Part, query: str, foreign: Part, chance: random.Random) -> list[float]:
    def fitted(part: Part) -> Clusterer:
        return Clusterer(query=query).fit(part.documents, embeddings=part.encoding, progress=False)

    order = chance.sample(range(len(whole.documents)), len(whole.documents))
    half = order[: len(order) // 2]
    first, second = whole.take(half), whole.take(order[len(half) :])
    start = process_time()
    model = fitted(first)
    middle = process_time()
    filed = model.file(second.documents, embeddings=second.encoding, progress=False)
    end = process_time()

    unseen = np.nan
    if subtopics := sorted(set(whole.subtopics.values())):
        held_out = chance.sample(subtopics, max(round(HELD_OUT * len(subtopics)), 1))
        narrower = fitted(whole.take([each for each in half if whole.subtopics.get(each) not in held_out]))
        unseen = whole.take([each for each in order if whole.subtopics.get(each) in held_out]).unfiled(
            narrower
        )
    return [
        first.ari(model.result_),
        second.ari(filed),
        len(model.result_.other) / len(first.documents),
        len(filed.other) / len(second.documents),
        foreign.unfiled(model),
        unseen,
        middle - start,
        end - middle,
    ]
