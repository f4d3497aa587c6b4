"""What the benchmarks print."""

import os
import platform
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(table_lines(header, rows))


def table_lines(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Each as soon as its row is there."""
    return (f"| {' | '.join(row)} |" for row in chain([header, ["---"] * len(header)], rows))


def against(peer: str, rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """A table of targets, whose rows come from `time_against`."""
    return table_lines(["What", "Sheaf", peer, "Ratio", "Target", "Met"], rows)


def time_against(what: str, ours: float, theirs: float, most: float) -> list[str]:
    ratio = ours / theirs
    return [what, duration(ours), duration(theirs), f"{ratio:.3f}", f"at most {most:.2g}", met(ratio <= most)]


def met(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory / 1e9:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )
