"""How much a long list's folders change when a random 2% of it is left out."""

import random
from statistics import fmean

from benchmarks.inputs import DATA, news, result_file
from benchmarks.report import progress, table
from clustering import Cluster, cluster
from clustering.evaluation import LabelledQuery, score
from searchui.documents.labelled.judgments import read_collection

LEFT_OUT = 0.02
SEEDS = 3
TOP = 10


def run(quick: bool) -> str:
    (tickets,) = read_collection(DATA / "tickets-10000")
    lists = {
        "1,000 web results for “amiga”": result_file(DATA / "results" / "amiga-1000.xml"),
        "1,000 web results for “apache”": result_file(DATA / "results" / "apache-1000.xml"),
        "1,000 tickets": LabelledQuery("", "", tickets.documents[::10], {}),
        "1,000 news stories": LabelledQuery("", "", news(1_000), {}),
        "10,000 tickets": tickets,
        "10,000 news stories": LabelledQuery("", "", news(10_000), {}),
    }
    rows = []
    for name, each in lists.items():
        progress(f"Shaking {name}")
        whole = cluster(each.documents, query=each.query).clusters
        ari, kept = map(
            fmean, zip(*(compare(each, whole, seed) for seed in range(1 if quick else SEEDS)), strict=True)
        )
        rows.append([name, f"{ari:.2f}", f"{kept:.1f}"])
    return table(["List", "`ari`", "Top ten labels kept"], rows)


def compare(each: LabelledQuery, whole: list[Cluster], seed: int) -> tuple[float, int]:
    size = len(each.documents)
    kept = sorted(random.Random(seed).sample(range(size), round(size * (1 - LEFT_OUT))))
    less = cluster([each.documents[position] for position in kept], query=each.query).clusters
    first = {position: folder.label for folder in reversed(whole) for position in folder.documents}
    before = {number: first.get(position, "") for number, position in enumerate(kept)}
    labels = {folder.label for folder in whole[:TOP]} & {folder.label for folder in less[:TOP]}
    return score([folder.documents for folder in less], before, len(kept)).ari, len(labels)
