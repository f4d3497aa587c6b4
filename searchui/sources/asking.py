"""Asks sources at once, under one deadline."""

import logging
import queue
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Literal

from django.conf import settings
from django.db import connections

from searchui.documents.record import Record
from searchui.sources import kept_answers
from searchui.sources.backend import SourceError, SourceTimeout
from searchui.sources.merging import Ranking
from searchui.sources.models import Source
from searchui.sources.registry import backend_for

logger = logging.getLogger(__name__)

GRACE_SECONDS = 0.5  # for a backend that stops at the deadline to hand over the pages it has

for_collections = ThreadPoolExecutor(64)  # starts a thread only when it has no idle one


@dataclass(frozen=True)
class Outcome:
    """How asking one source went, for any visitor to see. "partial" has hits, but some may be missing."""

    name: str
    title: str
    status: Literal["waiting", "ok", "partial", "failed", "timeout"]
    count: int = 0
    total: int | None = None
    message: str = ""
    sent: str = ""  # these three are as in Answer
    caveat: str = ""
    suggestion: str = ""

    @property
    def failed(self) -> bool:
        return self.status in ("failed", "timeout")


@dataclass(frozen=True)
class Reply:
    source: Source
    outcome: Outcome
    hits: list[Record] = field(default_factory=list)
    fix: str = ""  # for admins only
    detail: str = ""  # for admins only, and never stored or logged: it may quote the query

    @property
    def ranking(self) -> Ranking:
        return Ranking(self.source.name, self.hits, self.source.weight)


def ask_all(
    sources: Sequence[Source],
    query: str,
    limit: int,
    on_reply: Callable[[Reply], object] | None = None,
    anew: bool = False,
) -> list[Reply]:
    """Ask each source for `limit` hits. The replies are in the order of `sources`.

    `on_reply` is called in this thread, once for each source, as its reply or failure arrives.
    A source whose answer was kept is not asked, unless `anew` is set. No failure or partial answer is kept,
    so repeating a search asks just the sources that had trouble. The caller checks who may search them.
    """
    deadline = time.monotonic() + settings.SEARCH_SECONDS
    arrivals: queue.SimpleQueue[tuple[int, Reply]] = queue.SimpleQueue()

    def work(position: int) -> None:
        try:
            arrivals.put((position, ask(sources[position], query, limit, deadline, anew)))
        finally:
            connections.close_all()  # this thread's own

    for position, source in enumerate(sources):
        if source.remote:  # Not in a pool, whose exit would wait for a backend that ignores the deadline.
            threading.Thread(target=work, args=[position], daemon=True).start()
        else:
            for_collections.submit(work, position)

    replies: dict[int, Reply] = {}
    while waiting := [position for position in range(len(sources)) if position not in replies]:
        try:
            position, reply = arrivals.get(timeout=max(0, deadline + GRACE_SECONDS - time.monotonic()))
        except queue.Empty:
            position, reply = waiting[0], failure(sources[waiting[0]], SourceTimeout())
        if position in waiting:
            replies[position] = reply
            if on_reply:
                on_reply(reply)
    return [replies[position] for position in range(len(sources))]


def ask(source: Source, query: str, limit: int, deadline: float, anew: bool) -> Reply:
    """Whatever goes wrong in a backend becomes this source's failure, and spares the others."""
    try:
        answer = kept_answers.search(source, backend_for(source), query, limit, deadline, anew)
        hits = [hit.found_by(source.name) for hit in answer.hits[:limit]]
        if answer.notice and not hits:
            raise SourceError(answer.notice, answer.fix)
    except SourceError as error:
        return failure(source, error)
    except BaseException as error:  # a panic in tantivy is no Exception
        # The exception's own words may quote the query or a secret.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s raised %s\n%s", source.name, type(error).__name__, frames)
        return failure(source, SourceError("It failed unexpectedly.", "The server's log shows where."))
    outcome = Outcome(source.name, source.title, "ok", len(hits), answer.total, answer.notice)
    outcome = replace(outcome, sent=answer.sent, caveat=answer.caveat, suggestion=answer.suggestion)
    return Reply(source, replace(outcome, status="partial") if answer.notice else outcome, hits, answer.fix)


def failure(source: Source, error: SourceError) -> Reply:
    logger.warning("%s failed: %s %s", source.name, error, error.fix)
    late = isinstance(error, SourceTimeout)
    outcome = Outcome(
        source.name, source.title, "timeout" if late else "failed", message=str(error), sent=error.sent
    )
    return Reply(source, outcome, fix=error.fix, detail=error.detail)
