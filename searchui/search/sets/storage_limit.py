"""Bounds what visitors without an account store in all. At the bound, new data is refused and none is lost.

Uploads and saves may take half, so that they cannot leave searches without room.
"""

from django.conf import settings
from django.core.cache import cache
from django.db.models import F, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.http import HttpRequest

from searchui.config import locks
from searchui.limits.refusals import Full
from searchui.search.models import (
    STUDY_OWNER,
    UNDO_STEPS,
    Arrival,
    Clustering,
    Copies,
    ResultSet,
    Saved,
    Undo,
    Upload,
    Vectors,
)
from searchui.search.sets.visitors import ACCOUNT, is_account

RECOUNT_SECONDS = 30  # a search cannot afford to add everything up
ROW_BYTES = 500  # what a row and its indexes take, however little it holds
HIT_BYTES = 1000  # an estimate, for searches still under way
RETRY_SECONDS = 3600


def check_searching(request: HttpRequest) -> None:
    """Call it before storing a search or new folders."""
    if request.user.is_authenticated:
        return
    if (cache.get_or_set("anonymous-bytes", all_bytes, RECOUNT_SECONDS) or 0) >= settings.ANONYMOUS_BYTES:
        raise full("searches", settings.ANONYMOUS_BYTES)


def check_keeping(owner: str, adding: int) -> None:
    """Call it before storing an upload or a save of this many bytes."""
    if not is_account(owner) and kept_bytes() + adding > settings.ANONYMOUS_BYTES / 2:
        raise full("uploads and saved searches", settings.ANONYMOUS_BYTES / 2)


def confirm_keeping(owner: str, adding: int = 0) -> None:
    """Call it after storing files, in their transaction. Of several at once, each counts those before it.

    Other visitors' files then wait for the commit, so call it as late as can be.
    """
    if not is_account(owner):
        locks.hold("kept bytes")
        check_keeping(owner, adding)


def full(what: str, limit: float) -> Full:
    return Full(
        f"This server has reached its limit of {limit / 1_000_000:,g} MB for the {what} of visitors. "
        "What is stored still works. Sign in, or try again later.",
        RETRY_SECONDS,
    )


def all_bytes() -> int:
    under_way = Arrival.objects.aggregate(hits=Sum("search__limit", default=0))["hits"] * HIT_BYTES
    return bytes_of(anonymous_sets()) + int(under_way)


def kept_bytes() -> int:
    saved = Q(pk__in=Saved.objects.filter(account=None).values("result_set"))
    return bytes_of(anonymous_sets().filter(saved | Q(upload__isnull=False)))


def anonymous_sets() -> QuerySet[ResultSet]:
    sets = ResultSet.objects.exclude(owner=STUDY_OWNER).exclude(owner__startswith=ACCOUNT)
    return sets.exclude(pk__in=Saved.objects.exclude(account=None).values("result_set"))


def bytes_of(sets: QuerySet[ResultSet]) -> int:
    """Of these sets with all that belongs to them, and of visitors' marks, folders and undos."""
    clusterings = Clustering.objects.filter(result_set__in=sets.values("pk"))
    uploads = Upload.objects.filter(pk__in=sets.values("upload"))
    vectors = Vectors.objects.filter(result_set__in=sets.values("pk"))
    copies = Copies.objects.filter(pk__in=sets.values("copies"))
    size = Sum(F("size") + ROW_BYTES, default=0)
    sizes = [rows.aggregate(bytes=size)["bytes"] for rows in (sets, clusterings, vectors, copies, uploads)]
    marks = Saved.objects.filter(account=None).aggregate(bytes=Sum(Length("marks") + ROW_BYTES, default=0))
    for rows in (Saved.objects.filter(account=None), Undo.objects.filter(saved__account=None)):
        sizes.append(rows.aggregate(bytes=Sum(Length("folders"), default=0))["bytes"])
    return int(sum(sizes) + marks["bytes"] * (1 + UNDO_STEPS))
