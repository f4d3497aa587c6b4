"""Whose folders a page shows: the visitor's own, or those that a link shares."""

from dataclasses import dataclass

from searchui.search.models import ResultSet, Saved
from searchui.search.sets.own_folders.stored import OwnFolders


@dataclass(frozen=True)
class Whose:
    own: OwnFolders  # empty for the folders as Sheaf made them
    link_key: str = ""  # if they are someone else's
    withdrawn: bool = False  # the link was to share folders, and no longer does


def whose_folders(result_set: ResultSet, saved: Saved | None, link_key: str) -> Whose:
    """`saved` is the visitor's. Only someone else's link costs a query."""
    is_foreign = bool(link_key) and not (saved and saved.link_key == link_key)
    if is_foreign and link_key.isalnum():
        shared = result_set.saves.filter(link_key=link_key).values_list("folders", flat=True).first()
        if shared:
            return Whose(OwnFolders.from_text(shared), link_key)
    return Whose(OwnFolders.from_text(saved.folders if saved else ""), withdrawn=is_foreign)
