"""Keeps a service's rate limit and its Retry-After, across all workers."""

import math
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction

from searchui.config import locks
from searchui.sources.backend import SourceError
from searchui.sources.models import Rate

LONGEST_PAUSE = 24 * 3600  # a daily allowance is back by then, whatever a header says
# A service counts a request when it arrives, and some take longer to get there than others.
SLACK_SECONDS = 0.15
REMEMBERED = 200  # requests, since another source of the service may have a longer limit


@dataclass(frozen=True)
class Limit:
    """So many requests in any span of so many seconds, which may all go at once."""

    requests: int = 1
    seconds: float = 0
    at_once: int = 0  # how many may be under way. Here and below, 0 sets no limit.
    monthly: int = 0  # in a calendar month, by UTC


class RateLimited(SourceError):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            f"It has had too many requests. Try again in {in_words(seconds)}.",
            "Wait, or ask the service for a higher limit and shorten the pause.",
        )


def in_words(seconds: float) -> str:
    for unit, length in (("days", 24 * 3600), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{math.ceil(seconds / length)} {unit}"
    return f"{math.ceil(seconds)} s"


def wait_turn(service: str, limit: Limit, deadline: float) -> None:
    """Sleep until a request may go.

    Raises RateLimited at once if that is after `deadline`, a value of time.monotonic().
    """
    while (wait := take_turn(service, limit)) > 0:
        if time.monotonic() + wait >= deadline:
            raise RateLimited(wait)
        time.sleep(wait)


def take_turn(service: str, limit: Limit) -> float:
    """Return 0 and take the turn, or else the seconds to the next one.

    No turn is booked ahead, so one that goes unused or falls into a later pause costs nothing.
    """
    wait = seconds_to_turn(rate_of(service), limit, time.time())
    if wait or not (limit.seconds or limit.monthly):
        return wait  # without taking the database's lock
    with transaction.atomic():
        hold(service)
        rate, now = rate_of(service), time.time()
        if wait := seconds_to_turn(rate, limit, now):  # another worker was quicker
            return wait
        if now >= rate.month_ends:
            rate.month_ends, rate.month_count = end_of_month(now), 0
        rate.month_count += 1
        rate.recent = [*rate.recent, now][-max(limit.requests, REMEMBERED) :]
        rate.save()
    return 0


def hold(service: str) -> None:
    locks.hold(f"rate {service}")  # it may have no row yet


def rate_of(service: str) -> Rate:
    return Rate.objects.filter(service=service).first() or Rate(service)


def seconds_to_turn(rate: Rate, limit: Limit, now: float) -> float:
    turn = max(now, rate.paused_until)
    if limit.seconds and len(rate.recent) >= limit.requests:
        span = limit.seconds + min(limit.seconds / 2, SLACK_SECONDS)
        turn = max(turn, rate.recent[-limit.requests] + span)
    if limit.monthly and rate.month_count >= limit.monthly:
        turn = max(turn, rate.month_ends)
    return turn - now


def end_of_month(now: float) -> float:
    today = datetime.fromtimestamp(now, UTC)
    return datetime(today.year + today.month // 12, today.month % 12 + 1, 1, tzinfo=UTC).timestamp()


def pause(service: str, seconds: float) -> None:
    """Send nothing for this long, as a Retry-After header asks. A longer pause stands."""
    until = time.time() + min(seconds, LONGEST_PAUSE)
    with transaction.atomic():
        hold(service)
        Rate.objects.get_or_create(service=service)
        Rate.objects.filter(service=service, paused_until__lt=until).update(paused_until=until)
