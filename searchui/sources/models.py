from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import models

SAMPLE = "sample"

Visitor = AbstractBaseUser | AnonymousUser


class Source(models.Model):
    """Something to search. `kind` names its backend, which alone understands `config`."""

    name = models.SlugField(unique=True, allow_unicode=True)
    title = models.CharField(max_length=100)
    kind = models.CharField(max_length=50)
    config = models.JSONField(default=dict)
    public = models.BooleanField(
        default=False, help_text="Anyone may search it and open its results, without signing in."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @classmethod
    def visible_to(cls, visitor: Visitor) -> models.QuerySet["Source"]:
        return cls.objects.all() if visitor.is_authenticated else cls.objects.filter(public=True)
