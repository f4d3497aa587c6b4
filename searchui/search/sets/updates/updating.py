"""Takes a later state through filing to its saved search: at once, or in a job if encoding takes long."""

import os
from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np
from django.db import transaction
from django.http import HttpRequest

from clustering import MODELS, ClusteringError, Encoding, Model, encode
from clustering.progress import Progress
from searchui.config.locks import To
from searchui.documents import jobs
from searchui.documents.models import Job
from searchui.documents.record import as_documents
from searchui.limits import clustering_slot
from searchui.limits.slots import SHORT_ENCODING_SECONDS, encoding_slot
from searchui.search.models import Clustering, EncodingJob, ResultSet, Saved, UploadedFile
from searchui.search.sets import encoding_jobs, locking, saving, vectors, visitors
from searchui.search.sets.clusterings import Recipe
from searchui.search.sets.copies import forwards
from searchui.search.sets.marks import marks_of
from searchui.search.sets.own_folders.stored import OwnFolders
from searchui.search.sets.updates import states
from searchui.search.sets.updates.filing import Filing
from searchui.search.sets.updates.growing import UpdateError

TASK = "update-set"


class Encoder:
    """Makes a later state's vectors from the earlier state's, if the folders are deep."""

    def __init__(self, opened: Clustering, later: ResultSet) -> None:
        is_deep = "deep" in (opened.depth, opened.whole.depth)
        self.known = vectors.stored(opened.result_set) if is_deep else None
        self.documents = as_documents(later.records[len(self.known.vectors) if self.known else 0 :])
        self.model: Model | None = None
        if is_deep:
            language = Recipe.of(opened).language
            model = MODELS[self.known.model] if self.known else vectors.model_of(opened.result_set, language)
            self.model = model if model.is_ready else None

    @property
    def seconds(self) -> float:
        return self.model.seconds_for(self.documents) if self.model else 0

    def encode(self, progress: Progress | None = None) -> Encoding | None:
        if not self.documents:
            return self.known
        if self.model is None:
            return None
        new = encode(self.documents, model=self.model, fetch=False, progress=progress or False)
        return Encoding(new.model, np.vstack([self.known.vectors, new.vectors])) if self.known else new


def update(
    request: HttpRequest, opened: Clustering, later: ResultSet, files: Sequence[UploadedFile] = ()
) -> None:
    """Save the earlier state if need be, and move on from it. Any error leaves all as it was."""
    encoder = Encoder(opened, later)
    if encoder.seconds > SHORT_ENCODING_SECONDS:
        with transaction.atomic():
            saved = store(request, opened, later, files)
            job = encoding_jobs.new_job(request, later, "Update", TASK, {"clustering": opened.pk})
            saved.update_jobs.add(job)
        jobs.start(job)
        return
    saved_now = marks_of(request, opened.result_set).saved
    own = OwnFolders.from_text(saved_now.folders if saved_now else "")
    with clustering_slot(len(later.hits), opened.result_set.size):
        with encoding_slot(encoder.seconds) if encoder.model else nullcontext():
            encoding = encoder.encode()
        filed = Filing(opened.result_set, later, encoding).into(opened, own)
    with transaction.atomic():
        saved = store(request, opened, later, files)
        if encoding:
            vectors.store(later, encoding)
        states.move_on(saved.pk, later, filed)


def store(request: HttpRequest, opened: Clustering, later: ResultSet, files: Sequence[UploadedFile]) -> Saved:
    locking.save_of(visitors.owner(request), opened.result_set, its_upload=To.CHANGE)
    saved, now = marks_of(request, opened.result_set).saved, forwards.latest(request, later.earlier)
    if not (now and now.pk == later.earlier) or (saved and (saved.latest_id or under_way(saved))):
        raise states.Overtaken
    if saved is None:
        saved = saving.saved_or_new(request, opened)
        saved.save()
    states.store(later, files, visitors.owner(request))
    return saved


def last_job(saved: Saved) -> EncodingJob | None:
    return encoding_jobs.latest_of(saved.update_jobs.all())


def under_way(saved: Saved) -> bool:
    return encoding_jobs.is_under_way(last_job(saved))


def work(job: Job) -> str:
    os.nice(encoding_jobs.NICENESS)
    later = ResultSet.objects.filter(encoding_jobs=job.pk).first()
    try:
        opened = Clustering.objects.filter(pk=job.arguments["clustering"]).first()
        if not (later and opened):
            raise states.Overtaken
        encoding = Encoder(opened, later).encode(lambda done, total: jobs.report(job, done / total, ""))
        saved = Saved.objects.filter(update_jobs=job.pk).first()
        if saved is None:
            raise jobs.Cancelled
        filed = Filing(opened.result_set, later, encoding).into(opened, OwnFolders.from_text(saved.folders))
        jobs.report(job, 1, "")
        with transaction.atomic():
            locking.visitor(saved.owner)
            for owner in Saved.objects.filter(pk=saved.pk).values_list("owner", flat=True):
                locking.save_of(owner, later)  # they may have signed in since
            if encoding:
                vectors.store(later, encoding)
            states.move_on(saved.pk, later, filed)
    except jobs.Cancelled:
        if later:
            states.discard(later)
        raise
    except (ClusteringError, UpdateError) as error:
        raise jobs.JobError(error) from error
    finally:
        EncodingJob.objects.filter(pk=job.pk).update(origin="")
    return ""
