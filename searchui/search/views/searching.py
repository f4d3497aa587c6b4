"""A search, and the page that waits for its sources."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING

from clustering import ClusteringError
from searchui.search.models import ResultSet, Search
from searchui.search.page import hits, json_reply, search_box
from searchui.search.sets import links, progress, storage_limit, visitors
from searchui.search.sets.clusterings import clustering_of
from searchui.search.sets.searching import run_search
from searchui.search.views import export
from searchui.search.views.access import not_stored, wants_fragment
from searchui.search.views.forms import SearchForm
from searchui.search.views.refusal import refuse
from searchui.search.views.results import recluster


@require_safe
@not_stored
def search(request: HttpRequest) -> HttpResponse:
    as_json = request.GET.get("format") == "json"
    as_page = request.GET.get("format", "") in {"", "html"}
    form = SearchForm(request.GET, request.user, visitors.last_tab(request) if as_page else "")
    if not form.is_valid():
        return refuse(request, form.problem)
    storage_limit.check_searching(request)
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
            return JsonResponse(json_reply.as_json(request, clustering), status=status)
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
    context = {"progress": state, "rows": hits.first_rows(state) if state else []}
    if wants_fragment(request):
        status = HTMX_STOP_POLLING if state is None or state.done else 200
        return render(request, "search/_progress.html", context, status=status)
    if state and not state.done:
        return render(request, "search/waiting.html", search_box.from_address(request) | context)
    if state:
        state.finish()
    return recluster(request, set_id=set_id)
