"""Time from raw text to labelled tree at deep, beside warm BERTopic."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import median

from benchmarks import tools
from benchmarks.inputs import DATA, SHARED, news
from benchmarks.report import against, hardware, time_against
from benchmarks.timing import peer_times, seconds_for
from clustering import Document
from clustering.evaluation import LabelledQuery
from searchui.documents.labelled.judgments import read_collection

# By a row's name, its collection and the size of list to take from that.
ENGLISH = {
    "200 tickets": ("tickets", 200),
    "120 abstracts": ("abstracts", 120),
    "10,000 tickets": ("tickets-10000", 10_000),
}
GERMAN = {"150 German stories": ("german-news", 150)}
LISTS = 5
TARGET = 0.5
WARM_UP = 50
# From this size on UMAP looks for neighbours in another way, which it compiles on first use.
LARGE_FOR_UMAP = 4_096


def run(quick: bool) -> Iterator[str]:
    lists = 1 if quick else LISTS
    yield f"{hardware()}. The median of a collection's lists that are nearest the size (up to {lists}).\n"
    yield from against("BERTopic", chain(rows(GERMAN, lists, "--multilingual"), rows(ENGLISH, lists)))


def rows(inputs: dict[str, tuple[str, int]], count: int, *flags: str) -> Iterator[list[str]]:
    """One process of BERTopic does all the inputs, since it takes long to start."""
    ranked = {name: nearest(*each) for name, each in inputs.items()}
    timed = [each for lists in ranked.values() for each in lists[:count]]
    untimed = next(iter(ranked.values()))[-1]
    warm_up = [unlabelled(untimed.documents[:WARM_UP])]
    seconds_for(warm_up[0], depth="deep")
    if any(len(each.documents) >= LARGE_FOR_UMAP for each in timed):
        warm_up.append(unlabelled([Document(each.title) for each in news(LARGE_FOR_UMAP)]))
    python, runner = tools.bertopic() / "bin" / "python", SHARED / "peer" / "bertopic_run.py"
    theirs = iter(peer_times([python, "-B", runner, *flags], warm_up + timed)[len(warm_up) :])
    for name, lists in ranked.items():
        ours = [seconds_for(each, depth="deep") for each in lists[:count]]
        yield time_against(name, median(ours), median(islice(theirs, len(ours))), TARGET)


def nearest(collection: str, size: int) -> list[LabelledQuery]:
    return sorted(read_collection(DATA / collection), key=lambda each: abs(len(each.documents) - size))


def unlabelled(documents: Sequence[Document]) -> LabelledQuery:
    return LabelledQuery("", "", list(documents), {})
