from django.db import models


class Tally(models.Model):
    """How often someone did one thing in one window of time."""

    key = models.CharField(primary_key=True, max_length=32)  # a keyed digest, new in each window
    count = models.PositiveIntegerField()
    ends = models.BigIntegerField()  # in seconds since 1970

    def __str__(self) -> str:
        return self.key
