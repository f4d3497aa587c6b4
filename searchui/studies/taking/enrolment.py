"""Turns a consent into a participant with a plan."""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from searchui.studies.models import Consent, PanelId, Participant, Stimulus, Study, Trial
from searchui.studies.taking.panel_link import PanelLink
from searchui.studies.taking.plan import plan, slot_count


def with_panel_id(study: Study, panel_id: str) -> Participant | None:
    return study.participants.filter(panel_id__value=panel_id).first() if panel_id else None


def with_ticket(study: Study, ticket: str, preview: bool) -> Participant | None:
    """Each consent form has a secret ticket, so that sending it again finds whom it made."""
    return study.participants.filter(token=token_for(study, ticket, preview)).first() if ticket else None


def token_for(study: Study, ticket: str, preview: bool) -> str:
    return salted_hmac("participant", f"{study.pk} {preview} {ticket}", algorithm="sha256").hexdigest()[:22]


@transaction.atomic
def enrol(consent: Consent, ticket: str, link: PanelLink, preview: bool = False) -> Participant | None:
    """The same ticket gives the same participant. None if the study is not open, or the panel id is taken."""
    study = Study.objects.select_for_update(no_key=True).filter(pk=consent.study_id).first()
    if study is None:
        return None
    if known := with_ticket(study, ticket, preview):
        return known
    if not (study.is_open or preview) or with_panel_id(study, link.id):
        return None
    participant = study.participants.create(
        token=token_for(study, ticket, preview),
        consent=consent,
        slot=emptiest_slot(study, preview),
        preview=preview,
    )
    if link.id:
        PanelId.objects.create(study=study, participant=participant, value=link.id, details=link.details)
    Trial.objects.bulk_create(
        Trial(participant=participant, stimulus=stimulus, number=number)
        for number, stimulus in enumerate(stimuli_for(study, participant.slot), 1)
    )
    return participant


def emptiest_slot(study: Study, preview: bool) -> int:
    """Someone who fell silent before the end holds no slot, though they may still come back."""
    lately = timezone.now() - timedelta(minutes=study.abandon_minutes)
    holders = study.participants.filter(Q(completed__isnull=False) | Q(last_seen__gt=lately), preview=preview)
    taken = Counter(holders.values_list("slot", flat=True))
    return min(range(slot_count(study.conditions.count())), key=lambda slot: taken[slot])


def stimuli_for(study: Study, slot: int) -> list[Stimulus]:
    conditions = list(study.conditions.all())
    tasks = list(study.tasks.filter(practice=False))
    pairs = [(tasks[task], conditions[at]) for task, at in plan(slot, len(tasks), len(conditions))]
    if practice := study.tasks.filter(practice=True).first():
        # With folders if they will meet any, or they would learn the sidebar on the clock.
        met = [condition for _, condition in pairs]
        pairs.insert(0, (practice, next((each for each in met if each.has_folders), met[0])))
    stimuli = {(each.task_id, each.condition_id): each for each in Stimulus.objects.filter(task__study=study)}
    return [stimuli[task.pk, condition.pk] for task, condition in pairs]
