"""Talks to one service politely: its credentials, its rate limit, and what its HTTP statuses mean."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from itertools import cycle

from django.utils.text import slugify

from searchui.config import locks
from searchui.sources.backend import SourceError, SourceTimeout
from searchui.sources.credentials import Credentials, user_agent
from searchui.sources.http import rates
from searchui.sources.http.transport import Reply, Request, send

REST_AFTER_429 = 5.0  # seconds, when the service does not say
LOCK_SECONDS = 0.02
FIXES = {
    400: ("It refused the query.", "Check the field names and the filter."),
    401: ("It refused Sheaf's credentials.", "Check the authentication settings and the secret."),
    403: ("It refused access.", "Check the authentication settings, and the account's permissions."),
    404: ("It was not found at its address.", "Check the URL, and the name of the index or collection."),
    429: ("It is getting too many requests. Try again later.", "Lengthen the pause between requests."),
}


@dataclass(frozen=True)
class Client:
    credentials: Credentials
    key: str  # sources with the same key share one rate limit
    limit: rates.Limit

    def send(self, request: Request, deadline: float) -> Reply:
        """Ask once more after a Retry-After that ends in time."""
        headers = {"User-Agent": user_agent(), **self.credentials.headers(), **request.headers}
        for _ in range(2):
            with self.connection(deadline):
                rates.wait_turn(self.key, self.limit, deadline)
                reply = send(replace(request, headers=headers), deadline, self.credentials.ca_file)
            if reply.status not in (429, 503):
                break
            rest = retry_after(reply.headers)
            if rest is not None or reply.status == 429:
                rates.pause(self.key, REST_AFTER_429 if rest is None else rest)
            if rest is None or time.monotonic() + rest >= deadline:
                break
        return reply

    @contextmanager
    def connection(self, deadline: float) -> Iterator[None]:
        """Wait until fewer requests are under way than the service allows."""
        names = [f"service-{slugify(self.key)}-{number}" for number in range(self.limit.at_once)]
        with ExitStack() as held:
            for name in cycle(names):
                if time.monotonic() >= deadline:
                    raise SourceTimeout
                with suppress(TimeoutError):
                    held.enter_context(locks.turn(name, LOCK_SECONDS))
                    break
            yield


def retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("Retry-After", "")
    if not value and headers.get("X-RateLimit-Remaining", "").strip() == "0":
        value = headers.get("X-RateLimit-Reset", "")
    seconds = math.nan
    with suppress(ValueError):
        seconds = float(value)
    with suppress(ValueError, OverflowError):
        seconds = parsedate_to_datetime(value).timestamp() - time.time()
    return None if math.isnan(seconds) else max(seconds, 0)


def status_error(status: int, fix: str = "", detail: str = "") -> SourceError:
    if 300 <= status < 400:
        usual = ("It answered with a redirect.", "Sheaf follows none: set the URL to the final address.")
    else:
        usual = FIXES.get(status, (f"It failed with HTTP {status}.", "Check that the service is healthy."))
    return SourceError(usual[0], fix or usual[1], detail)
