"""Fetches a model in the background, so that no request waits for it. All workers see the one job."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from clustering import MODELS, Model, ModelError
from clustering.meaning import hub, models
from searchui.documents import jobs
from searchui.documents.models import Job

TASK = "fetch-model"

State = Literal["ready", "fetching", "available", "unavailable"]

logger = logging.getLogger(__name__)


def state_of(model: Model) -> State:
    if model.is_ready:
        return "ready"
    jobs.fail_dead_jobs()
    job = jobs_for(model).first()
    if job and job.running:
        return "fetching"
    lately = timezone.now() - timedelta(seconds=models.RETRY_SECONDS)
    has_failed = job and job.status == Job.Status.FAILED and job.heartbeat > lately
    return "unavailable" if has_failed or is_out_of_reach(model) else "available"


def jobs_for(model: Model) -> QuerySet[Job]:
    return Job.objects.filter(task=TASK, title=model.name)


def is_out_of_reach(model: Model) -> bool:
    from huggingface_hub import is_offline_mode  # slow to import, and needed only while a model is missing

    return is_offline_mode() and not (
        models.own_copy(model) or hub.cached(model.repository, model.revision, model.files)
    )


def start(names: Iterable[str]) -> None:
    """Fetch these models, unless that is under way or has just failed."""
    for model in (MODELS[name] for name in names):
        if state_of(model) == "available":
            start_job(model)


@transaction.atomic
def start_job(model: Model) -> None:
    jobs.hold(TASK)
    if not jobs_for(model).filter(status=Job.Status.RUNNING).exists():  # or another worker was quicker
        jobs_for(model).delete()
        job = Job.objects.create(task=TASK, title=model.name)
        transaction.on_commit(lambda: jobs.start(job))


def work(job: Job) -> str:
    model = MODELS[job.title]
    try:
        models.fetch(model)
    except ModelError as error:
        logger.warning("%s Sheaf goes on without %s.", error, model.purpose)
        raise jobs.JobError(error) from error
    return ""


def describe(name: str) -> str:
    """Why a model is not in use, for a page."""
    model = MODELS[name]
    if state_of(model) == "fetching":
        return f"Sheaf is fetching the model for {model.purpose} ({model.megabytes} MB)."
    return f"Sheaf lacks the model for {model.purpose} ({model.megabytes} MB)."
