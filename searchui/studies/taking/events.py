"""Stores what static/sheaf/study-events.js sends. It sends each event until it hears that it is stored."""

from typing import Any

from django import forms
from django.db import transaction

from searchui.studies.models import Event, Participant, Trial
from searchui.studies.taking import steps

MAX_BATCH = 200
MAX_EVENTS = 50_000  # of one participant
MAX_NUMBER = 2**31 - 1
MARKING = (Event.Kind.MARK, Event.Kind.UNMARK)


class TooManyEventsError(Exception):
    pass


class EventForm(forms.Form):
    trial = forms.IntegerField()  # its number in the participant's plan
    client = forms.SlugField(max_length=32)
    sequence = forms.IntegerField(min_value=0, max_value=MAX_NUMBER)
    kind = forms.ChoiceField(choices=Event.Kind.choices)
    client_time = forms.DateTimeField()
    folder = forms.RegexField(r"^[a-z0-9 -]*$", max_length=200, required=False)
    result = forms.IntegerField(min_value=0, max_value=MAX_NUMBER, required=False)
    shown_rank = forms.IntegerField(min_value=1, max_value=MAX_NUMBER, required=False)
    page = forms.IntegerField(min_value=1, max_value=MAX_NUMBER, required=False)


def store(participant: Participant, batch: list[dict[str, Any]]) -> int:
    """Returns how many events were refused. One bad event must not hold up the rest of a queue."""
    if not batch:  # a page that only asks for news is no sign of life
        return 0
    begun = participant.trials.filter(started__isnull=False).select_related("stimulus__task")
    trials = {trial.number: trial for trial in begun}
    events = [event for sent in batch if (event := read(sent, trials))]
    with transaction.atomic():
        if not steps.lock(participant):
            return len(batch)
        if participant.events.count() >= MAX_EVENTS:
            raise TooManyEventsError(f"A participant can have {MAX_EVENTS:,} events.")
        Event.objects.bulk_create(events, ignore_conflicts=True)
        for trial in {event.trial for event in events if event.kind in MARKING}:
            Trial.objects.filter(pk=trial.pk, finished=None).update(marks=standing_marks(trial))
    return len(batch) - len(events)


def read(sent: dict[str, Any], trials: dict[int, Trial]) -> Event | None:
    form = EventForm({name: str(value) for name, value in sent.items() if value is not None})
    if not form.is_valid() or not (trial := trials.get(form.cleaned_data["trial"])):
        return None
    event = Event(participant_id=trial.participant_id, **form.cleaned_data | {"trial": trial})
    if event.kind == Event.Kind.END and trial.finished:  # from a second tab
        return None
    if not 1970 <= event.client_time.year < 3000:
        return None
    if event.result is None:
        return None if event.kind in (*MARKING, Event.Kind.OPEN) else event
    return event if event.result < len(trial.stimulus.task.result_set.hits) else None


def standing_marks(trial: Trial) -> list[int]:
    """Replayed in the order of doing, since events can arrive in any other."""
    done = trial.events.filter(kind__in=MARKING).order_by("client_time", "sequence")
    last = dict(done.values_list("result", "kind"))
    return sorted(result for result, kind in last.items() if kind == Event.Kind.MARK and result is not None)
