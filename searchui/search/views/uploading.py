"""Uploading files, and what their owner can do with them."""

from collections.abc import Callable
from functools import partial, wraps
from typing import cast

from django.core.exceptions import BadRequest, TooManyFilesSent
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from searchui.config.locks import To
from searchui.documents.readers import ReadError
from searchui.documents.readers.uploads import MAX_BYTES
from searchui.limits import clustering_slot, is_post, rate_limited
from searchui.limits.bodies import FORM_BYTES, checks_own_length, length_of
from searchui.search.models import ResultSet, Upload, UploadedFile
from searchui.search.page import share_form
from searchui.search.sets import links, locking, owned, sharing, uploads, visitors
from searchui.search.sets.file_reading import ENCODINGS, PARTS, overruled_by
from searchui.search.sets.marks import marks_of
from searchui.search.sets.saving import QuotaError
from searchui.search.views.access import View, for_owner, not_stored, with_result_set
from searchui.search.views.refusal import refuse
from searchui.search.views.saved import listing


def takes_files(view: View) -> View:
    """Call the view with the `files` of a POST, if they are within the limits."""

    @checks_own_length  # to refuse on a page that has the form
    @rate_limited("upload", when=is_post)
    @csrf_exempt  # only put off: the check reads the whole body, and one too large should be refused unread
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if request.method != "POST":
            return redirect("home")
        if length_of(request) > MAX_BYTES + FORM_BYTES:
            return refuse(request, uploads.TOO_LARGE, status=413)
        try:
            return receive(request, partial(view, **kwargs))
        except TooManyFilesSent:
            return refuse(request, uploads.TOO_MANY)

    return checked


@csrf_protect
def receive(request: HttpRequest, view: View) -> HttpResponse:
    if not (sent := request.FILES.getlist("file")):
        return refuse(request, "Choose a file to upload.")
    if len(sent) > uploads.MAX_FILES:
        return refuse(request, uploads.TOO_MANY)
    with clustering_slot(0, sum(file.size or 0 for file in sent)):  # the files wait on disk until then
        files = [
            UploadedFile(name=file.name or "", size=file.size or 0, content=file.read()) for file in sent
        ]
        return view(request, files=files)


@takes_files
def upload(request: HttpRequest, files: list[UploadedFile]) -> HttpResponse:
    response = show(request, lambda: uploads.first_reading(files, visitors.owner(request)))
    return visitors.remember_owner(request, response)


@require_safe
@not_stored
@with_result_set
@for_owner
def opened(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    if result_set.growth and (saved := marks_of(request, result_set).saved):  # the folders that were filed
        return redirect(links.saved_url(saved))
    if result_set.hits:
        return redirect(links.recluster_url(result_set))
    return chooser(request, result_set)


def chooser(request: HttpRequest, result_set: ResultSet, problem: str = "") -> HttpResponse:
    files = result_set.reading["files"]
    heading = "Choose the columns" if any(file["columns"] for file in files) else "Choose the encoding"
    context = {"result_set": result_set, "files": files, "heading": heading, "problem": problem}
    return render(request, "search/columns.html", context, status=400 if problem else 200)


@require_POST
@rate_limited("upload")
@with_result_set
@for_owner
def columns(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    numbers = {str(number): number for number in range(len(result_set.reading["files"]))}
    number, encoding = numbers.get(request.POST.get("file", "0")), request.POST.get("encoding", "")
    if number is None or (encoding and encoding not in ENCODINGS):
        raise BadRequest("No such file or encoding.")
    places = {part: request.POST.get(part, "") for part in PARTS}
    with clustering_slot(0, cast(Upload, result_set.upload).size):
        overruled = overruled_by(result_set.reading["files"][number], places, encoding)
        return show(request, lambda: uploads.read_again(result_set, number, overruled), back=result_set)


def show(request: HttpRequest, read: Callable[[], ResultSet], back: ResultSet | None = None) -> HttpResponse:
    way_back = reverse("upload-open", args=[back.pk]) if back else ""
    try:
        return redirect("upload-open", read().pk)
    except QuotaError as error:
        return listing(request, str(error), back=way_back)
    except ReadError as error:
        problem = str(error).replace("`", "")
        if back and not back.hits:
            return chooser(request, back, problem)
        return refuse(request, problem, back=way_back)


@require_POST
@with_result_set
@for_owner
def share(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    more = share_form.chosen(result_set, set(request.POST.getlist("show")))
    with transaction.atomic():  # or a reading that is being stored could miss it
        locking.upload(result_set.upload_id, To.CHANGE)
        shared = bool(request.POST.get("shared"))
        sharing.share(cast(int, result_set.upload_id), shared=shared, more=more, seen=result_set.reading)
    clustering = get_object_or_404(result_set.clusterings, pk=request.POST.get("clustering"))
    return redirect(links.url_in_state(clustering, QueryDict(request.POST.get("state", ""))))


@require_http_methods(["GET", "HEAD", "POST"])
@not_stored
@with_result_set
@for_owner
def delete(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    """Say what would go, and delete only once just that is confirmed."""
    upload_id, confirmed = cast(int, result_set.upload_id), request.POST.get("confirmed")
    with transaction.atomic():
        locking.upload(upload_id, To.DELETE if confirmed else To.KEEP)
        loss = owned.loss_with(upload_id, result_set.owner)
        if confirmed == loss.key:
            Upload.objects.filter(pk=upload_id).only("pk").delete()
            return redirect("saved")
    context = {"result_set": result_set, "loss": loss, "changed": confirmed}
    return render(request, "search/delete_upload.html", context)
