"""Measures each feature through each interface that has it, on a list and on one ten times as long."""

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.inputs import CHECKOUT

USUAL, USUAL_IF_QUICK = 800, 100


def run(quick: bool) -> Iterator[str]:
    """Django reads its settings once, so the scratch installation gets a process of its own."""
    command = [sys.executable, "-m", "benchmarks.doors", "--size", str(USUAL_IF_QUICK if quick else USUAL)]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE) as process:
        yield from (line.decode().rstrip() for line in process.stdout or ())
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
