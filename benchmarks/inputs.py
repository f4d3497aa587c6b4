"""The benchmarks' inputs, from the research data beside the checkout."""

import random
from pathlib import Path

from clustering import Document
from clustering.evaluation import LabelledQuery
from searchui.documents.labelled.judgments import read_collection
from searchui.documents.readers import Notes, read
from searchui.documents.record import as_documents

CHECKOUT = Path(__file__).resolve().parents[1]
SHARED = CHECKOUT.parent / "shared"
DATA = SHARED / "data"
SNIPPET_WORDS = 35
STRETCH_STEP = 3
TITLE_LENGTH = 60
ENGLISH_FILES = [
    "results/*-1000.xml",
    "results/data-mining.*",
    "results/se*",
    "references/gambling/*.ris",
    "references/native/woodpecker-scopus.csv",
    "references/native/pubmed-coronary.txt",
    "references/duplicates/respiratory.csv",
    "references/duplicates/stroke.csv",
]


def queries_of_size(size: int) -> list[LabelledQuery]:
    if size == 100:
        return read_collection(DATA / "ambient")
    if size == 1_000:
        return [result_file(DATA / "results" / "apache-1000.xml")]
    return [LabelledQuery(str(size), "", news(size), {})]


def result_file(path: Path, id: str = "1") -> LabelledQuery:
    notes = Notes()
    documents = as_documents(read(path, notes))
    return LabelledQuery(id, notes.query, documents, {})


def english_files() -> list[LabelledQuery]:
    paths = [path for pattern in ENGLISH_FILES for path in sorted(DATA.glob(pattern))]
    return [result_file(path, str(number)) for number, path in enumerate(paths)]


def news(size: int) -> list[Document]:
    """Return Reuters titles with their first words or, when those are too few, with distinct stretches."""
    stories = [(story.title, story.text.split()) for story in read(DATA / "reuters21578.jsonl")]
    if size <= len(stories):
        return [Document(title, " ".join(words[:SNIPPET_WORDS])) for title, words in stories[:size]]
    places = [
        (title, words, start)
        for title, words in stories
        for start in range(0, len(words) - SNIPPET_WORDS + 1, STRETCH_STEP)
    ]
    random.Random(0).shuffle(places)
    titles: dict[str, str] = {}
    for title, words, start in places:
        titles.setdefault(" ".join(words[start : start + SNIPPET_WORDS]), title)
        if len(titles) == size:
            return [Document(title, stretch) for stretch, title in titles.items()]
    raise ValueError(f"The stories have only {len(titles):,} distinct stretches.")


def long_texts(count: int, length: int) -> list[Document]:
    """Return stretches of the Reuters stories laid end to end, from evenly spaced starts."""
    whole = " ".join(story.text for story in read(DATA / "reuters21578.jsonl"))
    starts = range(0, len(whole), (len(whole) - length) // count)[:count]
    return [Document(whole[at : at + TITLE_LENGTH], whole[at : at + length]) for at in starts]
