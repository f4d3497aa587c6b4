"""A search, and the page that waits for its sources."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING

from clustering import ClusteringError
from searchui.limits import rate_limited
from searchui.search.models import Clustering, Search
from searchui.search.page import hits, json_reply, search_box
from searchui.search.sets import depth, links, progress, showing, storage_limit, visitors
from searchui.search.sets.clusterings import clustering_of
from searchui.search.sets.copies.merged import Merged
from searchui.search.sets.making import FromSources, Occasion, new_set
from searchui.search.views import export
from searchui.search.views.access import not_stored, wants_fragment
from searchui.search.views.forms import SearchForm
from searchui.search.views.refusal import refuse
from searchui.search.views.results import open_folders
from searchui.sources.asking import ask_all
from searchui.sources.merging import merge


@rate_limited("search")
@require_safe
@not_stored
def search(request: HttpRequest) -> HttpResponse:
    """The way of a query: ask, merge, make the set, cluster and store, show."""
    as_page = request.GET.get("format", "") in {"", "html"}
    form = SearchForm(request.GET, request.user, visitors.last_tab(request) if as_page else "", as_page)
    if not form.is_valid():
        return refuse(request, form.problem)
    storage_limit.check_searching(request)
    asked, version = form.cleaned_data, form.preset_version()
    query, sources, limit = asked["q"], asked["sources"], asked["limit"]
    occasion = Occasion(visitors.asker(request, query), form.earlier())
    if asked["live"] and as_page and any(source.remote for source in sources):
        # `waiting` takes it from here.
        under_way = progress.start(query, sources, limit, version, occasion, asked["anew"])
        names = [source.name for source in sources]
        return go_to(request, links.waiting_url(under_way, names, asked["algorithm"]), asked["tab"])

    replies = ask_all(sources, query, form.most_hits, anew=asked["anew"])
    merged = Merged.of(merge(reply.ranking for reply in replies))
    result_set = new_set(merged, query, version, FromSources.of(replies, limit, occasion))
    try:
        if not as_page:
            return as_file(request, clustering_of(result_set, asked["algorithm"]), asked["format"])
        clustering = depth.first_folders(request, result_set, asked["algorithm"])
    except ClusteringError as error:
        return refuse(request, str(error))
    showing.keep_ready(clustering)
    return go_to(request, links.results_url(clustering), asked["tab"])


def go_to(request: HttpRequest, url: str, tab: str) -> HttpResponse:
    response = visitors.remember_owner(request, redirect(url))  # a job may have been started in their name
    if tab:
        visitors.remember_tab(request, response, tab)
    return response


def as_file(request: HttpRequest, clustering: Clustering, ending: str) -> HttpResponse:
    result_set = clustering.result_set
    if ending == "json":
        return JsonResponse(json_reply.as_json(request, clustering), status=502 if result_set.failed else 200)
    if result_set.failed:  # an empty file would pass for a search without results
        return refuse(request, result_set.failure, status=502)
    return export.download(request, clustering, ending)


@require_safe
@not_stored
def waiting(request: HttpRequest, set_id: str) -> HttpResponse:
    """The page of a search under way, and the fragment that it polls."""
    under_way = Search.objects.exclude(Search.expired()).filter(pk=set_id).first()
    state = progress.Progress(under_way) if under_way and under_way.sources_visible_to(request.user) else None
    context = {"progress": state, "rows": hits.first_rows(state) if state else []}
    if wants_fragment(request):
        status = HTMX_STOP_POLLING if state is None or state.done else 200
        return render(request, "search/_progress.html", context, status=status)
    if state and not state.done:
        return render(request, "search/waiting.html", {**search_box.from_address(request), **context})
    if state:
        state.finish()
    return open_folders(request, set_id=set_id)
