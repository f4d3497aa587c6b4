"""Marks and own folders follow their records into a derived set, and into an uploaded export.

They are copied when a visitor first opens the later set. The earlier one keeps its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from searchui.limits import Refused
from searchui.search.models import Clustering, ResultSet, Saved
from searchui.search.sets import saving, visitors
from searchui.search.sets.copies.marks import arriving, disputes
from searchui.search.sets.marks import LETTERS, Marks
from searchui.search.sets.matching import match
from searchui.search.sets.own_folders import carrying
from searchui.search.sets.own_folders.stored import OwnFolders
from searchui.search.sets.sharing import may_read

MOST_STEPS_BACK = 20


@dataclass(frozen=True)
class Earlier:
    saved: Saved
    places: carrying.Places


def bring_along(request: HttpRequest, clustering: Clustering) -> str:
    """Give a visitor the marks and folders that are due to them in this set. Return what to tell them."""
    result_set, owner = clustering.result_set, visitors.owner(request)
    in_file = result_set.reading if owner == result_set.owner else {}
    file_marks, file_folders = in_file.get("marks", ""), in_file.get("folders", "")
    if (
        not (file_marks or file_folders or result_set.earlier)
        or result_set.saves.filter(owner=owner).exists()
    ):
        return ""
    saves = list(earlier_saves(request, result_set))
    if any(result_set.pk in saved.passed_to for saved in saves):  # and deleted there since
        return ""
    line = [Earlier(saved, match(saved.result_set, result_set)) for saved in saves]
    marks = followed_marks(line, file_marks or LETTERS["left"] * len(result_set.hits))
    own = followed_folders(line, clustering) if line else OwnFolders.from_text(file_folders)
    things = " and ".join(filter(None, [counted(len(marks)) if marks else "", "your folders" if own else ""]))
    if things:
        try:
            hand_over(request, clustering, marks, own, saves, things)
        except (saving.QuotaError, Refused) as error:
            return f"{things.capitalize()} could not be brought along. {error}"
    behind = len(Marks(line[0].saved.marks).keys() - line[0].places.keys()) if line else 0
    origin = "your earlier results" if saves else "the file"
    brought = f"Brought along {things} from {origin}. " if things else ""
    stayed = f"The earlier search has {counted(behind)} on results that are not here." if behind else ""
    disputed = disputes(line[0].saved.marks, line[0].places) if line else ""
    return f"{brought}{stayed} {disputed}".strip()


def earlier_saves(request: HttpRequest, result_set: ResultSet) -> Iterator[Saved]:
    """The visitor's saves of the sets that led to this one, the nearest first."""
    nearer = set()
    for _ in range(MOST_STEPS_BACK):
        if not (result_set.earlier and (earlier := ResultSet.find(result_set.earlier))):
            return
        result_set = earlier
        saved = earlier.saves.filter(owner=visitors.owner(request)).first()
        if saved and saved.latest_id not in nearer and may_read(request, earlier):
            nearer.add(saved.latest_id or saved.pk)  # whose earlier states have nothing that it lacks
            yield saved


def followed_marks(line: Sequence[Earlier], in_file: str) -> Marks:
    """Each hit's mark in the nearest save that has the hit."""
    letters = list(in_file)
    for earlier in reversed(line):
        for after, letter in arriving(earlier.saved.marks, earlier.places).items():
            letters[after] = letter
    return Marks("".join(letters))


def followed_folders(line: Sequence[Earlier], clustering: Clustering) -> OwnFolders:
    """The nearest save's folders, with each hit placed as in the nearest save that has the hit."""
    nearest, *older = line
    own = carrying.renumbered(OwnFolders.from_text(nearest.saved.folders), nearest.places)
    known = frozenset(nearest.places.values())
    for earlier in older:
        places = {before: after for before, after in earlier.places.items() if after not in known}
        own = carrying.with_returned(
            own, carrying.renumbered(OwnFolders.from_text(earlier.saved.folders), places)
        )
        known = known.union(places.values())
    if not (own.filed or own.moved):
        return OwnFolders()
    return carrying.settled(own, nearest.saved.result_set, nearest.places, clustering, known)


@transaction.atomic
def hand_over(
    request: HttpRequest,
    clustering: Clustering,
    marks: Marks,
    own: OwnFolders,
    saves: Sequence[Saved],
    things: str,
) -> None:
    result_set = clustering.result_set
    new = saving.saved_or_new(request, clustering)
    if new.last_change:  # another tab was quicker
        return
    new.name = saves[0].name if saves else new.name
    saving.change(new, f"Brought along {things}", marks.letters, own)
    for saved in saves:
        Saved.objects.filter(pk=saved.pk).update(passed_to=[*saved.passed_to, result_set.pk])
    reading = {name: value for name, value in result_set.reading.items() if name not in ("marks", "folders")}
    if new.owner == result_set.owner and reading != result_set.reading:
        ResultSet.objects.filter(pk=result_set.pk).update(reading=reading)


def counted(marks: int) -> str:
    return f"{marks:,} mark{pluralize(marks)}"
