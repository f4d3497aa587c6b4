"""Run benchmarks and print their tables as Markdown."""

import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator

from benchmarks import (
    alignment,
    cold,
    collection,
    deep,
    doors,
    duplicates,
    filing,
    load,
    memory,
    page,
    quality,
    related,
    sources,
    speed,
    stability,
    topologies,
)
from benchmarks.inputs import SHARED

# Each gives its text whole, or line by line as it is measured.
BENCHMARKS: dict[str, Callable[[bool], str | Iterator[str]]] = {
    "speed": speed.run,
    "deep": deep.run,
    "cold": cold.run,
    "load": load.run,
    "page": page.run,
    "doors": doors.run,
    "quality": quality.run,
    "stability": stability.run,
    "filing": filing.run,
    "sources": sources.run,
    "collection": collection.run,
    "duplicates": duplicates.run,
    "memory": memory.run,
    "topologies": topologies.run,
    "alignment": alignment.run,
    "related": related.run,
}
NEED_DATA = set(BENCHMARKS) - {"sources", "collection", "memory"}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="use fewer runs and smaller inputs")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark named {unknown[0]}. Use: {', '.join(BENCHMARKS)}.")
    names = arguments.names or list(BENCHMARKS)
    if NEED_DATA.intersection(names) and not SHARED.is_dir():
        sys.exit(f"Most benchmarks need the research data in {SHARED}.")
    # The benchmarks fill scratch data folders, and must never write to a real database.
    os.environ.pop("SHEAF_DATABASE_URL", None)
    for name in names:
        print(f"## {name.capitalize()}\n", flush=True)
        try:
            output = BENCHMARKS[name](arguments.quick)
            for line in [output] if isinstance(output, str) else output:
                print(line, flush=True)
            print()
        except subprocess.CalledProcessError as error:
            sys.exit(f"The {name} benchmark stopped. {error}")


if __name__ == "__main__":
    main()
