"""Keeps a service's rate limit and its Retry-After, across all workers."""

import math
import time

from django.db import transaction

from searchui.sources.backend import SourceError
from searchui.sources.models import Rate

LONGEST_PAUSE = 24 * 3600  # a daily allowance is back by then, whatever a header says


class RateLimited(SourceError):
    def __init__(self, seconds: float) -> None:
        wait = f"{math.ceil(seconds)} s" if seconds < 120 else f"{math.ceil(seconds / 60)} minutes"
        super().__init__(
            f"It has had too many requests. Try again in {wait}.",
            "Wait, or raise the service's limit with an API key or SHEAF_CONTACT.",
        )


def wait_turn(service: str, interval: float, deadline: float) -> None:
    """Sleep until a request may go, `interval` seconds after the last one.

    Raises RateLimited at once if that is after `deadline`, a value of time.monotonic().
    """
    while (wait := take_turn(service, interval)) > 0:
        if time.monotonic() + wait >= deadline:
            raise RateLimited(wait)
        time.sleep(wait)


def take_turn(service: str, interval: float) -> float:
    """Return 0 and take the turn, or else the seconds to the next one.

    No turn is booked ahead, so one that goes unused or falls into a later pause costs nothing.
    """
    rate = Rate.objects.filter(service=service).first() or Rate(service)
    now = time.time()
    wait = max(rate.next_turn, rate.paused_until) - now
    if wait > 0 or not interval:
        return max(wait, 0)
    with transaction.atomic():
        Rate.objects.get_or_create(service=service)
        now = time.time()  # waiting for the lock took time
        free = Rate.objects.filter(service=service, next_turn__lte=now, paused_until__lte=now)
        if free.update(next_turn=now + interval):
            return 0
    return take_turn(service, interval)  # another worker was quicker


def pause(service: str, seconds: float) -> None:
    """Send nothing for this long, as a Retry-After header asks. A longer pause stands."""
    until = time.time() + min(seconds, LONGEST_PAUSE)
    with transaction.atomic():
        Rate.objects.get_or_create(service=service)
        Rate.objects.filter(service=service, paused_until__lt=until).update(paused_until=until)
