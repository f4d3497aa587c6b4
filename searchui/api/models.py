import secrets

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from searchui.accounts.models import digest_of


class Token(models.Model):
    """Lets a program use the API as one user. Only a digest of its secret is kept."""

    name = models.CharField(max_length=100, help_text="What it is for.")
    user = models.ForeignKey(
        User, on_delete=models.CASCADE, help_text="It reads what this user may, while the user is active."
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    def issue(self) -> str:
        """Save the token with a new secret, and return the secret."""
        secret = f"sheaf_{secrets.token_urlsafe(32)}"
        self.digest = digest_of(secret)
        self.save()
        return secret

    @staticmethod
    def user_of(secret: str) -> User | None:
        return User.objects.filter(token__digest=digest_of(secret), is_active=True).first()
