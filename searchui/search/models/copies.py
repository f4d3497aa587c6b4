"""The tables of the records that were merged, and of where a visitor's decisions on them lead."""

import json
from typing import Any

from django.db import models

from searchui.documents.compact_json import CompactList
from searchui.search.models.sets import ResultSet, Upload


class Copies(models.Model):
    """What one search or reading found to be copies. A set's own works are these after its decisions.

    A record is named by a key: its place in a search's replies, or "file:row" in an upload.
    """

    upload = models.ForeignKey(Upload, null=True, on_delete=models.CASCADE, related_name="+")
    size = models.PositiveBigIntegerField(default=0)  # in bytes
    groups = models.JSONField()  # the keys of each work's copies, the preferred one first
    doubtful = models.JSONField()  # pairs of keys
    # A key and its RecordFields, for each record that a decision can touch. The others are hits as they are.
    records = models.JSONField(encoder=CompactList)

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return str(self.pk)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.size = len(json.dumps([self.groups, self.doubtful, self.records]))
        super().save(*args, **kwargs)


class Forward(models.Model):
    """Leads from a set's links to the revision that somebody has made of it, also once that set is gone."""

    replaced = models.CharField(max_length=22, db_index=True)
    revision = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="forwards")
    for_all = models.BooleanField()  # the set was the decider's own, so the links that they gave out follow

    def __str__(self) -> str:
        return self.replaced
