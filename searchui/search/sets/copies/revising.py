"""A decision on copies makes a revision: a set with the same folders, and other works.

It takes the old set's place for whoever decided, and for nobody else. Their saved search moves to it, and
a revision of theirs that nobody else has saved is deleted, so that ten decisions store no more than one.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from searchui.config.locks import To
from searchui.limits import Refused, clustering_slot
from searchui.search.models import Decision, Forward, ResultSet, Saved, new_id
from searchui.search.sets import allowances, locking, saving, storage_limit, visitors
from searchui.search.sets.copies import forwards
from searchui.search.sets.copies.carrying import Change, carry_folders, carry_saved
from searchui.search.sets.copies.decisions import decided, positions_in
from searchui.search.sets.copies.forwards import Outdated
from searchui.search.sets.copies.marks import disputes
from searchui.search.sets.copies.merged import Merged
from searchui.search.sets.marks import LETTERS

IN_EXPORT = ("marks", "folders", "disputes")
MAX_GUESTS = 20  # who each keep a revision of one set; a new cookie costs nothing


class Superseded(Refused):
    status = 409


@dataclass(frozen=True)
class Revised:
    result_set: ResultSet
    places: dict[int, int]  # for each old position, the new one
    about_marks: str  # what its decider should be told


def revise(
    request: HttpRequest, shown: ResultSet, decisions: list[Decision], marks: Mapping[str, str] | None = None
) -> Revised:
    """Make the revision that has these decisions. `marks` gives some records, by key, a mark's letter."""
    check_room(request, shown)
    with clustering_slot(0, shown.size):
        # Not from `shown`, which holds only what this visitor may see.
        earlier = ResultSet.objects.select_related("copies").filter(pk=shown.pk).first()
        if not (earlier and earlier.copies):
            raise Outdated
        before = Merged(
            earlier.hits.whole, decided(earlier.copies.groups, earlier.decisions), earlier.copies, []
        )
        after = before.after(decisions)
        change = Change(before.groups, after.groups)
        with transaction.atomic():
            lock(visitors.owner(request), earlier)
            revision = store_revision(request, earlier, after, change)
            carry_folders(earlier, revision, change)
            about_marks = move_saved(earlier, revision, change, marks or {})
            for job in earlier.encoding_jobs.all():  # the better folders that were promised are still wanted
                if revision.decider in (job.starter, earlier.owner):
                    earlier.encoding_jobs.filter(pk=job.pk).update(result_set=revision)
            take_place(request, earlier, revision)
    return Revised(revision, change.places, about_marks)


def check_room(request: HttpRequest, result_set: ResultSet) -> None:
    storage_limit.check_searching(request)
    if visitors.owns(request, result_set.decider):  # the new one takes its room
        return
    if result_set.upload_id:
        storage_limit.check_keeping(visitors.owner(request), result_set.size)
    if allowances.allowance_of(request, result_set) == allowances.GUESTS:
        deciders = ResultSet.objects.filter(copies=result_set.copies_id).exclude(decider="")
        if deciders.count() >= MAX_GUESTS:
            raise Refused(f"{MAX_GUESTS} people have decided on these copies. To do so too, sign in.")


def lock(decider: str, earlier: ResultSet) -> None:
    locking.visitor(decider)
    locking.revisions(earlier, shared=True)
    locking.upload(earlier.upload_id, To.COPY)
    locking.result_set(earlier.pk, To.DELETE if earlier.decider == decider else To.KEEP)


def store_revision(request: HttpRequest, earlier: ResultSet, merged: Merged, change: Change) -> ResultSet:
    # Read again, now that it is locked: it may have been revised, or no longer be shared.
    revision = forwards.latest(request, earlier.pk)
    if revision is None or revision.pk != earlier.pk:
        raise Outdated
    if revision.saves.filter(owner=visitors.owner(request)).exclude(latest=None).exists():
        raise Superseded(saving.EARLIER_STATE)
    revision.growth = revision.growth and change.growth(revision.growth)
    for name, value in merged.fields().items():
        setattr(revision, name, value)
    # An export's marks and folders that still wait for their owner do so in the earlier set.
    revision.reading = {name: value for name, value in revision.reading.items() if name not in IN_EXPORT}
    if revision.upload_id:
        revision.reading["other_columns"] = merged.with_columns(revision.reading["other_columns"])
    revision.pk, revision.earlier, revision.created = new_id(), earlier.pk, timezone.now()
    revision.decider = visitors.owner(request)
    revision.save(force_insert=True)
    return revision


def move_saved(earlier: ResultSet, revision: ResultSet, change: Change, given: Mapping[str, str]) -> str:
    """Return what to tell of its marks."""
    saved = earlier.saves.filter(owner=revision.decider).first()
    if saved is None:
        return ""
    position_of = positions_in(change.after)
    restored = {position_of[key]: letter for key, letter in given.items()}
    letters = [restored.get(new, letter) for new, letter in enumerate(change.marks(saved.marks))]
    news = disputes(saved.marks, change.places)
    had_marks = change.all_of(old for old, letter in enumerate(saved.marks) if letter != LETTERS["left"])
    if any(letters[new] == LETTERS["left"] for new in had_marks - restored.keys()):
        news += " What was split off has no mark yet."
    carry_saved(saved, revision, change, "".join(letters))
    return news.strip()


def take_place(request: HttpRequest, earlier: ResultSet, revision: ResultSet) -> None:
    decider = revision.decider
    is_theirs = earlier.decider == decider
    is_maker = decider == earlier.owner or earlier.asker == visitors.asker(request, earlier.query)
    Forward.objects.create(
        replaced=earlier.pk, revision=revision, for_all=is_theirs or (is_maker and not earlier.decider)
    )
    for pk, passed_to in Saved.objects.filter(owner=decider).values_list("pk", "passed_to"):
        if earlier.pk in passed_to:  # or those marks would be brought along a second time
            Saved.objects.filter(pk=pk).update(passed_to=[*passed_to, revision.pk])
    if is_theirs:
        earlier.forwards.update(revision=revision)
        if not earlier.saves.exists():
            ResultSet.objects.filter(earlier=earlier.pk).exclude(pk=revision.pk).update(earlier=revision.pk)
            ResultSet.objects.filter(pk=revision.pk).update(earlier=earlier.earlier)
            ResultSet.objects.filter(pk=earlier.pk).only("pk").delete()
