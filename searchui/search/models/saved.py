"""The tables of what a visitor adds to a set."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from searchui.config.prepared import Blank, prepared_values
from searchui.search.models.clusterings import Clustering
from searchui.search.models.sets import ResultSet, new_id

UNDO_STEPS = 50


class Saved(models.Model):
    """One visitor's name, marks and folders for a set. A set that anyone has saved does not expire."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    owner = models.CharField(max_length=64)  # see sets/visitors.py
    account = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    result_set = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="saves")
    clustering = models.ForeignKey(Clustering, on_delete=models.RESTRICT, related_name="saves")
    name = models.CharField(max_length=200)
    marks = models.TextField()  # a letter for each hit: see sets/marks.py
    folders = models.TextField(blank=True, default="")  # see sets/own_folders/stored.py
    link_key = models.CharField(max_length=24, blank=True, default="")  # shows others the folders
    last_change = models.TextField(blank=True)  # what Undo would take back, in words
    outlived = models.JSONField(default=list)  # ids of its sources that were deleted while public
    passed_to = models.JSONField(default=list)  # ids of the later sets that have been given its marks
    # After an update, a row like this keeps the earlier state. It is only read, and goes with the latest one.
    latest = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="earlier_states")
    updated = models.DateTimeField(auto_now=True)
    seen = models.DateTimeField(default=timezone.now)  # when its owner's cookie was last renewed, to a day

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "result_set"], name="one_save_a_visitor"),)

    def __str__(self) -> str:
        return self.name

    @property
    def last_undo(self) -> str:
        """Identifies the change that `last_change` describes."""
        return next((str(pk) for (pk,) in newest_undo(self.pk)), "")


class Undo(models.Model):
    """The way back from one change of a saved search. What the change left alone is empty."""

    saved = models.ForeignKey(Saved, on_delete=models.CASCADE, related_name="undos")
    marks = models.TextField()
    folders = models.TextField(blank=True, default="")  # only what differs: see `way_back`
    last_change = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.last_change


@prepared_values
def newest_undo(saved_id: Blank) -> models.QuerySet[Undo, tuple[int]]:
    return Undo.objects.filter(saved=saved_id).order_by("-pk").values_list("pk")[:1]
