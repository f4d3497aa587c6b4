from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from clustering import ClusteringError
from searchui.search import links, page
from searchui.search.access import wants_fragment, with_result_set
from searchui.search.folders import Tree
from searchui.search.forms import AlgorithmForm, SearchForm
from searchui.search.models import ResultSet
from searchui.search.service import clustering_of, run_search
from searchui.sources import local
from searchui.sources.backend import SourceError
from searchui.sources.models import Source

not_stored = cache_control(private=True, no_store=True)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "search/home.html", page.search_box(request, "", request.GET.getlist("source")))


@require_safe
@not_stored
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET, request.user)
    if not form.is_valid():
        return refuse(request, form.problem)
    asked = form.cleaned_data
    try:
        clustering = clustering_of(run_search(asked["q"], asked["source"]), asked["algorithm"])
    except ClusteringError as error:
        return refuse(request, str(error))
    if asked["format"] == "json":
        status = 502 if clustering.result_set.failed else 200
        return JsonResponse(page.as_json(request, clustering), status=status)
    return redirect(links.results_url(clustering))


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
    clustering = get_object_or_404(result_set.clusterings, pk=clustering_id)
    tree = Tree(clustering.found, len(result_set.hits), request.GET.get("folder", ""))
    if not tree.trail:
        raise Http404
    context = page.search_box(request, result_set.query, result_set.source_names)
    context |= page.explorer(clustering, tree, request.GET.get("page"))
    template = "search/_fragment.html" if wants_fragment(request) else "search/results.html"
    return render(request, template, context)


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
    context = page.search_box(request, "", [source_name]) | {"source": source, "record": record}
    return render(request, "search/entry.html", context)


def refuse(request: HttpRequest, problem: str, status: int = 400) -> HttpResponse:
    if request.GET.get("format") == "json":
        return JsonResponse({"error": problem}, status=status)
    context = page.search_box(request, request.GET.get("q", ""), request.GET.getlist("source"))
    return render(request, "search/home.html", context | {"problem": problem}, status=status)
