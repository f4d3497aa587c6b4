import json
import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Any, NotRequired, TypedDict, cast

from django.conf import settings
from django.db import models
from django.utils import timezone

import clustering
from searchui.documents.compact_json import CompactList
from searchui.documents.models import Job
from searchui.documents.preset_files import MAX_NAME_LENGTH, Tuning
from searchui.documents.record import Record
from searchui.sources.models import Source, Tab, Visitor

LIFETIME = timedelta(hours=24)
MAX_QUERY_LENGTH = 1000
LIMITS = (50, 100, 200, 500, 1000)  # hits a source, as the search box offers them
DEFAULT_LIMIT = 100
MAX_NOTE_LENGTH = 500
UNDO_STEPS = 50
STUDY_OWNER = "study"  # owns the copies that studies keep. No visitor has this key.


def new_id() -> str:
    return secrets.token_urlsafe(16)


class StoredOutcome(TypedDict):
    """How asking one source went. Only admins are shown `fix` and `kind`."""

    name: str
    title: str
    status: str
    count: int
    total: int | None
    message: str
    fix: str
    kind: str


class ChosenColumn(TypedDict):
    name: str  # "title", "text", "url" or "date"
    label: str
    column: str  # empty for none


class Reading(TypedDict):
    """How an upload was read."""

    name: str
    count: int
    report: list[str]
    columns: list[str]
    parts: list[ChosenColumn]
    skips: NotRequired[list[tuple[int, int]]]  # a position, and how many rows were skipped just before it
    marks: NotRequired[str]  # the letters of an export's marks, until its owner has been given them


class Preset(models.Model):
    """A named way to sort results into folders. Only search/presets/ changes it."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    default = models.BooleanField(default=False)
    # Null only inside the transaction that makes the preset: read `live`.
    published = models.ForeignKey("PresetVersion", null=True, on_delete=models.RESTRICT, related_name="+")

    class Meta:
        ordering = ("-default", "name")
        constraints = (
            models.UniqueConstraint(
                fields=["default"], condition=models.Q(default=True), name="one_default_preset"
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def live(self) -> "PresetVersion":
        return cast(PresetVersion, self.published)

    @property
    def latest(self) -> "PresetVersion":
        return self.versions.latest("number")

    @property
    def rollback_target(self) -> "PresetVersion | None":
        earlier = self.publications.latest("pk").previous
        return earlier.version if earlier else None


class PresetVersion(models.Model):
    """One state of a preset. It never changes."""

    preset = models.ForeignKey(Preset, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    algorithm = models.CharField(max_length=50)
    options = models.JSONField(default=dict)  # those that differ from the algorithm's defaults
    based_on = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    author = models.CharField(max_length=150, blank=True)  # a name, so that it outlives the account
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-number",)
        constraints = (models.UniqueConstraint(fields=["preset", "number"], name="one_version_a_number"),)

    def __str__(self) -> str:
        return f"{self.preset}, version {self.number}"

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.algorithm, self.options)


class Publication(models.Model):
    """Who made a version live, and when."""

    preset = models.ForeignKey(Preset, on_delete=models.CASCADE, related_name="publications")
    version = models.ForeignKey(PresetVersion, on_delete=models.CASCADE, related_name="publications")
    # Where a rollback of this one leads.
    previous = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    rollback = models.BooleanField(default=False)
    author = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return str(self.version)


class TabPreset(models.Model):
    """A tab's active preset. A tab without one has the default preset."""

    tab = models.OneToOneField(Tab, on_delete=models.CASCADE, related_name="assignment")
    preset = models.ForeignKey(Preset, on_delete=models.CASCADE, related_name="assignments")

    class Meta:
        verbose_name = "preset"

    def __str__(self) -> str:
        return str(self.preset)


class Asked(models.Model):
    """What was asked, and of which sources."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    query = models.TextField(blank=True)
    limit = models.PositiveIntegerField(default=DEFAULT_LIMIT)  # hits a source
    # Not a relation: deleting a private source must not leave a set that has no private source.
    source_ids = models.JSONField(default=list)
    # A source was private at the time. What it holds or who may search it later makes no difference.
    restricted = models.BooleanField(default=False)
    asker = models.CharField(max_length=64, blank=True)  # see `asker` in sets/visitors.py
    earlier = models.CharField(max_length=22, blank=True)  # the set that this one asks or reads again
    # As published at the time, so that a later publish changes nothing here.
    preset_version = models.ForeignKey(PresetVersion, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.id

    @staticmethod
    def expired() -> models.Q:
        return models.Q(created__lte=timezone.now() - LIFETIME)

    @property
    def tuning(self) -> Tuning:
        return self.preset_version.tuning if self.preset_version else Tuning()

    def sources_visible_to(self, visitor: Visitor, but: Iterable[int] = ()) -> bool:
        if self.restricted and not visitor.is_authenticated:
            return False
        ids = set(self.source_ids).difference(but)
        return Source.visible_to(visitor).filter(pk__in=ids).count() == len(ids)


class Search(Asked):
    """A search under way. It ends as the result set with the same id."""

    due = models.DateTimeField()  # after this, no more arrivals are expected


class Arrival(models.Model):
    """One source's reply to a search under way. It is a row, so that any worker can show it."""

    search = models.ForeignKey(Search, on_delete=models.CASCADE, related_name="arrivals")
    source_id = models.BigIntegerField()
    outcome = models.JSONField()  # a StoredOutcome
    hits = models.JSONField()  # a list of RecordFields

    def __str__(self) -> str:
        return str(self.outcome["name"])


class Upload(models.Model):
    """A visitor's file, kept so that it can be read again with other columns."""

    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField(default=0)  # in bytes
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class ResultSet(Asked):
    """The hits of one search or upload. They never change, so nothing that reads them asks a source again."""

    hits = models.JSONField(encoder=CompactList)  # a list of RecordFields
    outcomes = models.JSONField(default=list)  # a StoredOutcome for each source
    upload = models.ForeignKey(Upload, null=True, on_delete=models.CASCADE, related_name="result_sets")
    reading = models.JSONField(default=dict)  # a Reading, for an upload
    owner = models.CharField(max_length=64, blank=True, db_index=True)  # see sets/visitors.py
    private = models.BooleanField(default=False)  # for its owner alone; the same in all readings of an upload
    size = models.PositiveBigIntegerField(default=0)  # of the hits, in bytes

    class Meta:
        # Sizes are added up from the index, without reading past the large columns.
        indexes = (models.Index(fields=["owner", "upload", "size", "id"], name="set_sizes"),)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.size = len(json.dumps(self.hits))
        super().save(*args, **kwargs)

    @staticmethod
    def expired() -> models.Q:
        saved = models.Exists(Saved.objects.filter(result_set=models.OuterRef("pk")))
        return Asked.expired() & ~models.Q(saved) & ~models.Q(owner=STUDY_OWNER)

    @classmethod
    def find(cls, set_id: str) -> "ResultSet | None":
        """The set without its hits, unless it has expired."""
        return cls.objects.exclude(cls.expired()).defer("hits").filter(pk=set_id).first()

    @cached_property
    def records(self) -> list[Record]:
        return [Record(**hit) for hit in self.hits]

    @property
    def title(self) -> str:
        return str(self.reading.get("name", self.query))

    @property
    def source_names(self) -> list[str]:
        return [outcome["name"] for outcome in self.outcomes]

    @property
    def troubles(self) -> list[StoredOutcome]:
        return [outcome for outcome in self.outcomes if outcome["status"] != "ok"]

    @property
    def failure(self) -> str:
        """What went wrong with its sources, in words."""
        return " ".join(f"{each['title']} could not be searched. {each['message']}" for each in self.troubles)

    @property
    def failed(self) -> bool:
        return not self.hits and bool(self.troubles)


class Clustering(models.Model):
    """One way to sort a set into folders. It never changes, so a link always shows the same folders."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    result_set = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="clusterings")
    parent = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="children")
    title = models.TextField(blank=True)  # its step in the breadcrumb
    selection = models.JSONField(null=True)  # positions in the set; null stands for all
    algorithm = models.CharField(max_length=50)
    options = models.JSONField(default=dict)
    version = models.CharField(max_length=50)
    folders = models.JSONField()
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
    starter = models.CharField(max_length=64)  # see sets/visitors.py
    origin = models.CharField(max_length=64, blank=True)  # a keyed digest of their address, while it runs


class Saved(models.Model):
    """One visitor's name and marks for a set. A set that anyone has saved does not expire."""

    id = models.CharField(primary_key=True, max_length=22, default=new_id)
    owner = models.CharField(max_length=64)  # see sets/visitors.py
    account = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    result_set = models.ForeignKey(ResultSet, on_delete=models.CASCADE, related_name="saves")
    clustering = models.ForeignKey(Clustering, on_delete=models.RESTRICT, related_name="saves")
    name = models.CharField(max_length=200)
    marks = models.TextField()  # a letter for each hit: see sets/marks.py
    last_change = models.TextField(blank=True)  # what Undo would take back, in words
    outlived = models.JSONField(default=list)  # ids of its sources that were deleted while public
    passed_to = models.JSONField(default=list)  # ids of the later sets that have been given its marks
    updated = models.DateTimeField(auto_now=True)
    seen = models.DateTimeField(default=timezone.now)  # when its owner's cookie was last renewed, to a day

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "result_set"], name="one_save_a_visitor"),)

    def __str__(self) -> str:
        return self.name

    @property
    def last_undo(self) -> str:
        """Identifies the change that `last_change` describes."""
        return str(self.undos.order_by("pk").values_list("pk", flat=True).last() or "")


class Undo(models.Model):
    """A saved search as it was before one change of its marks."""

    saved = models.ForeignKey(Saved, on_delete=models.CASCADE, related_name="undos")
    marks = models.TextField()
    last_change = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.last_change
