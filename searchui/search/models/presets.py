"""The tables of presets."""

from typing import cast

from django.db import models
from django.utils import timezone

from searchui.documents.preset_files import MAX_NAME_LENGTH, Tuning
from searchui.sources.models import Tab

MAX_NOTE_LENGTH = 500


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
