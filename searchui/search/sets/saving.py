"""Saving a search for one visitor, changing its marks, and undoing a change."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from searchui.search.models import UNDO_STEPS, Clustering, EncodingJob, ResultSet, Saved, Undo
from searchui.search.sets import locking, storage_limit, visitors
from searchui.search.sets.marks import LETTERS, Marks, marks_of
from searchui.search.sets.own_folders.carrying import joined
from searchui.search.sets.own_folders.stored import OwnFolders, taken_back, way_back

MAX_SAVED = 100
MAX_NAME_LENGTH = 200
EARLIER_STATE = "This is an earlier state, which stays as it was. Reload the page, and open the latest state."
VERBS = {"kept": "Kept", "rejected": "Rejected", "left": "Unmarked"}


class QuotaError(Exception):
    """A visitor has stored all that they may. The message is fit for users."""


class StalePage(Exception):
    """What a page offered to act on has changed since. The message is fit for users."""


def locked_marks(request: HttpRequest, result_set: ResultSet) -> Marks:
    locking.save_of(visitors.owner(request), result_set)
    return marks_of(request, result_set)


def saved_or_new(request: HttpRequest, clustering: Clustering) -> Saved:
    """Call it first in a transaction, which then has the row to itself."""
    result_set = clustering.result_set
    marks = locked_marks(request, result_set)
    if marks.saved and marks.saved.latest_id:
        raise StalePage(EARLIER_STATE)
    if marks.saved:
        return marks.saved
    owner = visitors.owner(request)
    check_room(owner)
    storage_limit.check_keeping(owner, 0 if result_set.upload_id else result_set.size)
    name = result_set.title[:MAX_NAME_LENGTH]
    return Saved(
        owner=owner,
        account_id=request.user.pk,
        result_set=result_set,
        clustering=clustering.whole,
        name=name,
        marks=marks.letters,
    )


def check_room(owner: str) -> None:
    if Saved.objects.filter(owner=owner, latest=None).count() >= MAX_SAVED:
        raise QuotaError(
            f"You have reached the limit of {MAX_SAVED} saved searches. "
            "Delete one to save, mark or change this search."
        )


@transaction.atomic
def branch(request: HttpRequest, result_set: ResultSet) -> None:
    """An earlier state becomes a saved search of its own, and takes the states before it along."""
    saved = locked_marks(request, result_set).saved
    if not (saved and saved.latest):
        return
    check_room(saved.owner)
    saved.latest.earlier_states.filter(updated__lt=saved.updated).update(latest=saved)
    ending = " (earlier state)"
    saved.name, saved.latest = saved.name[: MAX_NAME_LENGTH - len(ending)] + ending, None
    saved.save()


@transaction.atomic
def save(request: HttpRequest, clustering: Clustering, name: str) -> None:
    saved = saved_or_new(request, clustering)
    saved.name = name or saved.name
    saved.clustering = clustering
    saved.save()


@transaction.atomic
def mark(
    request: HttpRequest, clustering: Clustering, positions: Sequence[int], state: str, what: str
) -> str:
    """Give the hits this state. `what` names them. Return the change's id, or nothing if it is none."""
    saved = saved_or_new(request, clustering)
    marks = Marks(saved.marks)
    letters = marks.changed(positions, state)
    if letters == saved.marks:
        return ""
    words = f"{VERBS[state]} {what}"
    replaced = sum(marks.get(position, state) != state for position in positions)
    if replaced and len(positions) > 1 and state != "left":
        words += f", replacing {replaced} earlier mark{pluralize(replaced)}"
    change(saved, words, letters)
    return saved.last_undo


def change(saved: Saved, words: str, letters: str = "", own: OwnFolders | None = None) -> None:
    """Give it new marks, new folders or both, as one step that can be undone."""
    before = Undo(saved=saved, last_change=saved.last_change)
    if letters:
        before.marks, saved.marks = saved.marks, letters
    if own is not None:
        before.folders = way_back(own, OwnFolders.from_text(saved.folders)).as_text()
        saved.folders = own.as_text()
    saved.last_change = words
    saved.save()
    before.save()
    Undo.objects.filter(pk__in=saved.undos.order_by("-pk").values("pk")[UNDO_STEPS:]).delete()


def describe(result_set: ResultSet, positions: Sequence[int], title: str = "") -> str:
    if len(positions) == 1:
        [hit] = result_set.hits.at(positions[:1])
        return f"“{Truncator(hit['title'] or hit['text']).chars(40)}”"
    return f"{len(positions):,} results" + (f" in {Truncator(title).chars(60)}" if title else "")


@transaction.atomic
def undo(request: HttpRequest, result_set: ResultSet, named: str | None) -> str:
    """Take back the last change, unless another one is named. Return the id of the one before it."""
    saved = locked_marks(request, result_set).saved
    if saved and saved.latest_id:
        raise StalePage(EARLIER_STATE)
    before = saved.undos.order_by("pk").last() if saved else None
    if named is not None and named != (str(before.pk) if before else ""):
        raise StalePage("Nothing was undone, since this page did not show your last change.")
    if not (saved and before):
        return ""
    saved.marks, saved.last_change = before.marks or saved.marks, before.last_change
    if before.folders:
        own = taken_back(OwnFolders.from_text(saved.folders), OwnFolders.from_text(before.folders))
        saved.folders = own.as_text()
    before.delete()
    if not saved.undos.exists():
        saved.last_change = ""
    saved.save()
    return saved.last_undo


@receiver(user_logged_in)
@transaction.atomic
def move_to_account(request: HttpRequest, user: Any, **_: Any) -> None:
    """What a visitor stored before signing in goes with them."""
    browser, account = visitors.browser_owner(request), visitors.account_owner(user.pk)
    locking.signing_in(browser, account)
    ResultSet.objects.filter(owner=browser).update(owner=account)
    ResultSet.objects.filter(decider=browser).update(decider=account)
    EncodingJob.objects.filter(starter=browser).update(starter=account)
    for saved in Saved.objects.filter(owner=browser):
        if earlier := Saved.objects.filter(owner=account, result_set=saved.result_set_id).first():
            merge(saved, earlier)
    Saved.objects.filter(owner=browser).update(owner=account, account=user)


def merge(saved: Saved, into: Saved) -> None:
    pairs = zip(saved.marks, into.marks, strict=True)
    marks = "".join(old if new == LETTERS["left"] else new for new, old in pairs)
    own = joined(OwnFolders.from_text(into.folders), OwnFolders.from_text(saved.folders))
    if not (into.folders or into.link_key):  # else the link would show folders that were never shared by it
        into.link_key = saved.link_key
    is_changed = marks != into.marks or own.as_text() != into.folders
    if into.latest_id and (is_changed or saved.earlier_states.exists()):  # or they would be out of sight
        into.latest = None
        into.save()
    if is_changed:
        change(into, "Added the changes made before signing in", marks, own)
    saved.earlier_states.update(latest=into)
    saved.delete()
