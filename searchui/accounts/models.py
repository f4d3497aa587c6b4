import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

LIFETIME = timedelta(hours=24)
ADMIN_RIGHTS = {"is_active": True, "is_staff": True, "is_superuser": True}


def admins() -> models.QuerySet[User]:
    return User.objects.filter(**ADMIN_RIGHTS).order_by("pk")


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class LoginLink(models.Model):
    """Signs its user in, once. Without a user, it creates the first admin."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, null=True, on_delete=models.CASCADE)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Link for {self.user or 'the first admin'}"

    @classmethod
    def issue(cls, address: str, user: User | None = None) -> str:
        token = secrets.token_urlsafe(24)
        cls.objects.create(digest=digest_of(token), user=user)
        return f"{address.rstrip('/')}{reverse('login-link')}?token={token}"

    @classmethod
    def find(cls, token: str) -> "LoginLink | None":
        link = cls.objects.filter(digest=digest_of(token), created__gt=timezone.now() - LIFETIME).first()
        usable = link and (link.user.is_active if link.user else not admins().exists())
        return link if usable else None
