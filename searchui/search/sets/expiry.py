"""Sweeps away what is past its time. Reading checks the time itself, so a late sweep shows nothing old."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from searchui.config.locks import To
from searchui.config.sqlite_log import empty_log
from searchui.limits import disk, workings
from searchui.limits.models import Tally
from searchui.search.models import Copies, ResultSet, Saved, Search, Upload
from searchui.search.sets import locking
from searchui.search.sets.sharing import file_ids
from searchui.search.sets.visitors import COOKIE_LIFETIME
from searchui.sources import kept_answers

INTERVAL_SECONDS = 300
BATCH = 100
GRACE = timedelta(days=30)  # past the cookie's end, for clocks that are wrong

logger = logging.getLogger(__name__)


def delete_expired() -> None:
    now = timezone.now()
    kept_answers.tidy()
    delete(Saved.objects.filter(account=None, seen__lt=now - COOKIE_LIFETIME - GRACE))
    expired = ResultSet.objects.filter(ResultSet.expired())
    thinned = set(expired.exclude(upload=None).values_list("upload", flat=True))
    delete(expired)
    delete(Search.objects.filter(Search.expired()))
    delete(Upload.objects.exclude(pk__in=ResultSet.objects.exclude(upload=None).values("upload")))
    for upload in Upload.objects.filter(pk__in=thinned):
        delete_unread_files(upload)
    delete(Copies.objects.exclude(pk__in=ResultSet.objects.exclude(copies=None).values("copies")))
    delete(Session.objects.filter(expire_date__lt=now))
    delete(Tally.objects.filter(ends__lt=now.timestamp()))


@transaction.atomic
def delete_unread_files(upload: Upload) -> None:
    """An added file goes with the last state that has it."""
    locking.upload(upload.pk, To.CHANGE)
    read = set().union(*map(file_ids, upload.result_sets.values_list("reading", flat=True)))
    if upload.files.exclude(pk__in=read).only("pk").delete()[0]:
        Upload.objects.filter(pk=upload.pk).update(size=sum(upload.files.values_list("size", flat=True)))


def delete(rows: QuerySet[Any]) -> None:
    """A few at a time, so that no search waits long for the write lock."""
    while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            # Asked again under a lock: one may have been saved since, or be in another worker's hands.
            free = rows.filter(pk__in=keys).select_for_update(skip_locked=True).values_list("pk", flat=True)
            deleted, _ = rows.filter(pk__in=list(free)).only("pk").delete()
        if not deleted or len(keys) < BATCH:
            return
        time.sleep(0.1)  # SQLite's waiting writers poll, and would miss a shorter gap


def keep_sweeping() -> None:
    """Sweep now and then for as long as this process lives."""

    def sweep() -> None:
        while True:
            workings.drop_idle()
            try:
                with disk.guarded():
                    delete_expired()
                empty_log()  # also of what was deleted while it could not be emptied
            except Exception:
                logger.exception("Expired results could not be deleted. The next sweep tries again.")
            connections.close_all()  # this thread's own
            time.sleep(INTERVAL_SECONDS)

    threading.Thread(target=sweep, daemon=True).start()
