from typing import Any

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction

from searchui.config import locks
from searchui.config.prepared import prepared

SAMPLE = "sample"
LOCAL = "local"

Visitor = AbstractBaseUser | AnonymousUser


class Source(models.Model):
    """Something to search. `kind` names its backend, which alone understands `config`."""

    name = models.SlugField(unique=True, allow_unicode=True, help_text="As in /search?source=NAME.")
    title = models.CharField(max_length=100)
    kind = models.CharField(max_length=50)
    config = models.JSONField(default=dict)
    public = models.BooleanField(
        default=False, help_text="Anyone may search it and open its results, without signing in."
    )
    weight = models.FloatField(
        default=1.0,
        validators=[MinValueValidator(0.01), MaxValueValidator(100)],
        help_text="How much its ranking counts. 1.2 is a clear preference.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def remote(self) -> bool:
        """Whether asking it sends the query to another program."""
        return self.kind != LOCAL

    @classmethod
    def visible_to(cls, visitor: Visitor) -> list["Source"]:
        return [source for source in all_sources() if source.public or visitor.is_authenticated]


@prepared
def all_sources() -> models.QuerySet[Source]:
    return Source.objects.all()


class Tab(models.Model):
    """Sources that are searched together."""

    name = models.SlugField(unique=True, allow_unicode=True, help_text="Names the tab in addresses.")
    title = models.CharField(max_length=100)
    sources = models.ManyToManyField(Source, related_name="tabs")
    position = models.PositiveSmallIntegerField(default=10, help_text="Tabs with lower numbers come first.")
    default = models.BooleanField(
        default=False, help_text="Visitors' queries go to its sources until they pick another tab."
    )

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["default"], condition=models.Q(default=True), name="one_default")
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            locks.hold(locks.ADMIN)
            if self.default:
                Tab.objects.exclude(pk=self.pk).update(default=False)
            super().save(*args, **kwargs)

    def validate_constraints(self, exclude: Any = None) -> None:
        """A second default is no error, since saving it replaces the first."""


class Rate(models.Model):
    """How much a service has been asked, for every worker to read. Times are in seconds since 1970."""

    service = models.CharField(max_length=300, primary_key=True)
    recent = models.JSONField(default=list)  # the times of the latest requests
    month_count = models.PositiveIntegerField(default=0)
    month_ends = models.FloatField(default=0)
    paused_until = models.FloatField(default=0)

    def __str__(self) -> str:
        return self.service
