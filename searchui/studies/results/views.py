from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from searchui.config import locks
from searchui.config.locks import To
from searchui.studies.models import Study, plain_code
from searchui.studies.results import download, page, testset
from searchui.studies.results.data import Data
from searchui.studies.taking.enrolment import with_panel_id


@require_GET
def results(request: HttpRequest, study_id: str) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id)
    has_panel = study.panel_ids.filter(participant__preview=False).exists()
    return render(request, "studies/results/page.html", page.context(Data(study)) | {"has_panel": has_panel})


@require_GET
def data(request: HttpRequest, study_id: str) -> FileResponse:
    return attachment(study_id, download.write_zip, "data.zip")


@require_GET
def panel_ids(request: HttpRequest, study_id: str) -> FileResponse:
    return attachment(study_id, download.write_panel_ids, "panel-ids.csv")


def attachment(study_id: str, write: Callable[[Study, IO[bytes]], None], ending: str) -> FileResponse:
    study = get_object_or_404(Study, pk=study_id)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(study, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{slugify(study.title)[:60] or 'study'}-{ending}")


@require_POST
def check_code(request: HttpRequest, study_id: str) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id)
    code = plain_code(request.POST.get("code", ""))
    finished = study.participants.filter(preview=False, completed__isnull=False)
    if any(code in (each.code, each.receipt) for each in finished):
        messages.success(request, "That code belongs to somebody who completed this study.")
    elif code and code == plain_code(study.panel_code):
        messages.success(
            request,
            "That is the panel's code, which everybody gets at the end. The panel ids say who completed.",
        )
    else:
        messages.error(request, "Nobody who completed this study, and has not withdrawn, has that code.")
    return redirect("study-results", study.pk)


@require_POST
def withdraw(request: HttpRequest, study_id: str) -> HttpResponse:
    """For somebody who asks through their panel, having lost their personal code."""
    study = get_object_or_404(Study, pk=study_id)
    panel_id = request.POST.get("panel_id", "").strip()
    if panel_id.isprintable() and (participant := with_panel_id(study, panel_id)):
        with locks.scope():
            locks.hold_rows(study.participants.filter(pk=participant.pk), To.DELETE)
            participant.delete()
        messages.success(request, "Everything that the study stored about that participant is deleted.")
    else:
        messages.error(request, "Nothing was deleted: no participant has that panel id.")
    return redirect("study-results", study.pk)


@require_POST
def make_test_set(request: HttpRequest, study_id: str) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id, kind=Study.Kind.RATING)
    if made := testset.make(study):
        return redirect("evidence-set", made.pk)
    messages.error(
        request,
        f"No test set was made. It needs a search whose folders {testset.FEWEST_RATERS} people have rated "
        "under the same condition, with two results that most of them confirm.",
    )
    return redirect("study-results", study.pk)
