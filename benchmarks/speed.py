"""Time from raw text to labelled tree at quick, beside warm Carrot2, and the speed targets."""

from collections.abc import Iterator
from functools import cache

from benchmarks import carrot2
from benchmarks.report import against, duration, hardware, met, table_lines, time_against
from benchmarks.timing import Timing, in_fresh_processes
from clustering import ALGORITHMS, DEFAULT_ALGORITHM

SIZES = (100, 1_000, 10_000, 100_000, 200_000)
# The most that the default may take of the time of Carrot2's Lingo.
TARGETS = {100: 1 / 3, 1_000: 0.25, 10_000: 0.04}
REPEATS = 3
MAX_BYTES_AT_10_000 = 1e9
MAX_GROWTH_TO_100_000 = 12

our_timing = cache(in_fresh_processes)


def run(quick: bool) -> Iterator[str]:
    """`quick` gives only the targets."""
    repeats = 1 if quick else REPEATS
    yield f"{hardware()}. Median time (runs: {repeats}; one of Carrot2 at 10,000).\n"
    yield from against(carrot2.ALGORITHMS["lingo"], targets(repeats))
    if not quick:
        yield "\nWith the peak memory of the whole process. A dash is not run.\n"
        yield from table_lines(["Results", *ALGORITHMS, *carrot2.ALGORITHMS.values()], map(row, SIZES))
        yield ""
        yield from table_lines(["Measure", "Measured", "Target", "Met"], limits())


def targets(repeats: int) -> Iterator[list[str]]:
    for size, most in TARGETS.items():
        ours = our_timing(DEFAULT_ALGORITHM, size, repeats).seconds
        yield time_against(f"{size:,} results", ours, carrot2.seconds("lingo", size, repeats), most)


def row(size: int) -> list[str]:
    ours = [
        cell(our_timing(name, size, REPEATS)) if size <= algorithm.max_documents else "–"
        for name, algorithm in ALGORITHMS.items()
    ]
    theirs = [
        duration(carrot2.seconds(name, size, REPEATS)) if size <= carrot2.LARGEST else "–"
        for name in carrot2.ALGORITHMS
    ]
    return [f"{size:,}", *ours, *theirs]


def cell(timing: Timing) -> str:
    return f"{duration(timing.seconds)}, {megabytes(timing.peak_bytes)}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def limits() -> Iterator[list[str]]:
    usual, large = (our_timing(DEFAULT_ALGORITHM, size, REPEATS) for size in (10_000, 100_000))
    peak, growth = usual.peak_bytes, large.seconds / usual.seconds
    target = f"under {megabytes(MAX_BYTES_AT_10_000)}"
    yield ["Peak memory, 10,000 results", megabytes(peak), target, met(peak < MAX_BYTES_AT_10_000)]
    target = f"at most {MAX_GROWTH_TO_100_000}"
    yield ["Time of 100,000 against 10,000", f"{growth:.1f}", target, met(growth <= MAX_GROWTH_TO_100_000)]
