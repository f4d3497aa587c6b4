"""Renaming, merging and moving on the results page, and sharing the folders that come of it."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.page import questions, search_box
from searchui.search.sets import saving
from searchui.search.sets.own_folders import changing, editing
from searchui.search.sets.own_folders.editing import Edit
from searchui.search.sets.own_folders.overlay import Overlay
from searchui.search.sets.own_folders.stored import OwnFolders
from searchui.search.sets.saving import StalePage
from searchui.search.views.access import wants_fragment
from searchui.search.views.marking import Done, named_results, on_selection


def ask_name(request: HttpRequest, selection: Selection, problem: str) -> HttpResponse:
    return show(request, selection, questions.rename(selection, subject_of(request, selection)), problem)


@partial(on_selection, ask=ask_name)
def rename(request: HttpRequest, selection: Selection) -> Done:
    key, name = subject_of(request, selection).key, request.POST.get("name", "")
    return edited(request, selection, lambda overlay: editing.rename(overlay, key, name))


def ask_merge(request: HttpRequest, selection: Selection, problem: str) -> HttpResponse:
    return show(request, selection, questions.merge(selection, subject_of(request, selection)), problem)


@partial(on_selection, ask=ask_merge)
def merge(request: HttpRequest, selection: Selection) -> Done:
    key, into = subject_of(request, selection).key, request.POST.get("to", "")
    return edited(request, selection, lambda overlay: editing.merge(overlay, key, into))


def ask_move(request: HttpRequest, selection: Selection, problem: str) -> HttpResponse:
    return show(request, selection, questions.move(selection, *results_of(request, selection)), problem)


@partial(on_selection, ask=ask_move)
def move(request: HttpRequest, selection: Selection) -> Done:
    """To the folder whose key is `to`, or else to a new one called `name`."""
    which, positions = results_of(request, selection)
    what = saving.describe(selection.result_set, positions, selection.title)

    def make(overlay: Overlay) -> Edit:
        if "to" in request.POST:
            return editing.move(overlay, positions, what, request.POST["to"])
        return editing.move_to_new(overlay, positions, what, request.POST.get("name", ""))

    return edited(request, selection, make, "" if which == "all" else f"hit-{which}")


@on_selection
def restore(request: HttpRequest, selection: Selection) -> Done:
    made = Edit(OwnFolders(), "Went back to Sheaf’s folders")
    changing.replace_all(request, selection.clustering, made)
    return Done(url=selection.link(folder="", folders=""))


@on_selection
def copy(request: HttpRequest, selection: Selection) -> Done:
    if not selection.whose.link_key:
        raise StalePage("These folders are no longer shared.")
    changing.replace_all(
        request, selection.clustering, Edit(selection.whose.own, "Copied the shared folders")
    )
    return Done(url=selection.link(folders=""))


@on_selection
def share(request: HttpRequest, selection: Selection) -> Done:
    changing.share(request, selection.clustering, shared="shared" in request.POST)
    return Done(anchor="share-folders")


def subject_of(request: HttpRequest, selection: Selection) -> Folder:
    """The folder that the URL names. If it has been merged away, its heir is not what was meant."""
    folder = selection.tree.by_key.get(request.GET.get("subject", ""))
    if folder is None or folder in (selection.tree.all, selection.tree.other):
        raise StalePage(editing.GONE)
    return folder


def results_of(request: HttpRequest, selection: Selection) -> tuple[str, list[int]]:
    which = request.GET.get("result", "all")
    positions = named_results(request, selection, which, selection.results_digest)
    if not positions:
        raise StalePage("There are no results here to move.")
    return which, positions


def edited(
    request: HttpRequest, selection: Selection, make: Callable[[Overlay], Edit], anchor: str = ""
) -> Done:
    change = changing.edit(request, selection.clustering, selection.whose, make)
    if change and selection.whose.link_key:  # on to their own copy
        return Done(url=selection.link(folders=""))
    return Done(change or None, anchor)


def show(
    request: HttpRequest, selection: Selection, question: questions.Question, problem: str
) -> HttpResponse:
    context = {"question": question, "problem": problem, "name": request.POST.get("name", question.name)}
    if wants_fragment(request):
        return render(request, "search/_question.html", context)
    page = {**search_box.from_address(request), **context, "result_set": selection.result_set}
    return render(request, "search/question.html", page, status=400 if problem else 200)
