"""A search that the page watches.

A thread only asks the sources and stores each reply. Whichever worker next serves the page does the rest,
so if the thread's worker dies, the search still ends when it is due, with the replies that came.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, connections, transaction
from django.utils import timezone

from searchui.config import locks
from searchui.config.locks import To
from searchui.documents.record import Record
from searchui.search.models import Arrival, PresetVersion, ResultSet, Search, StoredOutcome
from searchui.search.sets.copies.merged import Merged
from searchui.search.sets.making import FromSources, Occasion, any_private, outcome_of, store
from searchui.sources.asking import Outcome, Reply, ask_all
from searchui.sources.merging import Ranking, merge
from searchui.sources.models import Source

SPARE_SECONDS = 3  # past the sources' deadline, for the last reply to be stored


def start(
    query: str,
    sources: Sequence[Source],
    limit: int,
    version: PresetVersion,
    occasion: Occasion,
    anew: bool = False,
) -> Search:
    due = timezone.now() + timedelta(seconds=settings.SEARCH_SECONDS + SPARE_SECONDS)
    ids = [source.pk for source in sources]
    search = Search.objects.create(
        query=query,
        limit=limit,
        source_ids=ids,
        restricted=any_private(sources),
        due=due,
        preset_version=version,
        **vars(occasion),
    )

    def note(reply: Reply) -> None:
        hits = [hit.fields() for hit in reply.hits]
        with suppress(IntegrityError):  # the search has ended without it
            search.arrivals.create(source_id=reply.source.pk, outcome=outcome_of(reply), hits=hits)

    def ask() -> None:
        try:
            ask_all(sources, query, limit, note, anew)
        finally:
            connections.close_all()  # this thread's own

    threading.Thread(target=ask, daemon=True).start()
    return search


class Progress:
    def __init__(self, search: Search) -> None:
        self.search = search
        sources = Source.objects.in_bulk(search.source_ids)
        self.sources = [sources[pk] for pk in search.source_ids if pk in sources]
        self.arrivals = {arrival.source_id: arrival for arrival in search.arrivals.order_by("pk")}
        self.done = len(self.arrivals) == len(search.source_ids) or timezone.now() >= search.due

    def outcomes(self) -> list[StoredOutcome]:
        return [
            self.arrivals[source.pk].outcome if source.pk in self.arrivals else self.missing(source)
            for source in self.sources
        ]

    def missing(self, source: Source) -> StoredOutcome:
        if not self.done:
            return outcome_of(Reply(source, Outcome(source.name, source.title, "waiting")))
        outcome = Outcome(source.name, source.title, "failed", message="The search was interrupted.")
        return outcome_of(
            Reply(source, outcome, fix="See whether the server was restarted or is overloaded.")
        )

    def finish(self) -> None:
        merged = Merged.of(
            merge(
                ranking(source, self.arrivals[source.pk])
                for source in self.sources
                if source.pk in self.arrivals
            )
        )
        search = self.search
        origin = FromSources(
            search.limit,
            search.source_ids,
            self.outcomes(),
            search.restricted,
            search.asker,
            search.earlier,
            id=search.pk,
        )
        with transaction.atomic():
            locks.hold_rows(Search.objects.filter(pk=search.pk), To.DELETE)
            if not ResultSet.objects.filter(pk=search.pk).exists():  # or another worker was quicker
                store(merged, search.query, search.preset_version, origin)
            search.delete()


def ranking(source: Source, arrival: Arrival) -> Ranking:
    return Ranking(source.name, [Record(**hit) for hit in arrival.hits], source.weight)
