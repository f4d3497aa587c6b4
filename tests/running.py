"""Runs the real `sheaf` command and server."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.databases import database_url

GUARD = Path(__file__).with_name("loopback.py").read_text()
SHEAF = [sys.executable, "-c", f"{GUARD}\nfrom searchui.cli import main; main()"]


def environment(data):
    return os.environ | {"SHEAF_DATA_DIR": str(data), "SHEAF_DATABASE_URL": database_url(data)}


def sheaf(data, *arguments, **variables):
    command = [*SHEAF, *map(str, arguments)]
    variables = environment(data) | variables
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)


@contextmanager
def serving(data, cwd=None, workers=2, **variables):
    """A first start on a free port. Yields its address, admin link, data folder and log file."""
    log = data / "server.log"
    command = [*SHEAF, "serve", "--port", "0", "--workers", str(workers)]
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command,
            env=environment(data) | variables,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            links = re.findall(r"http://\S+", process.stdout.readline() + process.stdout.readline())
            assert len(links) == 2, log.read_text()
            yield SimpleNamespace(
                url=links[0].rstrip("/"), admin_link=links[1], data=data, log=log, pid=process.pid
            )
        finally:
            process.terminate()
