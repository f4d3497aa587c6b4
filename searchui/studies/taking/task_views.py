"""A search task, on the results page. Only the task in hand opens, and only under its own condition."""

from dataclasses import replace
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from searchui.documents.record import Record
from searchui.search.explore import facets
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering
from searchui.search.page import explorer
from searchui.search.page.hits import Relevance
from searchui.search.page.sidebar import Sidebar
from searchui.search.sets import json_cache, showing
from searchui.search.views.access import View, wants_fragment
from searchui.studies.models import Study, Trial
from searchui.studies.taking import access, steps

LIST_PARAMETERS = ("page", "find", "by", *facets.BASIC)
FOLDER_PARAMETERS = (*LIST_PARAMETERS, "folder")


def with_task(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, study: Study, number: int, **kwargs: Any) -> HttpResponse:
        participant = access.participant_of(request, study)
        if participant and access.may_go_on(participant):
            frame = steps.frame(participant, steps.steps_of(participant))
            step = frame["step"]
            if isinstance(step, steps.TrialStep) and step.kind == "task" and step.trial.number == number:
                return view(request, step.trial, selection_in(request, study, step.trial), frame, **kwargs)
        return access.go_on(request, study)

    return require_safe(access.with_study(checked))


def selection_in(request: HttpRequest, study: Study, trial: Trial) -> Selection:
    clusterings = Clustering.objects.select_related("result_set").defer("folders")
    clustering = clusterings.get(pk=trial.stimulus.clustering_id)
    json_cache.load_folders(clustering)
    clustering.result_set.show(showing.ShownHits(clustering.result_set))
    allowed = QueryDict(mutable=True)
    for name in FOLDER_PARAMETERS if trial.stimulus.condition.has_folders else LIST_PARAMETERS:
        if name in request.GET:
            allowed.setlist(name, request.GET.getlist(name))
    if allowed.get("by") not in facets.BASIC:  # a file's column could give the answer away
        allowed.pop("by", None)
    path = reverse("study-task", args=[study.pk, trial.number])
    return Selection(clustering, allowed, base_url=f"{path}?view=list")


@with_task
def task(request: HttpRequest, trial: Trial, selection: Selection, frame: steps.Frame) -> HttpResponse:
    shown = explorer.context_of(selection, controls=False)
    list_only = not trial.stimulus.condition.has_folders
    if list_only:
        shown["sidebar"] = without_topics(shown["sidebar"])
    # A file has no query to head the breadcrumb.
    shown["crumbs"] = [(label or selection.tree.all.label, url) for label, url in shown["crumbs"]]
    for shown_rank, row in enumerate(shown["rows"], shown["page"].start_index()):
        path = reverse("study-result", args=[frame["study"].pk, trial.number, row.position])
        row.url = f"{path}?{selection.query_string}"
        row.relevance = Relevance(row.position in trial.marks, shown_rank)
    template = "_task_fragment.html" if wants_fragment(request) else "task.html"
    return render(request, f"studies/taking/{template}", {**frame, **shown, "list_only": list_only})


def without_topics(sidebar: Sidebar) -> Sidebar:
    """Find and the other tabs stay, so that two conditions differ by the folders alone."""
    topics, *others = sidebar.tabs
    last = sidebar.last if sidebar.facet else []  # "Other topics", which holds everything
    return replace(sidebar, tabs=[replace(topics, title="All"), *others], last=last)


@with_task
def result(
    request: HttpRequest, trial: Trial, selection: Selection, frame: steps.Frame, position: int
) -> HttpResponse:
    """The frozen text, since participants may have no access to its source."""
    if position not in selection.positions:
        raise Http404
    context = {
        **frame,
        "record": Record(**selection.result_set.hits[position]),
        "position": position,
        "shown_rank": selection.positions.index(position) + 1,
        "selection": selection,
    }
    return render(request, "studies/taking/result.html", context)
