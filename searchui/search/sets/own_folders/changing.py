"""Stores a visitor's changes to their folders, and shares them."""

import secrets
from collections.abc import Callable

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest

from searchui.search.models import Clustering, Saved
from searchui.search.sets import saving, storage_limit
from searchui.search.sets.own_folders.editing import Edit, EditError
from searchui.search.sets.own_folders.overlay import Overlay
from searchui.search.sets.own_folders.stored import MAX_BYTES, MAX_FOLDERS, OwnFolders
from searchui.search.sets.own_folders.whose import Whose
from searchui.search.sets.saving import StalePage


@transaction.atomic
def edit(request: HttpRequest, clustering: Clustering, whose: Whose, make: Callable[[Overlay], Edit]) -> str:
    """Edit the visitor's folders as they are by now, or a copy of shared ones. Return the change's id."""
    saved = saving.saved_or_new(request, clustering)
    if whose.withdrawn:
        raise StalePage("These folders are no longer shared.")
    if whose.link_key and saved.folders:
        raise StalePage("These are shared folders, and you have your own for these results by now.")
    own = whose.own if whose.link_key else OwnFolders.from_text(saved.folders)
    made = make(Overlay(own, clustering))
    if made.own == own:
        return ""
    if made.own.count > max(MAX_FOLDERS, own.count):
        raise EditError(f"You can have at most {MAX_FOLDERS:,} folders of your own here. Merge some first.")
    return store(saved, clustering, made)


@transaction.atomic
def replace_all(request: HttpRequest, clustering: Clustering, made: Edit) -> str:
    saved = saving.saved_or_new(request, clustering)
    return "" if made.own.as_text() == saved.folders else store(saved, clustering, made)


def store(saved: Saved, clustering: Clustering, made: Edit) -> str:
    size = len(made.own.as_text())
    if size > MAX_BYTES:
        raise EditError(
            "These folders have been changed too often to store more. Export them, and upload that."
        )
    if made.own:
        storage_limit.check_keeping(saved.owner, size - len(saved.folders))
    if clustering.selection is None:
        saved.clustering = clustering  # so that the saved search opens on what they have arranged
    saving.change(saved, made.words, own=made.own)
    return saved.last_undo


@transaction.atomic
def share(request: HttpRequest, clustering: Clustering, *, shared: bool) -> None:
    """A link that was withdrawn never works again, in any state of the search."""
    saved = saving.locked_marks(request, clustering.result_set).saved
    if saved and shared != bool(saved.link_key):
        states = Q(pk=saved.pk) if shared else Q(owner=saved.owner, link_key=saved.link_key)
        Saved.objects.filter(states).update(link_key=secrets.token_hex(12) if shared else "")
