"""Whose folders a page shows: the visitor's own, or those that a link shares."""

from dataclasses import dataclass

from django.http import HttpRequest

from searchui.search.models import Clustering, ResultSet, Saved
from searchui.search.sets.copies import forwards
from searchui.search.sets.own_folders.stored import OwnFolders


@dataclass(frozen=True)
class Whose:
    own: OwnFolders  # empty for the folders as Sheaf made them
    link_key: str = ""  # if they are someone else's
    withdrawn: bool = False  # the link was to share folders, and no longer does


def moved_to(request: HttpRequest, result_set: ResultSet, link_key: str) -> Clustering | None:
    """Where a link's folders are, if their owner has since split or merged the set's copies."""
    if not (result_set.copies_id and link_key.isalnum()):
        return None
    saves = Saved.objects.filter(result_set__copies=result_set.copies_id, link_key=link_key)
    saved = saves.exclude(result_set=result_set).first()
    # A visitor who has decided on the copies there too would be sent straight back.
    found = forwards.latest(request, saved.result_set_id) if saved else None
    return saved.clustering if saved and found and found.pk == saved.result_set_id else None


def whose_folders(result_set: ResultSet, saved: Saved | None, link_key: str) -> Whose:
    """`saved` is the visitor's. Only someone else's link costs a query."""
    is_foreign = bool(link_key) and not (saved and saved.link_key == link_key)
    if is_foreign and link_key.isalnum():
        shared = result_set.saves.filter(link_key=link_key).values_list("folders", flat=True).first()
        if shared:
            return Whose(OwnFolders.from_text(shared), link_key)
    return Whose(OwnFolders.from_text(saved.folders if saved else ""), withdrawn=is_foreign)
