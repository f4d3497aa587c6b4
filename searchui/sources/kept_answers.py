"""Keeps a source's answers for a while, so that the same search costs no second request.

An answer is a file in the data folder, which workers share and backups leave out. Its name is its source's
id and a keyed digest of the query and the settings, and its time of change is when it expires.
Django's file cache would neither bound the bytes nor delete what has expired and is not asked for again.
"""

import gzip
import json
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac
from filelock import FileLock, Timeout

from searchui.documents.record import Record
from searchui.sources.backend import Answer, Backend
from searchui.sources.models import Source

MOST_ANSWERS = 2000
MOST_BYTES = 100_000_000
LEAST_FREE_BYTES = 300_000_000  # more than limits/disk.py needs, so that answers never fill the disk
LATE_SECONDS = 0.3  # past the deadline, for an answer that ended there to reach those who wait for it
PARTIAL_SECONDS = 3  # for them to read a partial one
LEFTOVER_SECONDS = 300  # after which a lock or a half-written file is that of a worker that died
ENDING = ".json.gz"
RELEASE = version("sheaf")  # another may read the same reply differently


@dataclass(frozen=True)
class Kept:
    answer: Answer
    limit: int  # how many hits were asked for
    arrived: float  # in seconds since 1970

    def serves(self, limit: int, asked: float) -> bool:
        """A partial answer is only for those who were already waiting for it."""
        if self.answer.notice and self.arrived < asked:
            return False
        return limit <= self.limit or self.answer.total == len(self.answer.hits)


def search(source: Source, backend: Backend, query: str, limit: int, deadline: float, anew: bool) -> Answer:
    """The kept answer, or else the backend's. It may have more than `limit` hits."""
    minutes: float = getattr(backend, "keep_minutes", 0)
    if not minutes or source.pk is None:
        return backend.search(query, limit, deadline)
    file, asked = file_for(source, query), time.time()
    if anew:
        delete(file)  # or Try again, after a failure now, would bring the old answer back
    with after_others(file.with_name(f"{file.name}.{limit}.lock"), deadline):
        if (kept := read(file)) and kept.serves(limit, asked):
            return kept.answer
        answer = backend.search(query, limit, deadline)
        expires = time.time() + (PARTIAL_SECONDS if answer.notice else minutes * 60)
        write(file, Kept(answer, limit, time.time()), expires)
    tidy()
    return answer


def folder() -> Path:
    return Path(settings.DATA_DIR, "answers")


def file_for(source: Source, query: str) -> Path:
    asked = json.dumps([RELEASE, source.kind, source.config, query], sort_keys=True)
    return folder() / f"{source.pk}-{salted_hmac(__name__, asked, algorithm='sha256').hexdigest()}{ENDING}"


@contextmanager
def after_others(path: Path, deadline: float) -> Iterator[None]:
    """The first to come holds the lock. The others wait for it and go on together, in case it has failed."""
    lock = FileLock(path)

    def release() -> None:
        if lock.is_locked:
            delete(path)
            lock.release()

    with suppress(OSError):  # a Timeout too. Without the lock, the source is merely asked twice.
        path.parent.mkdir(mode=0o700, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            lock.acquire(timeout=max(0, deadline + LATE_SECONDS - time.monotonic()))
            release()
    try:
        yield
    finally:
        release()


def read(file: Path) -> Kept | None:
    try:
        if file.stat().st_mtime <= time.time():
            return None
        fields, limit, arrived = json.loads(gzip.decompress(file.read_bytes()))
        return Kept(Answer(**fields | {"hits": [Record(**hit) for hit in fields["hits"]]}), limit, arrived)
    except (OSError, EOFError, ValueError, zlib.error):  # missing, or damaged by a power cut
        return None


def write(file: Path, kept: Kept, expires: float) -> None:
    fields = vars(kept.answer) | {"hits": [hit.fields() for hit in kept.answer.hits]}
    draft = file.with_name(f"{file.name}.{secrets.token_hex(4)}.draft")
    try:
        if has_room():
            draft.write_bytes(gzip.compress(json.dumps([fields, kept.limit, kept.arrived]).encode(), 1))
            os.utime(draft, (expires, expires))
            draft.replace(file)
    except OSError:  # the search goes on without it
        delete(draft)


def has_room() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free >= LEAST_FREE_BYTES


def tidy() -> None:
    """Delete the answers that have expired, and past the bounds those that will be next."""
    now, answers = time.time(), []
    for file in folder().glob("*"):
        with suppress(OSError):  # another worker was quicker
            stat = file.stat()
            if file.name.endswith(ENDING):
                answers.append((stat.st_mtime, stat.st_size, file))
            elif stat.st_mtime < now - LEFTOVER_SECONDS:
                file.unlink()
    room = MOST_BYTES if answers and has_room() else 0
    for count, (expires, size, file) in enumerate(sorted(answers, reverse=True), 1):
        room -= size
        if expires <= now or room < 0 or count > MOST_ANSWERS:
            delete(file)


def forget(source: Source | None = None) -> None:
    """Delete the answers of one source, or of all."""
    for file in folder().glob(f"{source.pk if source else '*'}-*{ENDING}"):
        delete(file)


def delete(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
