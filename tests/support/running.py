"""Runs the real `sheaf` command and server."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.support.databases import database_url

GUARD = Path(__file__).with_name("loopback.py").read_text()
SHEAF = [sys.executable, "-c", f"{GUARD}\nfrom searchui.cli import main; main()"]


def environment(data):
    return os.environ | {"SHEAF_DATA_DIR": str(data), "SHEAF_DATABASE_URL": database_url(data)}


def sheaf(data, *arguments, **variables):
    command = [*SHEAF, *map(str, arguments)]
    variables = environment(data) | variables
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)


def kill(server):
    """End a server and its workers with no chance to tidy up."""
    for pid in [server, *map(int, subprocess.check_output(["pgrep", "-P", str(server)]).split())]:
        os.kill(pid, signal.SIGKILL)


@contextmanager
def serving(data, cwd=None, workers=2, first=True, wrapper=(), **variables):
    """A server on a free port. Yields its address, data folder, log file and, if `first`, its admin link."""
    log = data / "server.log"
    command = [*wrapper, *SHEAF, "serve", "--port", "0", "--workers", str(workers)]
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
            links = re.findall(r"https?://\S+", "".join(process.stdout.readline() for _ in range(1 + first)))
            assert len(links) == 1 + first, log.read_text()
            yield SimpleNamespace(
                url=links[0].rstrip("/"),
                admin_link=links[1] if first else None,
                data=data,
                log=log,
                pid=process.pid,
                kill=lambda: kill(process.pid),
            )
        finally:
            process.terminate()
