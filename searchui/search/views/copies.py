"""The page of a set's copies, and the decisions that are made on it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from searchui.limits import rate_limited
from searchui.search.models import Clustering, ResultSet
from searchui.search.page.copies import CopyLists, field_of
from searchui.search.sets import links
from searchui.search.sets.copies import deciding
from searchui.search.sets.copies.forwards import counterpart_id
from searchui.search.sets.marks import marks_of
from searchui.search.views.access import not_stored, with_result_set

PAGE_SIZE = 10
OWN_PARAMETERS = ("list", "part", "work")  # the rest is the state of the results to go back to


@rate_limited("regroup")
@require_http_methods(["GET", "HEAD", "POST"])
@not_stored
@with_result_set
def copies(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    clustering = get_object_or_404(result_set.clusterings.defer("folders"), pk=clustering_id)
    if not result_set.copies:
        raise Http404
    lists = CopyLists(result_set, result_set.copies, marks_of(request, result_set))
    state = request.GET.copy()
    for name in OWN_PARAMETERS:
        state.pop(name, None)
    if request.method == "POST" and (done := decide(request, lists)):
        return go_on(request, done, clustering_id, state)
    problem = "Choose “Same work” or “Different” for at least one pair." if request.method == "POST" else ""
    context = {
        "result_set": result_set,
        "lists": lists,
        "back": links.url_in_state(clustering, state),
        "here": address(clustering, state),
        "problem": problem,
    }
    return render(request, "search/copies.html", context | shown(request, lists))


def shown(request: HttpRequest, lists: CopyLists) -> dict[str, object]:
    if "work" in request.GET:
        return {"work": lists.work(one_of(lists.merged, request.GET["work"]))}
    kinds: dict[str, tuple[Sequence[Any], Callable[[Any], object]]] = {
        "pairs": (lists.pairs, lists.pair),
        "merged": (lists.merged, lists.work),
        "decisions": (lists.decisions, lists.decision),
    }
    filled = [name for name, (entries, _) in kinds.items() if entries] or ["merged"]
    name = request.GET["list"] if request.GET.get("list") in filled else filled[0]
    entries, row_of = kinds[name]
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("part"))
    return {"list": name, "page": page, "rows": list(map(row_of, page))}


def decide(request: HttpRequest, lists: CopyLists) -> deciding.Done | None:
    result_set, form = lists.result_set, request.POST
    if "split" in form:
        return deciding.split(request, result_set, one_of(lists.merged, form["split"]), form.get("copy", ""))
    if "take-back" in form:
        return deciding.take_back(request, result_set, one_of(lists.decisions, form["take-back"]))
    answers = {pair: form.get(field_of(pair)) for pair in lists.pairs}
    same = {pair: answer == "same" for pair, answer in answers.items() if answer in ("same", "different")}
    return deciding.settle(request, result_set, same) if same else None


def one_of(numbers: Sequence[int], text: object) -> int:
    for number in numbers:
        if str(number) == text:
            return number
    raise BadRequest("No such result or decision.")


def go_on(request: HttpRequest, done: deciding.Done, clustering_id: str, state: QueryDict) -> HttpResponse:
    """Stay with a list while it has more to decide on, or else go back to the results."""
    revision, places = done.revised.result_set, done.revised.places
    clustering = revision.clusterings.defer("folders").get(pk=counterpart_id(clustering_id, revision.pk))
    ranks = {str(old + 1): str(new + 1) for old, new in places.items()}
    if "like" in state:
        state["like"] = ranks.get(str(state["like"]), "")
    messages.info(request, done.news, extra_tags="copies")
    more = {"pairs": revision.doubtful, "merged": revision.duplicates, "decisions": revision.decisions}
    if more.get(name := request.GET.get("list", "")):
        state.update({"list": name, "part": request.GET.get("part", "1")})
        return redirect(address(clustering, state))
    anchor = f"#hit-{places[int(request.POST['split'])]}" if "split" in request.POST else ""
    return redirect(links.url_in_state(clustering, state) + anchor)


def address(clustering: Clustering, state: QueryDict) -> str:
    return links.url_in_state(clustering, state).replace("?", "/copies?", 1)
