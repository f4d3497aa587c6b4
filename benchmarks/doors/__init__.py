"""Times each feature through each interface that has it, on a list and on one ten times as long."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.inputs import CHECKOUT

USUAL, USUAL_IF_QUICK = 800, 100


def run(quick: bool) -> Iterator[str]:
    """Django reads its settings once, so the scratch installation gets a process of its own."""
    command = [sys.executable, "-m", "benchmarks.doors", str(USUAL_IF_QUICK if quick else USUAL)]
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {"SHEAF_DATA_DIR": data, "SHEAF_RATE_FACTOR": "1000"}
        with subprocess.Popen(command, cwd=CHECKOUT, env=environment, stdout=subprocess.PIPE) as process:
            yield from (line.decode().rstrip() for line in process.stdout or ())
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
