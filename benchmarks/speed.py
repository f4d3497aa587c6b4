"""Time from raw text to labelled tree, beside warm Carrot2, and the speed targets."""

from collections.abc import Iterator

from benchmarks import carrot2
from benchmarks.inputs import queries_of_size
from benchmarks.report import hardware, progress, table
from benchmarks.timing import Timing, in_fresh_processes
from clustering import ALGORITHMS, DEFAULT_ALGORITHM

SIZES = (100, 1_000, 10_000, 100_000, 200_000)
LARGEST_FOR_CARROT2 = 10_000
REPEATS = 3
PEER = carrot2.ALGORITHMS["lingo"]
# How many times as fast as Carrot2's Lingo an algorithm should be.
SPEED_UPS = [
    (DEFAULT_ALGORITHM, 100, 3),
    (DEFAULT_ALGORITHM, 1_000, 4),
    (DEFAULT_ALGORITHM, 10_000, 40),
    ("lingo", 100, 1),
    ("lingo", 1_000, 1),
]
MAX_BYTES_AT_10_000 = 1e9
MAX_GROWTH_TO_100_000 = 12

Timings = dict[tuple[str, int], Timing]


def run(quick: bool) -> str:
    repeats = 1 if quick else REPEATS
    timings: Timings = {}
    for size in SIZES:
        progress(f"Timing {size:,} results")
        timings |= time_peer(size, repeats, quick)
        for name, algorithm in ALGORITHMS.items():
            if size <= algorithm.max_documents:
                timings[name, size] = in_fresh_processes(name, size, repeats)
    names = [*ALGORITHMS, *carrot2.ALGORITHMS.values()]
    rows = [[f"{size:,}", *(cell(timings.get((name, size))) for name in names)] for size in SIZES]
    return "\n\n".join(
        [
            f"{hardware()}. Median time (runs: {repeats}; one of {PEER} at 10,000), "
            "and the peak memory of the whole process. A dash is not run.",
            table(["Results", *names], rows),
            table(["Algorithm", "Measure", "Target", "Measured", "Met"], targets(timings)),
        ]
    )


def time_peer(size: int, repeats: int, quick: bool) -> Timings:
    timings: Timings = {}
    if size <= LARGEST_FOR_CARROT2:
        queries = queries_of_size(size)
        for algorithm, name in carrot2.ALGORITHMS.items():
            slow = (name, size) == (PEER, LARGEST_FOR_CARROT2)
            if not (slow and quick):
                timings[name, size] = Timing(carrot2.seconds(algorithm, queries, 1 if slow else repeats))
    return timings


def cell(timing: Timing | None) -> str:
    if timing is None:
        return "–"
    time = f"{timing.seconds * 1000:.1f} ms" if timing.seconds < 1 else f"{timing.seconds:.2f} s"
    return f"{time}, {timing.peak_bytes / 1e6:,.0f} MB" if timing.peak_bytes else time


def targets(timings: Timings) -> Iterator[list[str]]:
    def ratio(one: tuple[str, int], other: tuple[str, int]) -> float | None:
        return timings[one].seconds / timings[other].seconds if {one, other} <= timings.keys() else None

    for name, size, least in SPEED_UPS:
        found = ratio((PEER, size), (name, size))
        result = verdict(f"{found:.1f}×", found >= least) if found else verdict()
        yield [name, f"Speed against {PEER}, {size:,} results", f"at least {least}×", *result]

    name = DEFAULT_ALGORITHM
    peak = timings.get((name, 10_000), Timing(0)).peak_bytes
    result = verdict(f"{peak / 1e6:,.0f} MB", peak < MAX_BYTES_AT_10_000) if peak else verdict()
    yield [name, "Peak memory, 10,000 results", f"under {MAX_BYTES_AT_10_000 / 1e6:,.0f} MB", *result]
    growth = ratio((name, 100_000), (name, 10_000))
    result = verdict(f"{growth:.1f}×", growth <= MAX_GROWTH_TO_100_000) if growth else verdict()
    yield [name, "Time of 100,000 results against 10,000", f"at most {MAX_GROWTH_TO_100_000}×", *result]


def verdict(measured: str = "–", met: bool | None = None) -> list[str]:
    return [measured, {True: "yes", False: "**no**", None: "not run"}[met]]
