"""The tables of what is worked out from a set: its folders and its vectors."""

import json
from typing import Any

from django.db import models
from django.utils.functional import cached_property

import clustering
from searchui.documents.models import Job
from searchui.search.models.sets import ResultSet, new_id


class Clustering(models.Model):
    """One way to sort a set into folders. It never changes, so a link always shows the same folders."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    result_set = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="clusterings")
    parent = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="children")
    title = models.TextField(blank=True)  # its step in the breadcrumb
    private_title = models.TextField(blank=True, default="")  # if that names what an upload may not share
    selection = models.JSONField(null=True)  # positions in the set; null stands for all
    algorithm = models.CharField(max_length=50)
    options = models.JSONField(default=dict)
    version = models.CharField(max_length=50)
    folders = models.JSONField()
    tabs = models.JSONField(default=dict)  # of a long list, once worked out: see explore/useful_facets.py
    allowance = models.CharField(max_length=64, blank=True)  # what it counts against: see sets/allowances.py
    size = models.PositiveBigIntegerField(default=0)  # in bytes

    class Meta:
        indexes = (models.Index(fields=["result_set", "size"], name="clustering_sizes"),)

    def __str__(self) -> str:
        return self.id

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.size = len(json.dumps([self.folders, self.selection, self.options]))
        super().save(*args, **kwargs)

    @cached_property
    def found(self) -> clustering.Clustering:
        return clustering.Clustering.from_dict(self.folders)

    @cached_property
    def whole(self) -> "Clustering":
        """Itself, or after Recluster the nearest step of its breadcrumb that holds all results."""
        step = self
        while step.selection is not None and step.parent_id:
            step = self.result_set.clusterings.defer("folders").get(pk=step.parent_id)
        return step

    @property
    def depth(self) -> str:
        """What really ran. `options` has what was asked for."""
        return str(self.folders.get("depth", "quick"))

    @property
    def missing_models(self) -> list[str]:
        return list(self.folders.get("missing_models", []))


class Vectors(models.Model):
    """What the encoder made of a set's hits. All its deep folders come from these."""

    result_set = models.OneToOneField(ResultSet, primary_key=True, on_delete=models.CASCADE, related_name="+")
    model = models.CharField(max_length=50)
    size = models.PositiveBigIntegerField()  # in bytes
    content = models.BinaryField()  # a row of 16-bit floats for each hit

    class Meta:
        verbose_name_plural = "vectors"

    def __str__(self) -> str:
        return str(self.pk)


class EncodingJob(Job):
    """Makes a set's vectors where that takes too long for a request."""

    result_set = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="encoding_jobs")
    # The saved search that moves on to the set once the job is done, if the set is a later state.
    saved = models.ForeignKey("Saved", null=True, on_delete=models.SET_NULL, related_name="update_jobs")
    starter = models.CharField(max_length=64)  # see sets/visitors.py
    origin = models.CharField(max_length=64, blank=True)  # a keyed digest of their address, while it runs
