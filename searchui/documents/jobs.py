"""Starts, runs and cancels jobs. The table is the only channel, so any worker can show any job."""

import logging
import os
import shutil
import subprocess
import sys
import threading

from django.conf import settings
from django.db import OperationalError, connection
from django.utils import timezone
from django.utils.module_loading import import_string

from clustering.meaning.models import models_folder
from searchui.config import locks
from searchui.documents.models import SILENCE, Job

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5


class JobError(Exception):
    """A task failed. The message is fit for users."""


class Cancelled(Exception):
    pass


def hold(task: str) -> None:
    """Until the transaction ends, no machine adds a job of this task. So count them, and add one."""
    locks.hold(f"jobs {task}")


def start(job: Job) -> None:
    """Run a job whose row is committed."""
    folders = {"SHEAF_DATA_DIR": str(settings.DATA_DIR), "SHEAF_MODELS_DIR": str(models_folder().resolve())}
    process = subprocess.Popen(
        [sys.executable, "-c", "from searchui.cli import main; main()", "run-job", str(job.pk)],
        env=os.environ | folders,
        cwd=settings.DATA_DIR,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # to outlive the worker
    )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie


def cancel(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(cancelling=True)


def report(job: Job, progress: float, message: str) -> None:
    """For a task to call often. It is cheap, and it is where a cancelled task stops."""
    job.progress, job.message = progress, message
    if job.cancelling:
        raise Cancelled


def fail_dead_jobs() -> None:
    """Call it before showing jobs, so that a killed one does not seem to run for ever."""
    dead = Job.objects.filter(status=Job.Status.RUNNING, heartbeat__lt=timezone.now() - SILENCE)
    for job in dead:
        with locks.scope():  # the caller may hold locks, so it must not wait for another who does this
            free = dead.filter(pk__in=dead.filter(pk=job.pk).select_for_update(skip_locked=True))
            if free.update(status=Job.Status.FAILED, message="Its process was stopped."):
                shutil.rmtree(job.folder, ignore_errors=True)


def run(job: Job) -> None:
    """Do the job in this process. Its task returns the closing message, and may set `job.result`."""
    ended = threading.Event()
    heart = threading.Thread(target=beat, args=(job, ended), daemon=True)
    heart.start()
    try:
        message, status = import_string(settings.JOB_TASKS[job.task])(job), Job.Status.DONE
        job.progress = 1
    except Cancelled:
        message, status = "It was cancelled.", Job.Status.CANCELLED
    except JobError as error:
        message, status = str(error), Job.Status.FAILED
    except Exception:
        logger.exception("Job %s failed", job.pk)
        message, status = "It failed unexpectedly. The server's log has the cause.", Job.Status.FAILED
    finally:
        ended.set()
        heart.join()
        shutil.rmtree(job.folder, ignore_errors=True)
    Job.objects.filter(pk=job.pk).update(
        status=status, message=message, progress=job.progress, result=job.result
    )


def beat(job: Job, ended: threading.Event) -> None:
    wanted = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, cancelling=False)
    while not ended.is_set():
        try:
            job.cancelling = not wanted.exists()
            Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING).update(
                heartbeat=timezone.now(), progress=job.progress, message=job.message
            )
        except OperationalError:
            logger.warning("Job %s missed a heartbeat, as the database was busy", job.pk)
        ended.wait(BEAT_SECONDS)
    connection.close()
