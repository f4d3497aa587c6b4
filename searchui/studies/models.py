"""A study's design, and what its participants did.

Only design/editing.py and design/launching.py change the design.
Deleting a participant deletes all that is known of them.
A result is named by its position in the task's result set, from 0; ranks count from 1.
A folder is named by its key, as in the results page's URLs: "3", "3-1" or "other".
"""

import hashlib
import secrets
from typing import TypedDict

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from searchui.search.models import Clustering, Preset, ResultSet, new_id
from searchui.search.sets.clusterings import Recipe

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
PANEL_COLUMNS = ("panel_id", "participant", "completed")  # of their download, before `PanelId.details`


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(10))


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def new_pseudonym() -> str:
    return f"p{secrets.token_hex(5)}"


class Study(models.Model):
    class Kind(models.TextChoices):
        RATING = "rating", "Rating folders"
        TASKS = "tasks", "Search tasks"

    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    id = models.CharField(primary_key=True, max_length=22, default=new_id)  # in the participants' link
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    title = models.CharField(max_length=200)  # participants see it
    instructions = models.TextField(blank=True)  # shown after consent
    sus = models.BooleanField(default=False)  # ask the System Usability Scale after each condition
    folders_to_rate = models.PositiveSmallIntegerField(default=10)
    results_to_rate = models.PositiveSmallIntegerField(default=8)  # of each folder
    abandon_minutes = models.PositiveSmallIntegerField(default=60)  # of silence, until a slot is refilled
    panel_code = models.CharField(max_length=50, blank=True)  # a panel's one completion code for everybody
    # What a panel adds to the link, parted by spaces. The first is its id for the participant.
    panel_parameters = models.CharField(max_length=200, default="PROLIFIC_PID", blank=True)
    is_demo = models.BooleanField(default=False)
    author = models.CharField(max_length=150, blank=True)
    version = models.CharField(max_length=50, blank=True)  # of the program, at launch
    created = models.DateTimeField(default=timezone.now)
    launched = models.DateTimeField(null=True)
    closed = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-created",)
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        """The link for participants."""
        return f"/studies/{self.pk}/"

    @property
    def manage_url(self) -> str:
        return reverse("study-design", args=[self.pk])

    @property
    def is_rating(self) -> bool:
        return self.kind == self.Kind.RATING

    @property
    def is_draft(self) -> bool:
        return self.state == self.State.DRAFT

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def consent(self) -> "Consent":
        """The text that a new participant is asked to agree to."""
        return self.consents.latest("number")


class Consent(models.Model):
    """One version of the consent text. It never changes."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="consents")
    number = models.PositiveIntegerField()
    text = models.TextField()  # plain, with blank lines between paragraphs
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["study", "number"], name="one_consent_a_number"),)

    def __str__(self) -> str:
        return f"Version {self.number}"


class Condition(models.Model):
    """The ranked list alone, or the folders of a preset. Participants never see its name."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="conditions")
    name = models.CharField(max_length=150)
    # A draft follows the preset's published version. From launch on, only the copies below count.
    preset = models.ForeignKey(Preset, null=True, on_delete=models.SET_NULL, related_name="+")
    preset_number = models.PositiveIntegerField(null=True)
    algorithm = models.CharField(max_length=50, blank=True)  # empty for the ranked list alone
    options = models.JSONField(default=dict)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["study", "name"], name="one_condition_a_name"),)

    def __str__(self) -> str:
        return self.name

    @property
    def has_folders(self) -> bool:
        return bool(self.algorithm)

    @property
    def depth(self) -> str:
        """One for all tasks, so it is quick unless the preset says deep."""
        return Recipe(self.algorithm, self.options).depth


class Task(models.Model):
    """A result set to rate, or to find something in. At most one of a study's tasks is for practice."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="tasks")
    # The study's own copy. It never expires, names no source, and no /results/ URL opens it.
    result_set = models.OneToOneField(ResultSet, on_delete=models.PROTECT, related_name="+")
    query = models.TextField()  # or the name of an upload: only the researcher sees it
    prompt = models.TextField(blank=True)  # what to look for
    relevant = models.JSONField(default=list)  # positions; empty where the researcher named none
    practice = models.BooleanField(default=False)
    private = models.BooleanField(default=False)  # the hits were not public when they were copied

    class Meta:
        ordering = ("-practice", "pk")
        constraints = (
            models.UniqueConstraint(
                fields=["study"], condition=models.Q(practice=True), name="one_practice_a_study"
            ),
        )

    def __str__(self) -> str:
        return self.query

    @cached_property
    def searched_for(self) -> str:
        """For participants and the download. Never a file's name, so it is empty for most uploads."""
        return ResultSet.objects.values_list("query", flat=True).get(pk=self.result_set_id)


class FolderToRate(TypedDict):
    """A row of `Stimulus.sheet`."""

    folder: str  # its key
    rank: int
    label: str
    size: int
    results: list[int]  # the positions of those that are rated


class Stimulus(models.Model):
    """A task under a condition, as participants see it. Launching makes one for every pair."""

    task = models.ForeignKey(Task, on_delete=models.CASCADE, related_name="stimuli")
    condition = models.ForeignKey(Condition, on_delete=models.CASCADE, related_name="stimuli")
    # For the ranked list alone, it has no folders.
    clustering = models.ForeignKey(Clustering, on_delete=models.PROTECT, related_name="+")
    # What a rating study asks about, the same for every rater: the top folders, each as
    # {"folder": key, "rank": from 1, "label": text, "size": all its results, "results": positions to rate}.
    sheet = models.JSONField(default=list)

    class Meta:
        ordering = ("task", "condition")
        verbose_name_plural = "stimuli"
        constraints = (models.UniqueConstraint(fields=["task", "condition"], name="one_stimulus_a_pair"),)

    def __str__(self) -> str:
        return f"{self.task} under {self.condition}"


class Question(models.Model):
    """One of the researcher's own questions. The ten of SUS are not rows: see `Study.sus`."""

    class Kind(models.TextChoices):
        SCALE = "scale", "Agreement, from 1 to 5"
        CHOICE = "choice", "One of several choices"
        TEXT = "text", "Free text"

    class When(models.TextChoices):
        START = "start", "At the start"
        CONDITION = "condition", "After each condition"
        END = "end", "At the end"

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="questions")
    text = models.CharField(max_length=500)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SCALE)
    when = models.CharField(max_length=10, choices=When, default=When.END)
    choices = models.JSONField(default=list)  # texts
    required = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.text

    @property
    def item(self) -> str:
        """Its key in `Answer.values`."""
        return f"q{self.pk}"


class Participant(models.Model):
    """Made at consent, never before."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="participants")
    token = models.CharField(max_length=22, unique=True, default=new_id)  # their secret: never exported
    pseudonym = models.CharField(max_length=20, unique=True, default=new_pseudonym)
    code = models.CharField(max_length=20, unique=True, default=new_code)  # personal: never exported
    consent = models.ForeignKey(Consent, on_delete=models.RESTRICT, related_name="participants")
    slot = models.PositiveIntegerField()  # their row of the Latin square, from 0
    preview = models.BooleanField(default=False)  # staff trying it out: no part of the data or the balance
    consented = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)
    completed = models.DateTimeField(null=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def receipt(self) -> str:
        """The completion code where they resumed by panel id. Unlike `code`, it cannot withdraw them."""
        digest = hashlib.sha256(self.token.encode()).digest()
        return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[: len(self.code)])


class PanelId(models.Model):
    """Who a participant is to a panel such as Prolific. It is kept out of the data's download."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="panel_ids")
    participant = models.OneToOneField(Participant, on_delete=models.CASCADE, related_name="panel_id")
    value = models.CharField(max_length=200)
    details = models.JSONField(default=dict)  # the link's other `Study.panel_parameters`, by name

    class Meta:
        constraints = (models.UniqueConstraint(fields=["study", "value"], name="one_participant_a_panel_id"),)

    def __str__(self) -> str:
        return self.value


class Trial(models.Model):
    """One stimulus in a participant's plan. Practice is a trial whose task is for practice."""

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="trials")
    stimulus = models.ForeignKey(Stimulus, on_delete=models.RESTRICT, related_name="trials")
    number = models.PositiveSmallIntegerField()  # its place in the plan
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)
    marks = models.JSONField(default=list)  # positions that stand marked as relevant
    gave_up = models.BooleanField(default=False)

    class Meta:
        ordering = ("participant", "number")
        constraints = (models.UniqueConstraint(fields=["participant", "number"], name="one_trial_a_number"),)

    def __str__(self) -> str:
        return f"Trial {self.number}"


class Event(models.Model):
    """Something done in the browser. Sending it again stores nothing more."""

    class Kind(models.TextChoices):
        START = "start"
        END = "end"
        SELECT = "select"
        EXPAND = "expand"
        COLLAPSE = "collapse"
        MORE = "more"
        FILTER = "filter"  # a change of the sidebar's tab, of a site, source or year, or of the words to find
        PAGE = "page"
        OPEN = "open"
        MARK = "mark"
        UNMARK = "unmark"
        HIDDEN = "hidden"
        SHOWN = "shown"

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="events")
    trial = models.ForeignKey(Trial, on_delete=models.CASCADE, related_name="events")
    # A random name for one counter of `sequence`, so that a second tab or device collides with nothing.
    client = models.CharField(max_length=32, blank=True)
    sequence = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    client_time = models.DateTimeField()
    server_time = models.DateTimeField(default=timezone.now)
    folder = models.CharField(max_length=200, blank=True)
    result = models.PositiveIntegerField(null=True)  # its original rank is this plus 1
    shown_rank = models.PositiveIntegerField(null=True)  # in the list that was on the screen
    page = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("participant", "client_time", "sequence")
        constraints = (
            models.UniqueConstraint(fields=["participant", "client", "sequence"], name="each_event_once"),
        )

    def __str__(self) -> str:
        return self.kind


class Judgment(models.Model):
    """A participant's verdict on one folder of `Stimulus.sheet`."""

    class Belongs(models.TextChoices):
        YES = "yes"
        PARTLY = "partly"
        NO = "no"

    trial = models.ForeignKey(Trial, on_delete=models.CASCADE, related_name="judgments")
    folder = models.CharField(max_length=20)
    meaningful = models.BooleanField()
    useful = models.BooleanField()
    belongs = models.JSONField(default=dict)  # by position, as text: {"17": "partly"}
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["trial", "folder"], name="one_judgment_a_folder"),)

    def __str__(self) -> str:
        return self.folder


class Answer(models.Model):
    """One questionnaire as it was sent in."""

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="answers")
    when = models.CharField(max_length=10, choices=Question.When)
    condition = models.ForeignKey(Condition, null=True, on_delete=models.RESTRICT, related_name="answers")
    # By item: "sus1" to "sus10", and each `Question.item`. A scale's value is a number; skipped is absent.
    values = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["participant", "condition"], name="one_answer_a_condition"),
            models.UniqueConstraint(
                fields=["participant", "when"], condition=models.Q(condition=None), name="one_answer_a_stage"
            ),
        )

    def __str__(self) -> str:
        return self.when
