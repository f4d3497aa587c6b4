"""Saving, marking and undoing on the results page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect, retarget, trigger_client_event

from searchui.search.explore.selection import Selection
from searchui.search.models import ResultSet
from searchui.search.sets import saving
from searchui.search.sets.marks import LETTERS
from searchui.search.sets.own_folders.editing import EditError
from searchui.search.sets.saving import StalePage
from searchui.search.views.access import View, not_stored, selection_in, wants_fragment, with_result_set
from searchui.search.views.refusal import refuse
from searchui.search.views.saved import listing


@dataclass(frozen=True)
class Done:
    undo: str | None = None  # what an Undo names from now on, if marks or folders were touched
    anchor: str = ""  # the element to go back to
    url: str = ""  # the page to go to instead


Change = Callable[[HttpRequest, Selection], Done]
Ask = Callable[[HttpRequest, Selection, str], HttpResponse]


def on_selection(change: Change, ask: Ask | None = None) -> View:
    """Make a view of a change to what the URL selects. `ask` shows its form, with a problem or none."""

    @not_stored
    @with_result_set
    @wraps(change)
    def view(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
        selection = selection_in(request, result_set, clustering_id)
        try:
            if request.method != "POST":  # which is also the way back from signing in
                return ask(request, selection, "") if ask else redirect(selection.link())
            done = change(request, selection)
        except EditError as error:
            if wants_fragment(request):
                return render(request, "search/_refusal.html", {"problem": error}, status=400)
            if ask:
                return ask(request, selection, str(error))
            return refuse(request, str(error), back=selection.link())
        except StalePage as error:
            if wants_fragment(request):
                return refreshing(render(request, "search/_refusal.html", {"problem": error}, status=409), "")
            return refuse(request, str(error), 409, back=selection.link())
        except saving.QuotaError as error:
            if wants_fragment(request):
                notice = render(request, "search/_quota.html", {"problem": error})
                notice["HX-Reswap"] = "innerHTML show:window:top"
                return retarget(notice, "#quota")
            return listing(request, str(error), back=selection.link())
        if done.url:
            return HttpResponseClientRedirect(done.url) if wants_fragment(request) else redirect(done.url)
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
    return Done(anchor="save")


@on_selection
def branch(request: HttpRequest, selection: Selection) -> Done:
    saving.branch(request, selection.result_set)
    return Done()


@on_selection
def mark(request: HttpRequest, selection: Selection) -> Done:
    """The button's name is the state. Its value is a hit's position, or "all" for the selection."""
    state = next((state for state in LETTERS if state in request.POST), "")
    which = request.POST.get(state, "")
    # Not the results' digest, since this page's own last mark may have changed what a filter lets through.
    positions = named_results(request, selection, which, selection.folders_digest)
    what = saving.describe(selection.result_set, positions, selection.title)
    change = saving.mark(request, selection.clustering, positions, state, what)
    return Done(change, "" if which == "all" else f"hit-{which}")


def named_results(request: HttpRequest, selection: Selection, which: str, digest: str) -> list[int]:
    """One hit by its position, or "all" of the selection, unless the form was made for other results."""
    if which == "all":
        if selection.missing or request.POST.get("seen", digest) != digest:
            raise StalePage("These results have changed since this page showed them. Look again first.")
        return selection.positions
    if which.isdecimal() and len(which) < 10 and int(which) < len(selection.result_set.hits):
        return [int(which)]
    raise BadRequest("No such mark or result.")


@on_selection
def undo(request: HttpRequest, selection: Selection) -> Done:
    return Done(saving.undo(request, selection.result_set, request.POST.get("change")))
