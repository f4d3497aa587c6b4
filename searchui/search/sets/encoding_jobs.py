"""Encodes a large set in a process of its own, which gives way to the server's."""

import os

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from clustering import ClusteringError, encode
from searchui.config.prepared import prepared_values
from searchui.documents import jobs
from searchui.documents.models import Job
from searchui.documents.record import as_documents
from searchui.limits.rates import address_of
from searchui.limits.refusals import Busy, TooMany
from searchui.search.models import EncodingJob, ResultSet
from searchui.search.sets import locking, vectors, visitors
from searchui.search.sets.copies.carrying import Change
from searchui.search.sets.copies.decisions import Groups
from searchui.search.sets.copies.keys import groups_of

TASK = "encode-set"
MAX_RUNNING = 3
MAX_AN_ADDRESS = 2  # a visitor who drops their cookie must still leave room for others
NICENESS = 10
RETRY_SECONDS = 30

job_ids = prepared_values(lambda set_id: EncodingJob.objects.filter(result_set=set_id).values_list("pk"))


def latest(result_set: ResultSet) -> EncodingJob | None:
    """Every page asks, and few sets have one."""
    return latest_of(result_set.encoding_jobs.all()) if job_ids(result_set.pk) else None


def latest_of(among: QuerySet[EncodingJob]) -> EncodingJob | None:
    job = among.first()
    if job and job.running:
        jobs.fail_dead_jobs()
        return among.first()
    return job


def is_under_way(job: EncodingJob | None) -> bool:
    return bool(job and job.running and not job.cancelling)


def start(request: HttpRequest, result_set: ResultSet, language: str) -> None:
    """Start the set's job unless it is under way. Raises Refused if too many are."""
    with transaction.atomic():
        locking.result_set(result_set.pk)
        jobs.hold(TASK)
        if is_under_way(latest(result_set)):
            return
        job = new_job(request, result_set, "Deep folders", TASK, {"language": language})
    jobs.start(job)


def new_job(
    request: HttpRequest, result_set: ResultSet, title: str, task: str, arguments: dict[str, str]
) -> EncodingJob:
    """Call it in a transaction, and start the job once that is committed."""
    jobs.hold(TASK)  # also for an update, which counts against the same limits
    jobs.fail_dead_jobs()
    starter = visitors.owner(request)
    who = starter if request.user.is_authenticated else address_of(request)
    origin = salted_hmac(TASK, who, algorithm="sha256").hexdigest()
    check_room(starter, origin)
    result_set.encoding_jobs.exclude(status=Job.Status.RUNNING).delete()
    return result_set.encoding_jobs.create(
        title=title, task=task, arguments=arguments, starter=starter, origin=origin
    )


def check_room(starter: str, origin: str) -> None:
    # A cancelled job counts until its process has ended, or starting and cancelling would pile them up.
    running = EncodingJob.objects.filter(status=Job.Status.RUNNING)
    if running.filter(starter=starter, cancelling=False).exists():
        raise TooMany(
            "Sheaf is still making deep folders for other results of yours. "
            "Wait for those, or cancel them on their page.",
            RETRY_SECONDS,
        )
    if running.count() >= MAX_RUNNING or running.filter(origin=origin).count() >= MAX_AN_ADDRESS:
        raise Busy("The server is making deep folders for others. Try again in a minute.", RETRY_SECONDS)


def may_cancel(request: HttpRequest, job: EncodingJob, result_set: ResultSet) -> bool:
    return request.user.is_staff or any(
        visitors.owns(request, key) for key in (job.starter, result_set.owner)
    )


@transaction.atomic
def set_of(job: Job) -> tuple[ResultSet, Groups]:
    result_set = ResultSet.objects.filter(encoding_jobs=job.pk).first()
    if result_set is None:
        raise jobs.Cancelled
    return result_set, groups_of(result_set)[1]


def work(job: Job) -> str:
    os.nice(NICENESS)
    try:
        result_set, before = set_of(job)
        encoding = encode(
            as_documents(result_set.records),
            model=vectors.model_of(result_set, job.arguments["language"]),
            fetch=False,
            progress=lambda done, total: jobs.report(job, done / total, ""),
        )
        with transaction.atomic():
            locking.revisions(result_set, shared=False)
            now, after = set_of(job)  # a decision on copies may have passed the job on to a revision
            vectors.store(now, encoding if before == after else Change(before, after).vectors(encoding))
    except ClusteringError as error:
        raise jobs.JobError(error) from error
    finally:
        EncodingJob.objects.filter(pk=job.pk).update(origin="")
    return ""
