"""Runs the cases, and makes their tables. Linux only."""

import ctypes
import gc
import resource
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import process_time
from typing import NamedTuple, TypeVar

from benchmarks.doors import cases, samples
from benchmarks.doors.samples import Sample, Work
from benchmarks.doors.site import Finished, Site
from benchmarks.memory import peak_in
from benchmarks.report import duration, hardware, table_lines
from searchui.limits import workings

TIMES = 10
MAX_GROWTH = 12
WARM_UP = 40
RECORDS, PARTICIPANTS = 15, 20
# Less cannot be told from nothing, since it may fit in the gaps between older objects.
LEAST_BYTES = 3_000_000

Input = TypeVar("Input")
Cases = Sequence[tuple[str, str, Callable[[Input], Work]]]


class Cost(NamedTuple):
    seconds: float
    bytes: int


def report(usual: int, table: str, features: Sequence[str]) -> Iterator[str]:
    """Of the tables and features whose names hold these words."""

    def chosen(name: str, among: Cases[Input]) -> Cases[Input]:
        wanted = [case for case in among if any(part.lower() in case[0].lower() for part in features)]
        return wanted if table.lower() in name.lower() else []

    site = Site()
    yield f"{hardware()}. CPU time and added memory of one first use. Growth above {MAX_GROWTH} is in bold."
    for name in samples.LISTS:
        if some := chosen(name, cases.ON_EVERY_LIST + cases.ON_ONE_LIST * (name == samples.REFERENCES)):
            records = samples.records_of(name)
            size = min(usual, len(records) // (TIMES + 3))  # leaves room for the other samples, and arrivals
            rest = iter(records)
            warm_up, small, large = (Sample(site, rest, each) for each in (WARM_UP, size, TIMES * size))
            yield from section(name, size, rows(some, warm_up, small, large))
    for name, kind, size in [
        ("Records in files from literature databases", cases.native_uploads(site), min(usual, RECORDS)),
        ("Participants of a study", cases.studies(site), min(usual, PARTICIPANTS)),
    ]:
        if sized := chosen(name, kind):
            yield from section(name, size, rows(sized, size // 2, size, TIMES * size))


def section(name: str, size: int, found: Iterator[list[str]]) -> Iterator[str]:
    less, more = f"{size:,}", f"{TIMES * size:,}"
    yield f"\n### {name}\n"
    yield from table_lines(
        ["Feature", "Through", less, more, "Growth", f"MB, {less}", f"MB, {more}", "Growth"], found
    )


def rows(chosen: Cases[Input], warm_up: Input, small: Input, large: Input) -> Iterator[list[str]]:
    for feature, door, prepare in chosen:
        if door != "command":  # which always starts cold
            prepare(warm_up)()
        less, more = (cost(prepare, each) for each in (small, large))
        yield [
            feature,
            door,
            duration(less.seconds),
            duration(more.seconds),
            growth(less.seconds, more.seconds),
            f"{less.bytes / 1e6:.0f}",
            f"{more.bytes / 1e6:.0f}",
            growth(max(less.bytes, LEAST_BYTES), max(more.bytes, LEAST_BYTES)),
        ]


def growth(less: float, more: float) -> str:
    return f"**{more / less:.1f}**" if more / less > MAX_GROWTH else f"{more / less:.1f}"


def cost(prepare: Callable[[Input], Work], given: Input) -> Cost:
    """Its memory is how far it raises what is resident, or a command's whole peak."""
    workings.drop_all()  # of the cases before
    work = prepare(given)
    gc.collect()
    gc.freeze()  # as the server does, or a case would pay for walking what earlier ones left
    ctypes.CDLL(None).malloc_trim(0)  # or it would use what they freed, unseen
    Path("/proc/self/clear_refs").write_text("5")  # starts the peak anew
    resident, start = peak(), cpu_time()
    outcome = work()
    return Cost(cpu_time() - start, outcome.peak if isinstance(outcome, Finished) else peak() - resident)


def peak() -> int:
    return peak_in(Path("/proc/self/status").read_text())


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime
