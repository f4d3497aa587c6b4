import secrets
from datetime import timedelta
from functools import cached_property

from django.db import models
from django.utils import timezone

import clustering
from searchui.documents.record import Record
from searchui.sources.models import Source, Visitor

LIFETIME = timedelta(hours=24)


def new_id() -> str:
    return secrets.token_urlsafe(16)


class ResultSet(models.Model):
    """The hits of one search. It never changes, so nothing that reads it asks a source again."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    query = models.TextField()
    hits = models.JSONField()
    outcomes = models.JSONField()
    # Not a relation: deleting a private source must not leave a set that has no private source.
    source_ids = models.JSONField()
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id

    @staticmethod
    def expired() -> models.Q:
        return models.Q(created__lte=timezone.now() - LIFETIME)

    @cached_property
    def records(self) -> list[Record]:
        return [Record(**hit) for hit in self.hits]

    @property
    def source_names(self) -> list[str]:
        return [outcome["name"] for outcome in self.outcomes]

    @property
    def failed(self) -> bool:
        return not self.hits and any(outcome["status"] != "ok" for outcome in self.outcomes)

    def is_visible_to(self, visitor: Visitor) -> bool:
        return Source.visible_to(visitor).filter(pk__in=self.source_ids).count() == len(self.source_ids)


class Clustering(models.Model):
    """One way to sort a set into folders. It never changes, so a link always shows the same folders."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    result_set = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="clusterings")
    selection = models.JSONField(null=True)  # positions in the set; null stands for all
    algorithm = models.CharField(max_length=50)
    options = models.JSONField(default=dict)
    version = models.CharField(max_length=50)
    folders = models.JSONField()

    def __str__(self) -> str:
        return self.id

    @cached_property
    def found(self) -> clustering.Clustering:
        return clustering.Clustering.from_dict(self.folders)
