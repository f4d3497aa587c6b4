"""Marks follow their records into a search asked again, a file read again, and an uploaded export.

They are copied when a visitor first opens the later set. The earlier one keeps its own.
"""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from searchui.limits import Refused
from searchui.search.models import Clustering, ResultSet, Saved
from searchui.search.sets import saving, visitors
from searchui.search.sets.marks import LETTERS, Marks
from searchui.search.sets.matching import match
from searchui.search.sets.sharing import may_read

MOST_STEPS_BACK = 20


def bring_marks(request: HttpRequest, clustering: Clustering) -> str:
    """Give a visitor the marks that are due to them in this set. Return what to tell them, if anything."""
    result_set, owner = clustering.result_set, visitors.owner(request)
    in_file = result_set.reading.get("marks", "") if owner == result_set.owner else ""
    if not (in_file or result_set.earlier) or result_set.saves.filter(owner=owner).exists():
        return ""
    saves = list(earlier_saves(request, result_set))
    if any(result_set.pk in saved.passed_to for saved in saves):  # and deleted there since
        return ""
    marks, behind = followed(saves, result_set, in_file)
    if marks:
        try:
            hand_over(request, clustering, marks, saves)
        except (saving.QuotaError, Refused) as error:
            return f"Your {counted(len(marks))} could not be brought along. {error}"
    origin = "your earlier results" if saves else "the file"
    brought = f"Brought along {counted(len(marks))} from {origin}. " if marks else ""
    stayed = f"The earlier search has {counted(behind)} on results that are not here." if behind else ""
    return (brought + stayed).strip()


def earlier_saves(request: HttpRequest, result_set: ResultSet) -> Iterator[Saved]:
    """The visitor's saves of the sets that led to this one, the nearest first."""
    for _ in range(MOST_STEPS_BACK):
        if not (result_set.earlier and (earlier := ResultSet.find(result_set.earlier))):
            return
        result_set = earlier
        saved = earlier.saves.filter(owner=visitors.owner(request)).first()
        if saved and may_read(request, earlier):
            yield saved


def followed(saves: Sequence[Saved], result_set: ResultSet, in_file: str) -> tuple[Marks, int]:
    """Each hit's mark in the nearest save that has the hit, and how many of the nearest's marks have none."""
    letters = list(in_file or LETTERS["left"] * len(result_set.hits))
    behind = 0
    for saved in reversed(saves):
        places = match(saved.result_set, result_set)
        for before, after in places.items():
            letters[after] = saved.marks[before]
        behind = len(Marks(saved.marks).keys() - places.keys())
    return Marks("".join(letters)), behind


@transaction.atomic
def hand_over(request: HttpRequest, clustering: Clustering, marks: Marks, saves: Sequence[Saved]) -> None:
    result_set = clustering.result_set
    new = saving.saved_or_new(request, clustering)
    if new.marks != LETTERS["left"] * len(new.marks):  # another tab was quicker
        return
    new.name = saves[0].name if saves else new.name
    saving.change(new, marks.letters, f"Brought along {counted(len(marks))}")
    for saved in saves:
        Saved.objects.filter(pk=saved.pk).update(passed_to=[*saved.passed_to, result_set.pk])
    if new.owner == result_set.owner and result_set.reading.pop("marks", ""):
        ResultSet.objects.filter(pk=result_set.pk).update(reading=result_set.reading)


def counted(marks: int) -> str:
    return f"{marks:,} mark{pluralize(marks)}"
