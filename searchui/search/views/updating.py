"""Update and Add files, and the page that waits for either."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from clustering import ClusteringError
from searchui.documents import jobs
from searchui.documents.models import Job
from searchui.documents.readers import ReadError
from searchui.limits import Refused, is_post, rate_limited
from searchui.search.models import Clustering, ResultSet, Saved, UploadedFile
from searchui.search.page import search_box
from searchui.search.sets import links, storage_limit
from searchui.search.sets.encoding_jobs import is_under_way
from searchui.search.sets.marks import marks_of
from searchui.search.sets.saving import QuotaError
from searchui.search.sets.updates import adding_files, asking_again, updating
from searchui.search.sets.updates.growing import UpdateError
from searchui.search.views.access import for_owner, not_stored, with_result_set
from searchui.search.views.uploading import takes_files


@rate_limited("update", when=is_post)
@require_http_methods(["GET", "HEAD", "POST"])
@not_stored
@with_result_set
def update(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    """A POST asks the sources again. A GET waits for the update that is under way, then goes to it."""
    opened = get_object_or_404(result_set.clusterings, pk=clustering_id)
    saved = marks_of(request, result_set).saved
    if request.method != "POST" or "cancel" in request.POST:
        return wait(request, opened, saved)
    if result_set.upload_id:
        raise Http404
    if saved and saved.latest:
        tell(request, "This search had been updated already. This is its latest state.")
    if saved and (saved.latest or updating.under_way(saved)):
        return go_on(request, opened)
    return attempt(
        request, opened, lambda: updating.update(request, opened, asking_again.updated(request, result_set))
    )


@takes_files
@with_result_set
@for_owner
def add_files(
    request: HttpRequest, result_set: ResultSet, clustering_id: str, files: list[UploadedFile]
) -> HttpResponse:
    opened = get_object_or_404(result_set.clusterings, pk=clustering_id)
    if (saved := marks_of(request, result_set).saved) and saved.latest:  # from a tab that was left open
        opened, saved = saved.latest.clustering, saved.latest

    def add() -> None:
        if saved and updating.under_way(saved):
            raise UpdateError("Other files are still being added. Add these once that is done.")
        later, addition = adding_files.with_files(opened.result_set, files)
        updating.update(request, opened, later, addition.files)
        for problem in addition.problems:
            tell(request, f"{problem} The list is without it.")

    return attempt(request, opened, add)


def attempt(request: HttpRequest, opened: Clustering, change: Callable[[], None]) -> HttpResponse:
    try:
        storage_limit.check_searching(request)
        change()
    except UpdateError as error:
        tell(request, str(error))
    except (ClusteringError, QuotaError, ReadError, Refused) as error:
        tell(request, f"Nothing was added. {error}".replace("`", ""))
    return go_on(request, opened)


def go_on(request: HttpRequest, opened: Clustering) -> HttpResponse:
    saved = marks_of(request, opened.result_set).saved
    if saved and updating.under_way(saved):
        return redirect(links.update_url(opened))
    return redirect(links.results_url(saved.latest.clustering if saved and saved.latest else opened))


def wait(request: HttpRequest, opened: Clustering, saved: Saved | None) -> HttpResponse:
    job = updating.last_job(saved) if saved else None
    if job and is_under_way(job) and request.method == "POST":
        jobs.cancel(job)
        tell(request, "Cancelled. Nothing was added.")
    elif job and is_under_way(job):
        context = {"job": job, "back": links.results_url(opened), "result_set": opened.result_set}
        return render(request, "search/updating.html", {**search_box.from_address(request), **context})
    elif job and job.status == Job.Status.FAILED:
        tell(request, f"The new results could not be filed. {job.message}")
    return go_on(request, opened)


def tell(request: HttpRequest, news: str) -> None:
    messages.info(request, news, extra_tags="update")
