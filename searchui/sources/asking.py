"""Asks sources, and makes one ranked list of their hits."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Literal

from searchui.documents.record import Record
from searchui.sources import local
from searchui.sources.backend import Backend, SourceError
from searchui.sources.models import Source

logger = logging.getLogger(__name__)

BACKENDS: dict[str, Callable[[Source], Backend]] = {local.KIND: local.LocalCollection}


@dataclass(frozen=True)
class Outcome:
    """How asking one source went."""

    name: str
    title: str
    status: Literal["ok", "failed"]
    count: int = 0
    total: int | None = None
    message: str = ""


def ask(source: Source, query: str, limit: int) -> tuple[list[Record], Outcome]:
    try:
        answer = BACKENDS[source.kind](source).search(query, limit)
    except SourceError as error:
        logger.warning("%s failed: %s", source.name, error)
        return [], Outcome(source.name, source.title, "failed", message=str(error))
    hits = [replace(hit, sources=[source.name]) for hit in answer.hits]
    return hits, Outcome(source.name, source.title, "ok", len(hits), answer.total)


def ask_all(sources: Sequence[Source], query: str, limit: int) -> tuple[list[Record], list[Outcome]]:
    """Return the hits, taken from each source in turn, and each source's outcome."""
    replies = [ask(source, query, limit) for source in sources]
    by_rank = zip_longest(*(hits for hits, _ in replies))
    return [hit for hit in chain(*by_rank) if hit], [outcome for _, outcome in replies]
