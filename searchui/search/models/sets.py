"""The tables of searches and uploads."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NotRequired, TypedDict

from django.apps import apps
from django.db import models, transaction
from django.utils import timezone
from django.utils.functional import cached_property

from clustering import Document
from searchui.config.prepared import prepared
from searchui.documents.preset_files import Tuning
from searchui.documents.query import subject_of
from searchui.documents.record import Record, RecordFields
from searchui.search.models.hits import StoredHits, batches_of, store_batches
from searchui.search.models.presets import PresetVersion
from searchui.sources.models import Source, Visitor

LIFETIME = timedelta(hours=24)
MAX_QUERY_LENGTH = 1000
LIMITS = (50, 100, 200, 500, 1000)  # hits a source, as the search box offers them
DEFAULT_LIMIT = 100
STUDY_OWNER = "study"  # owns the copies that studies keep. No visitor has this key.

sets_with_id = prepared(lambda pk: ResultSet.objects.filter(pk=pk))
versions_with_id = prepared(lambda pk: PresetVersion.objects.filter(pk=pk))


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
    sent: NotRequired[str]
    caveat: NotRequired[str]
    suggestion: NotRequired[str]
    fix: str
    kind: str


class ChosenColumn(TypedDict):
    name: str  # "title", "text", "url" or "date"
    label: str
    column: str  # empty for none


class FileReading(TypedDict):
    """How one file was read."""

    id: int  # of the UploadedFile
    name: str  # as a source, so no two are the same
    count: int
    skips: list[tuple[int, int]]  # a position, and how many rows were skipped just before it
    problem: str  # why it could not be read
    report: list[str]
    columns: list[str]
    parts: list[ChosenColumn]
    overruled: dict[str, str]  # the parts that its owner chose
    has_encoding: bool  # there is one to choose
    encoding: str  # empty for the guess
    version: NotRequired[str]  # of the Sheaf that read it; 0.1.0 did not say
    # Only if it was added later: the runs of rows that the upload already had, each from and up to a number.
    repeats: NotRequired[list[tuple[int, int]]]


class Reading(TypedDict):
    """How an upload was read."""

    name: str
    count: int  # of records, before their copies were merged
    files: list[FileReading]
    references: NotRequired[bool]  # most records are
    marks: NotRequired[str]  # the letters of an export's marks, until its owner has been given them
    folders: NotRequired[str]  # likewise its folders: see sets/own_folders/stored.py
    disputes: NotRequired[str]  # in words, if those had a work kept in one copy and rejected in another
    details: NotRequired[list[str]]  # those of a Record's DETAILS that occur
    other_columns: NotRequired[list[str]]  # the names in its records' `columns`, and its empty columns


class Decision(TypedDict):
    """A person's word that some records are one work, or that each side is a different one."""

    same: bool
    sides: list[list[str]]  # the records' keys: see Copies
    marks: NotRequired[dict[str, str]]  # by who decided, their letter for each side; for taking it back


class Growth(TypedDict):
    """What Update or Add files brought to a set."""

    day: str  # as in ISO 8601
    new: list[int]  # the positions of the results that the earlier state lacks
    added: list[int]  # those, and the ones that earlier updates brought
    notes: list[str]


class Shared(TypedDict):
    """What others see of an upload besides titles, texts, addresses, dates, DOIs and PMIDs."""

    details: bool
    copies: bool
    columns: list[str]


NOTHING_MORE: Shared = {"details": False, "copies": False, "columns": []}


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
        if self.preset_version_id and not type(self).preset_version.is_cached(self):
            self.preset_version = next(iter(versions_with_id(self.preset_version_id)), None)
        return self.preset_version.tuning if self.preset_version else Tuning()

    def sources_visible_to(self, visitor: Visitor, but: Iterable[int] = ()) -> bool:
        if self.restricted and not visitor.is_authenticated:
            return False
        ids = set(self.source_ids).difference(but)
        return not ids or ids <= {source.pk for source in Source.visible_to(visitor)}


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
    """A visitor's files, which are shared and deleted together. Each reading names those that it read."""

    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField(default=0)  # of all its files, in bytes

    def __str__(self) -> str:
        return self.name


class UploadedFile(models.Model):
    """Kept so that it can be read again, with other columns or another encoding."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField(default=0)  # in bytes
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class ResultSet(Asked):
    """The hits of one search or upload. They never change, so nothing that reads them asks a source again."""

    length = models.PositiveIntegerField(default=0)  # the number of hits
    outcomes = models.JSONField(default=list)  # a StoredOutcome for each source
    upload = models.ForeignKey(Upload, null=True, on_delete=models.CASCADE, related_name="result_sets")
    reading = models.JSONField(default=dict)  # a Reading, for an upload
    owner = models.CharField(max_length=64, blank=True, db_index=True)  # see sets/visitors.py
    private = models.BooleanField(default=False)  # for its owner alone: see `share` in sets/sharing.py
    shared = models.JSONField(default=dict)  # a Shared, or empty
    size = models.PositiveBigIntegerField(default=0)  # of the hits, in bytes
    # Only if some records are copies, or may be. A click needs no more of them than the two counts.
    copies = models.ForeignKey("Copies", null=True, on_delete=models.CASCADE, related_name="result_sets")
    copy_counts = models.JSONField(default=list)  # for each hit
    doubtful = models.PositiveIntegerField(default=0)  # pairs that wait for a decision
    decisions = models.JSONField(default=list)  # each a Decision, the earliest first
    decider = models.CharField(max_length=64, blank=True, db_index=True)  # who made it, if it is a revision
    growth = models.JSONField(default=dict)  # a Growth, if it is a later state

    limited_to: Shared | None = None  # what this visitor is shown, if not all: see sets/showing.py
    _hits: StoredHits | None = None

    class Meta:
        # Sizes are added up from the index, without reading past the large columns.
        indexes = (models.Index(fields=["owner", "upload", "size", "id"], name="set_sizes"),)

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = not self.is_stored or kwargs.get("force_insert")  # as a copy under a new id is saved
        batches = batches_of(self.hits.whole) if is_new else []
        if batches:
            self.size = sum(len(lines.encode()) for lines in batches)
        with transaction.atomic(savepoint=False):  # copies without a set are swept away
            if self.copies_id is None and self.copies:
                self.copies.save()
            super().save(*args, **kwargs)
            store_batches(self.pk, batches)

    @property
    def is_stored(self) -> bool:
        return not self._state.adding

    @property
    def hits(self) -> StoredHits:
        if self._hits is None:
            self._hits = StoredHits(self.pk, self.length)
        return self._hits

    @hits.setter
    def hits(self, hits: Iterable[RecordFields]) -> None:
        """For a new set, which stores them when it is saved."""
        whole = list(hits)
        self.length, self._hits = len(whole), StoredHits(self.pk, len(whole))
        self._hits.whole = whole

    def show(self, hits: StoredHits) -> None:
        """Read the hits through these from now on."""
        self._hits = hits
        vars(self).pop("records", None)

    @staticmethod
    def expired() -> models.Q:
        saves = apps.get_model("search", "Saved").objects  # it refers to this table, so it comes later
        saved = models.Exists(saves.filter(result_set=models.OuterRef("pk")))
        return Asked.expired() & ~models.Q(saved) & ~models.Q(owner=STUDY_OWNER)

    @classmethod
    def find(cls, set_id: str) -> "ResultSet | None":
        """The set, unless it has expired. Only an old one costs a second query."""
        found = next(iter(sets_with_id(set_id)), None)
        is_old = found and found.created <= timezone.now() - LIFETIME
        return None if is_old and cls.objects.filter(cls.expired(), pk=set_id).exists() else found

    @cached_property
    def records(self) -> list[Record]:
        return [Record(**hit) for hit in self.hits]

    @property
    def documents(self) -> list[Document]:
        """The hits as the library is given them."""
        return self.documents_at(range(len(self.hits)))

    def documents_at(self, positions: Iterable[int]) -> list[Document]:
        hits = self.hits.whole
        return [Document(hits[position]["title"], hits[position]["text"]) for position in positions]

    @property
    def cache_key(self) -> str:
        """For whatever is worked out from the hits' details or columns, which not all visitors see."""
        if self.limited_to is None:
            return str(self.pk)
        return f"{self.pk}-{hashlib.sha256(json.dumps(self.limited_to).encode()).hexdigest()}"

    @property
    def title(self) -> str:
        return str(self.reading.get("name", self.query or ", ".join(each["title"] for each in self.outcomes)))

    @property
    def subject(self) -> str:
        """The query as the library is given it."""
        return subject_of(self.query)

    @property
    def duplicates(self) -> int:
        """How many records were merged away."""
        records = self.reading["count"] if self.upload_id else sum(self.copy_counts)
        return max(0, int(records) - len(self.hits))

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
