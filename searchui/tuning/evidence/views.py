"""The pages of test sets and of the runs on them."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from searchui.config import locks
from searchui.config.locks import To
from searchui.documents import jobs
from searchui.search import presets
from searchui.search.models import PresetVersion, Saved
from searchui.search.presets.merging import title_of
from searchui.search.sets import owned, sharing, showing, visitors
from searchui.search.views import access
from searchui.tuning import plots
from searchui.tuning.editor import preview_sets
from searchui.tuning.editor.preset_views import opening_url
from searchui.tuning.evidence import runs, testsets
from searchui.tuning.evidence.forms import CompareForm, CorrectionForm, SweepForm, TuneForm, UploadForm
from searchui.tuning.models import Run, TestSet

RUNS_SHOWN = 10
SETS = TestSet.objects.defer("content")


def index(request: HttpRequest) -> HttpResponse:
    sample = testsets.sample()
    if "a" in request.GET:  # from a draft: score it on the admins' newest set
        newest = SETS.filter(is_sample=False).first() or sample
        return redirect(f"{reverse('evidence-compare', args=[newest.pk])}?{request.GET.urlencode()}")
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        name = form.cleaned_data["file"].name
        return redirect("evidence-set", TestSet.make(name, form.queries, " ".join(form.report)).pk)
    jobs.fail_dead_jobs()
    context = {
        "sets": SETS.all(),
        "form": form,
        "searches": [row.saved for row in owned.searches(request) if row.url],
        "runs": Run.objects.select_related("test_set").defer("result", "test_set__content")[:RUNS_SHOWN],
    }
    return render(request, "tuning/evidence/index.html", context, status=400 if form.errors else 200)


def correct(request: HttpRequest, saved_id: str) -> HttpResponse:
    saved = get_object_or_404(Saved, pk=saved_id, owner=visitors.owner(request))
    if not sharing.may_read(request, saved.result_set):
        raise Http404
    showing.fit_to(request, saved.result_set)
    form = CorrectionForm(saved, request.POST or None)
    if form.is_valid():
        if test_set := form.cleaned_data["into"]:
            testsets.add_query(test_set, form.query)
        else:
            name = form.cleaned_data["name"] or saved.name or "Corrected searches"
            test_set = TestSet.make(name, [form.query], testsets.CORRECTED_NOTE)
        return redirect("evidence-set", test_set.pk)
    context = {"saved": saved, "form": form, "limit": testsets.MAX_CORRECTED}
    return render(request, "tuning/evidence/correct.html", context, status=400 if form.errors else 200)


@require_GET
def show_set(request: HttpRequest, set_id: int) -> HttpResponse:
    return set_page(request, get_object_or_404(TestSet, pk=set_id))


def set_page(request: HttpRequest, test_set: TestSet, **refused: Any) -> HttpResponse:
    jobs.fail_dead_jobs()
    live = presets.default_preset().live
    context = {
        "set": test_set,
        "compare": CompareForm(initial={"a": live}),
        "sweep": SweepForm(initial={"version": live, "option": "snippet_assignment_threshold"}),
        "tune": TuneForm(test_set, initial={"version": live}),
        "runs": test_set.runs.defer("result")[:RUNS_SHOWN],
    }
    return render(request, "tuning/evidence/set.html", context | refused, status=400 if refused else 200)


@require_POST
def delete_set(request: HttpRequest, set_id: int) -> HttpResponse:
    test_set = get_object_or_404(SETS, pk=set_id, is_sample=False)
    with locks.scope():
        locks.hold_rows(TestSet.objects.filter(pk=set_id), To.DELETE)
        test_set.delete()
    messages.success(request, f"Deleted {test_set.name}.")
    return redirect("evidence")


def started(request: HttpRequest, test_set: TestSet, title: str, kind: str, **arguments: Any) -> HttpResponse:
    try:
        return redirect("evidence-run", runs.start(test_set, title, kind, **arguments).pk)
    except runs.BusyError as error:
        messages.error(request, str(error))
        return redirect("evidence")


@require_GET
def compare(request: HttpRequest, set_id: int) -> HttpResponse:
    test_set, form = get_object_or_404(SETS, pk=set_id), CompareForm(request.GET)
    if not form.is_valid():
        return set_page(request, test_set, compare=form)
    versions = [form.cleaned_data["a"], *form.cleaned_data["b"]]
    title = f"Scores of {' and '.join(map(str, versions))}"
    return started(request, test_set, title, "compare", versions=[version.pk for version in versions])


@require_GET
def sweep(request: HttpRequest, set_id: int) -> HttpResponse:
    test_set, form = get_object_or_404(SETS, pk=set_id), SweepForm(request.GET)
    if not form.is_valid():
        return set_page(request, test_set, sweep=form)
    version, option = form.cleaned_data["version"], form.cleaned_data["option"]
    title = f"{title_of(option)} in {version}"
    return started(request, test_set, title, "sweep", version=version.pk, option=option)


@require_POST
def tune(request: HttpRequest, set_id: int) -> HttpResponse:
    test_set = get_object_or_404(SETS, pk=set_id)
    form = TuneForm(test_set, request.POST)
    if not form.is_valid():
        return set_page(request, test_set, tune=form)
    version = form.cleaned_data["version"]
    arguments = {"author": request.user.get_username(), "trials": form.cleaned_data["trials"], "seed": 0}
    return started(request, test_set, f"Auto-tuning {version}", "tune", version=version.pk, **arguments)


def show_run(request: HttpRequest, run_id: int) -> HttpResponse:
    jobs.fail_dead_jobs()
    if access.wants_fragment(request):
        # A run that has ended, or was deleted with its test set, needs the whole page.
        if under_way := Run.objects.filter(pk=run_id, status=Run.Status.RUNNING).first():
            return render(request, "tuning/evidence/_progress.html", {"run": under_way})
        return HttpResponseClientRefresh()
    run = get_object_or_404(Run.objects.select_related("test_set").defer("test_set__content"), pk=run_id)
    if request.method == "POST":
        jobs.cancel(run)
        return redirect("evidence-run", run.pk)
    context: dict[str, Any] = {"run": run, "result": run.result, "set": run.test_set}
    context["editors"] = editor_links(request, run)
    if run.status == Run.Status.DONE:
        kind = run.arguments["kind"]
        context |= DETAILS[kind](run) | {"details": f"tuning/evidence/_{kind}.html"}
    return render(request, "tuning/evidence/run.html", context)


def editor_links(request: HttpRequest, run: Run) -> list[tuple[PresetVersion, str]]:
    """The way back to each version that the run measures. A baseline counts only where it is alone."""
    ids = run.arguments.get("versions") or [run.arguments["version"]]
    results = request.session.get(preview_sets.SCORED_FROM, preview_sets.FIRST)
    versions = PresetVersion.objects.filter(pk__in=ids[1:] or ids).select_related("preset__published")
    return [(version, opening_url(version, results=results)) for version in versions]


def compare_details(run: Run) -> dict[str, Any]:
    first, *others = run.arguments["versions"]
    return {
        "asked": "&".join([f"a={first}", *(f"b={pk}" for pk in others)]),
        "other_sets": SETS.exclude(pk=run.test_set_id),
    }


def sweep_details(run: Run) -> dict[str, Any]:
    own = run.result["own"]
    plot = plots.line(
        run.result["points"],
        title="Quality",
        x_title=title_of(run.result["option"]),
        marked=own,
        marked_label=f"This version: {own[0]:g}",
    )
    return {"plot": plot}


def tune_details(run: Run) -> dict[str, Any]:
    draft = run.result["draft"]
    return {
        "draft": draft and PresetVersion.objects.filter(pk=draft["id"]).first(),
        "changes": [(title_of(name), change) for name, change in run.result["changes"].items()],
    }


DETAILS = {"compare": compare_details, "sweep": sweep_details, "tune": tune_details}
