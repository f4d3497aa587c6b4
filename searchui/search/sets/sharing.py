"""Who may read a result set."""

from typing import Any, Literal

from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from searchui.config import locks
from searchui.search.models import NOTHING_MORE, Reading, ResultSet, Saved, Shared
from searchui.search.sets import visitors
from searchui.sources.models import Source

# An upload is not shared, a source is for signed-in users, or a source has been deleted.
Obstacle = Literal["private", "sign-in", "closed"]


def may_read(request: HttpRequest, result_set: ResultSet) -> bool:
    """To read its hits, go on to `showing.fit_to`."""
    return obstacle(request, result_set) is None


def obstacle(request: HttpRequest, result_set: ResultSet) -> Obstacle | None:
    if result_set.private and not visitors.owns(request, result_set.owner):
        return "private"
    if result_set.sources_visible_to(request.user):
        return None
    saved = result_set.saves.filter(owner=visitors.owner(request)).only("result_set", "outlived").first()
    outlived = saved.outlived if saved else []
    if result_set.sources_visible_to(request.user, but=outlived):
        return None
    needed = set(result_set.source_ids).difference(outlived)
    return "sign-in" if Source.objects.filter(pk__in=needed).count() == len(needed) else "closed"


def share(upload_id: int, *, shared: bool, more: Shared = NOTHING_MORE, seen: Reading | None = None) -> None:
    """For all its readings, except that files stay private which were added after the one that was `seen`."""
    sets = ResultSet.objects.filter(upload=upload_id)
    sets.update(shared=more if shared else {})
    if shared and seen:
        private = sets.filter(private=True).values_list("pk", "reading")
        sets = sets.exclude(pk__in=[pk for pk, reading in private if file_ids(reading) - file_ids(seen)])
    sets.update(private=not shared)


def file_ids(reading: Reading) -> set[int]:
    return {file["id"] for file in reading["files"]}


def shares_another_state(result_set: ResultSet) -> bool:
    return (
        result_set.private and ResultSet.objects.filter(upload=result_set.upload_id, private=False).exists()
    )


def shared_of(set_id: str) -> Shared | None:
    """As it is by now. None while the set is private."""
    found = ResultSet.objects.filter(pk=set_id, private=False).values_list("shared", flat=True)
    return next((NOTHING_MORE | shared for shared in found[:1]), None)


@receiver(pre_delete, sender=Source)
def leave_to_savers(instance: Source, **_: Any) -> None:
    """People keep what they saved from a public source. A private one takes its results with it."""
    if not Source.objects.filter(pk=instance.pk, public=True).exists():
        return
    locks.hold(locks.ALL_VISITORS)
    for pk, outlived, source_ids in Saved.objects.values_list("pk", "outlived", "result_set__source_ids"):
        if instance.pk in source_ids:
            Saved.objects.filter(pk=pk).update(outlived=[*outlived, instance.pk])
