"""Runs the cases, and makes their tables."""

import gc
import resource
from collections.abc import Callable, Iterator, Sequence
from time import process_time
from typing import TypeVar

from benchmarks.doors import cases, samples
from benchmarks.doors.samples import Sample, Work
from benchmarks.doors.site import Site
from benchmarks.report import duration, hardware, table_lines

TIMES = 10
MAX_GROWTH = 12
WARM_UP = 40
PARTICIPANTS = 20

Input = TypeVar("Input")


def report(usual: int) -> Iterator[str]:
    site = Site()
    yield f"{hardware()}. CPU time of one first use. Growth above {MAX_GROWTH} is in bold."
    for name, records in samples.lists():
        size = min(usual, len(records) // (TIMES + 3))  # leaves room for the other samples, and for arrivals
        rest = iter(records)
        warm_up, small, large = (Sample(site, rest, each) for each in (WARM_UP, size, TIMES * size))
        chosen = cases.ON_EVERY_LIST + cases.ON_ONE_LIST * (name == samples.REFERENCES)
        yield from section(name, size, rows(chosen, warm_up, small, large))
    for name, kind, size in [
        ("Records in files from literature databases", cases.native_uploads(site), min(usual, 15)),
        ("Participants of a study", cases.studies(site), min(usual, PARTICIPANTS)),
    ]:
        yield from section(name, size, rows(kind, size // 2, size, TIMES * size))


def section(name: str, size: int, found: Iterator[list[str]]) -> Iterator[str]:
    yield f"\n### {name}\n"
    yield from table_lines(["Feature", "Through", f"{size:,}", f"{TIMES * size:,}", "Growth"], found)


def rows(
    chosen: Sequence[tuple[str, str, Callable[[Input], Work]]], warm_up: Input, small: Input, large: Input
) -> Iterator[list[str]]:
    for feature, door, prepare in chosen:
        if door != "command":  # which always starts cold
            prepare(warm_up)()
        less, more = (seconds(prepare(each)) for each in (small, large))
        growth = f"**{more / less:.1f}**" if more / less > MAX_GROWTH else f"{more / less:.1f}"
        yield [feature, door, duration(less), duration(more), growth]


def seconds(work: Work) -> float:
    gc.collect()
    gc.freeze()  # as the server does, or a case would pay for walking what earlier ones left
    start = cpu_time()
    work()
    return cpu_time() - start


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime
