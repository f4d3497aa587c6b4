"""The step that a participant has reached, and the events that their browser reports."""

import json

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, RawPostDataException
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from searchui.studies.models import Participant, Study
from searchui.studies.taking import access, events, steps
from searchui.studies.taking.entry_views import unavailable
from searchui.studies.taking.forms import StepForm, form_for


@require_http_methods(["GET", "HEAD", "POST"])
@access.in_turn
@access.with_study
def step(request: HttpRequest, study: Study) -> HttpResponse:
    participant = access.participant_of(request, study)
    if participant is None:
        return redirect(study)
    if not (participant.completed or access.may_go_on(participant)):
        return unavailable(request, study)
    faulty = None
    if request.method == "POST" and not (faulty := submit(request, participant)):
        return access.go_on(request, study)
    frame = steps.frame(participant, steps.steps_of(participant))
    now, page = frame["step"], {**frame, "own": access.owner_of(request, study)}
    if now is None:
        return render(request, "studies/taking/done.html", page)
    if isinstance(now, steps.TrialStep) and now.kind == "task":
        return redirect("study-task", study.pk, now.trial.number)
    context = {**page, "form": faulty or form_for(now)}
    return render(request, f"studies/taking/{now.kind}.html", context, status=400 if faulty else 200)


@transaction.atomic
def submit(request: HttpRequest, participant: Participant) -> StepForm | None:
    """Returns the form if it has errors. A form of another step or participant changes nothing."""
    if request.POST.get("who") != participant.pseudonym or not steps.lock(participant):
        return None
    now = steps.current(steps.steps_of(participant))
    if now is None or now.key != request.POST.get("step"):
        return None
    form = form_for(now, request.POST)
    if not form.is_valid():
        return form
    steps.complete(participant, now, form.values())
    return None


@require_POST
@access.in_turn
@access.with_study
def record(request: HttpRequest, study: Study) -> HttpResponse:
    """The reply says what is stored now, so that no page goes on showing something else."""
    participant = access.participant_of(request, study)
    if not (
        participant and participant.pseudonym == request.GET.get("who") and access.may_go_on(participant)
    ):
        return JsonResponse({"error": "You are not taking part in this study now."}, status=410)
    try:
        batch = json.loads(request.body)
    except (ValueError, RecursionError, RawPostDataException):
        batch = None
    if not (isinstance(batch, list) and all(isinstance(event, dict) for event in batch)):
        return JsonResponse({"error": "Send a JSON list of events."}, status=400)
    if len(batch) > events.MAX_BATCH:
        return JsonResponse({"error": f"Send at most {events.MAX_BATCH} events at once."}, status=413)
    try:
        refused = events.store(participant, batch)
    except events.TooManyEventsError as error:
        return JsonResponse({"error": str(error)}, status=413)
    now = steps.current(steps.steps_of(participant))
    marks = now.trial.marks if isinstance(now, steps.TrialStep) else []
    return JsonResponse({"refused": refused, "step": now.key if now else "", "marks": marks})
