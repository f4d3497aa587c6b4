"""The results page, and the links that make new folders for it."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect

from clustering import ClusteringError
from searchui.limits import rate_limited
from searchui.search.explore import regrouping
from searchui.search.explore.selection import Selection
from searchui.search.models import ResultSet
from searchui.search.page import explorer, query_notes, search_box, update_line
from searchui.search.page.depth_notice import notice_of
from searchui.search.sets import depth, handover, links, storage_limit, uploads, visitors
from searchui.search.sets.marks import marks_of
from searchui.search.sets.own_folders import whose
from searchui.search.views.access import clustering_in, not_stored, wants_fragment, with_result_set
from searchui.search.views.forms import AlgorithmForm, RegroupForm
from searchui.search.views.refusal import refuse

COSTLY_PARAMETERS = {"regroup", "related", "like"}


@rate_limited("regroup")
@require_safe
@not_stored
def recluster(request: HttpRequest, set_id: str) -> HttpResponse:
    return open_folders(request, set_id=set_id)


@with_result_set
def open_folders(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    form = AlgorithmForm(request.GET)
    if not form.is_valid():
        return refuse(request, form.problem)
    try:
        return redirect(
            links.results_url(depth.first_folders(request, result_set, form.cleaned_data["algorithm"]))
        )
    except ClusteringError as error:
        return refuse(request, str(error))


def is_costly(request: HttpRequest) -> bool:
    """A folder click is not."""
    return bool(COSTLY_PARAMETERS & {*request.GET}) or request.GET.get("view") == "graph"


@rate_limited("regroup", when=is_costly)
@require_safe
@not_stored
@vary_on_headers("HX-Request", "HX-History-Restore-Request")
@with_result_set
def results(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    clustering = clustering_in(result_set, clustering_id)
    news = "" if wants_fragment(request) else handover.bring_along(request, clustering)
    try:
        selection = Selection(clustering, request.GET, marks_of(request, result_set))
    except BadRequest as error:
        return refuse(request, str(error), back=links.results_url(clustering))
    if selection.whose.withdrawn and (moved := whose.moved_to(request, result_set, request.GET["folders"])):
        url = links.results_url(moved, folders=request.GET["folders"])
        return HttpResponseClientRedirect(url) if wants_fragment(request) else redirect(url)
    if "regroup" in request.GET:
        return regroup(request, selection)
    context = explorer.context_of(selection, related="related" in request.GET)
    if wants_fragment(request):
        return render(request, "search/_fragment.html", context)
    box = search_box.for_query(request, result_set.query, result_set.source_names, result_set.limit)
    page = {
        **uploads.LIMITS,
        "handover": news,
        "update": update_line.line_of(selection),
        "query_notes": query_notes.notes_of(result_set),
        "owned": visitors.owns(request, result_set.owner),
        "notice": notice_of(request, clustering),
        "depth_url": selection.action_url("depth"),
        "retry_url": links.retry_url(result_set),
    }
    return render(request, "search/results.html", {**context, **box, **page})


def regroup(request: HttpRequest, selection: Selection) -> HttpResponse:
    """Make the folders that the link asks for, and go to them."""
    form = RegroupForm(request.GET)
    if not form.is_valid():
        return refuse(request, form.problem, back=selection.link())
    storage_limit.check_searching(request)
    asked = form.cleaned_data
    kept = selection.parameters(folder="", by="")
    try:
        if asked["regroup"] == "within":
            recipe = regrouping.within(selection)
            # The filters are used up.
            kept = [(name, value) for name, value in kept if name in {"view", "shape", "folders"}]
        elif asked["regroup"] == "remix":
            recipe = regrouping.remix(selection)
        else:
            recipe = regrouping.adjusted(selection.clustering, asked["algorithm"], asked["step"], asked)
        recipe = depth.within_reach(request, selection.result_set, recipe)
        return redirect(
            links.results_url(regrouping.folders_by(request, selection.result_set, recipe), **dict(kept))
        )
    except ClusteringError as error:
        return refuse(request, str(error), back=selection.link())
