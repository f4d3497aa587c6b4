from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HTMX_STOP_POLLING

from clustering import ClusteringError
from searchui.search import box, decoded, export, links, page, progress, regrouping, room, uploads, visitors
from searchui.search.access import not_stored, wants_fragment, with_result_set
from searchui.search.forms import AlgorithmForm, RegroupForm, SearchForm
from searchui.search.marks import marks_of
from searchui.search.models import ResultSet, Search
from searchui.search.selection import Selection
from searchui.search.service import clustering_by, clustering_of, run_search
from searchui.sources import local
from searchui.sources.backend import SourceError
from searchui.sources.models import Source


@require_safe
@not_stored
def home(request: HttpRequest) -> HttpResponse:
    context = box.from_address(request)
    response = render(request, "search/home.html", context | uploads.LIMITS)
    if context["tab"] and context["tab"].name == request.GET.get("tab"):
        visitors.remember_tab(request, response, context["tab"].name)
    return response


@require_safe
@not_stored
def search(request: HttpRequest) -> HttpResponse:
    as_json = request.GET.get("format") == "json"
    as_page = request.GET.get("format", "") in {"", "html"}
    form = SearchForm(request.GET, request.user, visitors.last_tab(request) if as_page else "")
    if not form.is_valid():
        return refuse(request, form.problem)
    room.check_searching(request)
    asked = form.cleaned_data
    query, sources, limit = asked["q"], asked["sources"], asked["limit"]
    version = form.preset().live
    if asked["live"] and as_page and any(source.remote for source in sources):
        names = [source.name for source in sources]
        url = links.waiting_url(progress.start(query, sources, limit, version), names, asked["algorithm"])
    else:
        try:
            clustering = clustering_of(run_search(query, sources, limit, version), asked["algorithm"])
        except ClusteringError as error:
            return refuse(request, str(error))
        if as_json:
            status = 502 if clustering.result_set.failed else 200
            return JsonResponse(page.as_json(request, clustering), status=status)
        if not as_page:
            if clustering.result_set.failed:  # an empty file would pass for a search without results
                return refuse(request, failure(clustering.result_set), status=502)
            return export.download(request, clustering, asked["format"])
        url = links.results_url(clustering)
    response = redirect(url)
    if asked["tab"]:
        visitors.remember_tab(request, response, asked["tab"])
    return response


def failure(result_set: ResultSet) -> str:
    return " ".join(
        f"{each['title']} could not be searched. {each['message']}" for each in result_set.troubles
    )


@require_safe
@not_stored
def waiting(request: HttpRequest, set_id: str) -> HttpResponse:
    """The page of a search under way, and the fragment that it polls."""
    under_way = Search.objects.exclude(Search.expired()).filter(pk=set_id).first()
    state = progress.Progress(under_way) if under_way and under_way.sources_visible_to(request.user) else None
    if wants_fragment(request):
        status = HTMX_STOP_POLLING if state is None or state.done else 200
        return render(request, "search/_progress.html", {"progress": state}, status=status)
    if state and not state.done:
        return render(request, "search/waiting.html", box.from_address(request) | {"progress": state})
    if state:
        state.finish()
    return recluster(request, set_id=set_id)


@require_safe
@not_stored
@with_result_set
def recluster(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    form = AlgorithmForm(request.GET)
    if not form.is_valid():
        return refuse(request, form.problem)
    try:
        return redirect(links.results_url(clustering_of(result_set, form.cleaned_data["algorithm"])))
    except ClusteringError as error:
        return refuse(request, str(error))


@require_safe
@not_stored
@vary_on_headers("HX-Request", "HX-History-Restore-Request")
@with_result_set
def results(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    clustering = get_object_or_404(result_set.clusterings.defer("folders"), pk=clustering_id)
    decoded.load(clustering, "folders")
    try:
        selection = Selection(clustering, request.GET, marks_of(request, result_set))
    except BadRequest as error:
        return refuse(request, str(error), back=links.results_url(clustering))
    if "regroup" in request.GET:
        return regroup(request, selection)
    context = page.explorer(selection, related="related" in request.GET)
    if wants_fragment(request):
        return render(request, "search/_fragment.html", context)
    context |= box.search_box(request, result_set.query, result_set.source_names, result_set.limit)
    context["owned"] = visitors.owns(request, result_set.owner)
    return render(request, "search/results.html", context)


def regroup(request: HttpRequest, selection: Selection) -> HttpResponse:
    """Make the folders that the link asks for, and go to them."""
    form = RegroupForm(request.GET)
    if not form.is_valid():
        return refuse(request, form.problem, back=selection.link())
    room.check_searching(request)
    asked = form.cleaned_data
    kept = selection.parameters(folder="", by="")
    try:
        if asked["regroup"] == "within":
            recipe = regrouping.within(selection)
            kept = [
                (name, value) for name, value in kept if name in {"view", "shape"}
            ]  # the filters are used up
        elif asked["regroup"] == "remix":
            recipe = regrouping.remix(selection)
        else:
            recipe = regrouping.adjusted(selection.clustering, asked["algorithm"], asked["step"], asked)
        return redirect(links.results_url(clustering_by(selection.result_set, recipe), **dict(kept)))
    except ClusteringError as error:
        return refuse(request, str(error), back=selection.link())


@require_safe
@not_stored
def entry(request: HttpRequest, source_name: str, key: str) -> HttpResponse:
    source = Source.visible_to(request.user).filter(name=source_name, kind=local.KIND).first()
    if source is None and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    try:
        record = source and local.LocalCollection(source).index.get(key)
    except SourceError as error:
        return refuse(request, f"{source} is not available. {error}", status=503)
    if record is None:
        raise Http404
    context = box.search_box(request, "", [source_name]) | {"source": source, "record": record}
    return render(request, "search/entry.html", context)


def refuse(request: HttpRequest, problem: str, status: int = 400, back: str = "") -> HttpResponse:
    if request.GET.get("format") == "json":
        return JsonResponse({"error": problem}, status=status)
    context = box.from_address(request) | uploads.LIMITS
    return render(request, "search/home.html", context | {"problem": problem, "back": back}, status=status)
