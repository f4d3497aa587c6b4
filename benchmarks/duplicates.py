"""How many copies are found in two labelled lists of references, and how the time grows with a list."""

import csv
import gc
import random
import string
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import process_time
from typing import NamedTuple

from benchmarks.inputs import DATA
from benchmarks.report import hardware, progress, table
from searchui.documents.duplicates import find_works
from searchui.documents.readers import read
from searchui.documents.record import Record
from searchui.management.base import YOUNG_OBJECTS

LABELLED = ("respiratory", "stroke")
# What all of a list's works have in common. Each makes many records worth comparing.
LISTS: dict[str, Callable[[Record], Record]] = {
    "Nothing": lambda record: record,
    "The title": lambda record: replace(record, title="Annual report of the editorial board"),
    "The DOI": lambda record: replace(record, identifiers={"doi": "10.1234/book"}),
    "The authors": lambda record: replace(record, authors=["Roe, Ann"]),
    "The volume and page": lambda record: replace(record, date="2020", volume="7", pages="S1"),
}


class Score(NamedTuple):
    records: int
    copies_found: float
    false_merges: int
    doubtful: int


def score(path: Path) -> Score:
    records = list(read(path))
    position = {record.columns["ID"]: at for at, record in enumerate(records)}
    with path.with_stem(f"{path.stem}-groups").open(encoding="utf-8") as rows:
        true = [[position[key] for key in row["merged_ids"].split(";")] for row in csv.DictReader(rows)]
    works = find_works(records)
    surplus = sum(len(group) - 1 for group in true)
    found = 1 - splits(true, works.groups) / surplus
    return Score(len(records), found, splits(works.groups, true), len(works.doubtful))


def splits(groups: list[list[int]], others: list[list[int]]) -> int:
    """How many more pieces the groups fall into when they are cut by the others."""
    leader = {member: group[0] for group in others for member in group}
    return sum(len({leader.get(member, member) for member in group}) - 1 for group in groups)


def references(change: Callable[[Record], Record]) -> Iterator[Record]:
    """Made-up papers. Every third comes again as another database would write it."""
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 10))) for _ in range(20_000)]
    while True:
        year, page = chance.randint(1980, 2025), chance.randint(1, 2000)
        paper = Record(
            title=" ".join(chance.choices(words, k=11)).capitalize(),
            text=" ".join(chance.choices(words, k=100)),
            date=str(year),
            authors=[f"{name.title()}, Ann" for name in chance.choices(words, k=5)],
            venue=f"Journal of {chance.choice(words[:500]).title()}",
            volume=str(chance.randint(1, 200)),
            pages=f"{page}-{page + 9}",
        )
        yield (paper := change(paper))
        if chance.random() < 1 / 3:
            yield replace(
                paper,
                title=f"[{paper.title}].",
                authors=[name.replace(", Ann", " A") for name in paper.authors],
                venue=paper.venue.replace("Journal of", "J"),
            )


def seconds(change: Callable[[Record], Record], count: int) -> float:
    records = list(islice(references(change), count))
    before = gc.get_threshold()
    gc.set_threshold(YOUNG_OBJECTS)  # as in the commands and the server
    start = process_time()
    find_works(records).merged()
    taken = process_time() - start
    gc.set_threshold(*before)
    return taken


def run(quick: bool) -> str:
    scores = {name: score(DATA / "references" / "duplicates" / f"{name}.csv") for name in LABELLED}
    quality = [
        [name, f"{each.records:,}", f"{each.copies_found:.3f}", str(each.false_merges), str(each.doubtful)]
        for name, each in scores.items()
    ]
    few = 2000 if quick else 20_000
    growth = []
    for name, change in LISTS.items():
        progress(f"References that share: {name.lower()}")
        small, large = seconds(change, few), seconds(change, 10 * few)
        growth.append([name, f"{small:.2f}", f"{large:.1f}", f"{large / small:.1f}"])
    return "\n\n".join(
        [
            table(["List", "Records", "Copies found", "False merges", "Doubtful pairs"], quality),
            f"Seconds of processor time. {hardware()}.",
            table(["All works share", f"{few:,} records", f"{10 * few:,} records", "Ratio"], growth),
        ]
    )
