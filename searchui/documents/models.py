from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

SILENCE = timedelta(seconds=60)  # a job whose heart has not beaten for this long is dead


class Job(models.Model):
    """Long work in a process of its own. `task` is a name in the setting JOB_TASKS."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    title = models.CharField(max_length=200)
    task = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    progress = models.FloatField(default=0)  # from 0 to 1
    message = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    cancelling = models.BooleanField(default=False)
    started = models.DateTimeField(default=timezone.now)
    heartbeat = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def folder(self) -> Path:
        """For the job's files, which are deleted when it ends."""
        return Path(settings.DATA_DIR, "jobs", str(self.pk))


class CollectionUpload(Job):
    class Meta:
        proxy = True
        verbose_name = "collection from a file"
        verbose_name_plural = "collections from files"
