"""Folders for private files that must not outlive their process, however it ends."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PREFIX, LOCK = ".sheaf-scratch-", "in-use.lock"
# Its input ends when the process that made the folder, and every fork of it, has ended.
JANITOR = "import os, shutil, sys; os.fork() or (sys.stdin.read(), shutil.rmtree(sys.argv[1], True))"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    with ExitStack() as stack:
        folder = make(parent, stack)
        try:
            yield folder
        finally:
            shutil.rmtree(folder.parent, ignore_errors=True)


def lasting_scratch_folder(parent: Path) -> Path:
    """For a process that forks: it goes with the last of them."""
    return make(parent, ExitStack())


def make(parent: Path, stack: ExitStack) -> Path:
    sweep(parent)
    outer = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent))
    lock = os.open(outer / "new", os.O_CREAT | os.O_WRONLY, 0o600)
    stack.callback(os.close, lock)
    fcntl.flock(lock, fcntl.LOCK_EX)
    (outer / "new").rename(outer / LOCK)  # only now, or a sweep could find it unlocked
    theirs, ours = os.pipe()
    stack.callback(os.close, ours)
    subprocess.run(
        [sys.executable, "-I", "-S", "-c", JANITOR, outer],
        stdin=theirs,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    os.close(theirs)
    (outer / "files").mkdir()
    return outer / "files"


def sweep(parent: Path) -> None:
    """Delete what is left when the janitor died too, as in a power cut."""
    for lock in parent.glob(f"{PREFIX}*/{LOCK}"):
        with suppress(OSError), lock.open("r+") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(lock.parent)
