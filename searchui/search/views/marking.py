"""Saving, marking and undoing on the results page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import retarget, trigger_client_event

from searchui.search.explore.selection import Selection
from searchui.search.models import ResultSet
from searchui.search.sets import saving
from searchui.search.sets.marks import LETTERS, marks_of
from searchui.search.views.access import View, wants_fragment, with_result_set
from searchui.search.views.refusal import refuse
from searchui.search.views.saved import listing


@dataclass(frozen=True)
class Done:
    undo: str | None = None  # what an Undo names from now on, if the marks were touched
    anchor: str = ""  # the element to go back to


def on_selection(change: Callable[[HttpRequest, Selection], Done]) -> View:
    """Make a view of a change to what the URL selects."""

    @with_result_set
    @wraps(change)
    def view(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
        clustering = get_object_or_404(result_set.clusterings, pk=clustering_id)
        selection = Selection(clustering, request.GET, marks_of(request, result_set))
        if request.method != "POST":  # the way back from signing in
            return redirect(selection.link())
        try:
            done = change(request, selection)
        except saving.StaleUndo as error:
            if wants_fragment(request):
                return refreshing(render(request, "search/_refusal.html", {"problem": error}, status=409), "")
            return refuse(request, str(error), 409, back=selection.link())
        except saving.QuotaError as error:
            if wants_fragment(request):
                notice = render(request, "search/_quota.html", {"problem": error})
                notice["HX-Reswap"] = "innerHTML show:window:top"
                return retarget(notice, "#quota")
            return listing(request, str(error), back=selection.link())
        if wants_fragment(request):
            return refreshing(HttpResponse(status=204), done.undo)
        return redirect(selection.link() + (f"#{done.anchor}" if done.anchor else ""))

    return view


def refreshing(response: HttpResponse, undo: str | None) -> HttpResponse:
    """The page fetches itself anew, since the visitor may have opened another folder by now."""
    return trigger_client_event(response, "kept", {"target": "body", "undo": undo})


@on_selection
def save(request: HttpRequest, selection: Selection) -> Done:
    name = " ".join(request.POST.get("name", "").split())
    saving.save(request, selection.clustering, name[: saving.MAX_NAME_LENGTH])
    return Done()


@on_selection
def mark(request: HttpRequest, selection: Selection) -> Done:
    """The button's name is the state. Its value is a hit's position, or "all" for the selection."""
    state = next((state for state in LETTERS if state in request.POST), "")
    which = request.POST.get(state, "")
    if which == "all":
        positions = selection.positions
    elif which.isdecimal() and len(which) < 10 and int(which) < len(selection.result_set.hits):
        positions = [int(which)]
    else:
        raise BadRequest("No such mark or result.")
    what = saving.describe(selection.result_set, positions, selection.title)
    change = saving.mark(request, selection.clustering, positions, state, what)
    return Done(change, "" if which == "all" else f"hit-{which}")


@on_selection
def undo(request: HttpRequest, selection: Selection) -> Done:
    return Done(saving.undo(request, selection.result_set, request.POST.get("change")))
