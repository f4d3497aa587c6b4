"""Whose folders a page shows: the visitor's own, or those that a link shares."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.functional import cached_property

from clustering import Clustering as Found
from searchui.search.models import Clustering, ResultSet, Saved
from searchui.search.sets import json_cache
from searchui.search.sets.copies import forwards
from searchui.search.sets.own_folders.overlay import Overlay
from searchui.search.sets.own_folders.stored import OwnFolders

SET_FACTOR = 3  # positions in sets take more memory than other decoded JSON of their length


@dataclass(frozen=True)
class Whose:
    text: str  # as stored; empty for the folders as Sheaf made them
    link_key: str = ""  # if they are someone else's
    withdrawn: bool = False  # the link was to share folders, and no longer does

    @cached_property
    def own(self) -> OwnFolders:
        if not self.text:
            return OwnFolders()
        return json_cache.remembered(
            ("own", self.text), SET_FACTOR * len(self.text), lambda: OwnFolders.from_text(self.text)
        )


@dataclass(frozen=True)
class LaidOver:
    """What a page needs of an Overlay."""

    found: Found
    heirs: dict[str, str]
    made_keys: frozenset[str]


def laid_over(whose: Whose, clustering: Clustering) -> LaidOver:
    def work_out() -> LaidOver:
        overlay = Overlay(whose.own, clustering)
        return LaidOver(overlay.found, overlay.heirs, frozenset(overlay.made))

    return json_cache.remembered(
        ("overlay", clustering.pk, whose.text), clustering.size + len(whose.text), work_out
    )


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
            return Whose(shared, link_key)
    return Whose(saved.folders if saved else "", withdrawn=is_foreign)
