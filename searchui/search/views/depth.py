"""Going deep and back, and waiting for better folders."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from clustering import ClusteringError
from searchui.documents import jobs, model_downloads
from searchui.limits import Refused, rate_limited
from searchui.search.explore import regrouping
from searchui.search.explore.folders import Tree, counterparts
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering, ResultSet
from searchui.search.page import search_box
from searchui.search.page.depth_notice import notice_of
from searchui.search.sets import depth, encoding_jobs, links, storage_limit, vectors
from searchui.search.sets.clusterings import Recipe
from searchui.search.sets.marks import marks_of
from searchui.search.sets.own_folders.overlay import folders_as_shown
from searchui.search.sets.sharing import may_read
from searchui.search.views.access import clustering_in, not_stored, with_result_set
from searchui.search.views.refusal import refuse


@rate_limited("regroup")
@require_http_methods(["GET", "HEAD", "POST"])
@not_stored
@with_result_set
def change(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    """A POST says what is wanted. A GET waits for the better folders, then goes to them."""
    selection = Selection(
        clustering_in(result_set, clustering_id), request.GET, marks_of(request, result_set)
    )
    try:
        if request.method != "POST":
            return better_folders(request, selection)
        if "cancel" in request.POST:
            return cancel(request, selection)
        if "fetch" in request.POST:
            model_downloads.start(selection.clustering.missing_models)
            return wait(request, selection)
        return choose(request, selection, request.POST.get("depth", ""))
    except ClusteringError as error:
        return refuse(request, str(error), back=selection.link())
    except Refused as refusal:
        return refuse(request, str(refusal), refusal.status, back=selection.link())


def choose(request: HttpRequest, selection: Selection, wanted: str) -> HttpResponse:
    result_set, recipe = selection.result_set, Recipe.of(selection.clustering).at(wanted)
    if recipe.depth != wanted or not depth.may_choose(result_set, recipe.algorithm, wanted):
        raise BadRequest("These folders cannot have that depth.")
    if wanted == "deep" and not depth.prepare(request, result_set, recipe.language, asked=True):
        return wait(request, selection)
    storage_limit.check_searching(request)
    made = regrouping.folders_by(request, result_set, recipe)
    if wanted == "deep":
        model_downloads.start(made.missing_models)  # also for the sample, since it was asked for
    return go_to(made, selection)


def wait(request: HttpRequest, selection: Selection) -> HttpResponse:
    """With JavaScript, which adds `live`, the results page shows the progress itself."""
    return redirect(selection.link() if "live" in request.POST else selection.action_url("depth"))


def cancel(request: HttpRequest, selection: Selection) -> HttpResponse:
    job = encoding_jobs.latest(selection.result_set)
    if job and job.running and encoding_jobs.may_cancel(request, job, selection.result_set):
        jobs.cancel(job)
    return redirect(selection.link())


def better_folders(request: HttpRequest, selection: Selection) -> HttpResponse:
    result_set, clustering = selection.result_set, selection.clustering
    notice = notice_of(request, clustering, awaited=True)
    if notice and notice.is_waiting:
        urls = {"depth_url": selection.action_url("depth"), "back": selection.url}
        context = {"notice": notice, "result_set": result_set, **urls}
        return render(request, "search/deepening.html", {**search_box.from_address(request), **context})
    if not notice or notice.state != "ready":
        return redirect(selection.link())
    storage_limit.check_searching(request)
    recipe = Recipe.of(clustering)
    if vectors.exist(result_set) and depth.may_choose(result_set, recipe.algorithm, "deep"):
        recipe = recipe.at("deep")
    return go_to(
        regrouping.folders_by(request, result_set, depth.within_reach(request, result_set, recipe)), selection
    )


def go_to(made: Clustering, selection: Selection) -> HttpResponse:
    """The filters stay, and each selected folder gives way to the new one that is most like it."""
    keys = counterparts(selection.folders, Tree(folders_as_shown(selection.whose.own, made), selection.scope))
    return redirect(selection.link(folder=keys).replace(selection.base_url, links.results_url(made), 1))


@require_safe
@not_stored
def progress(request: HttpRequest, set_id: str, clustering_id: str) -> HttpResponse:
    """The notice alone. A page asks for it every second, so it leaves the hits unread."""
    result_set = ResultSet.find(set_id)
    if result_set is None or not may_read(request, result_set):
        raise Http404
    notice = notice_of(request, clustering_in(result_set, clustering_id), awaited=True)
    return render(request, "search/_depth_notice.html", {"notice": notice})
