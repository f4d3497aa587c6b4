"""Rate limits, counted in the database so that all workers and machines agree."""

import ipaddress
import math
import time
from typing import NamedTuple

from django.conf import settings
from django.db import OperationalError, connection
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from searchui.limits import backlog, disk
from searchui.limits.refusals import TooMany


class Rate(NamedTuple):
    most: int
    minutes: int
    what: str


# Those that go by address leave room for forty people behind one.
RATES = {
    "search": Rate(600, 1, "searches"),
    "regroup": Rate(1200, 1, "requests for new folders, graphs or similar results"),
    "update": Rate(200, 10, "updates"),
    "upload": Rate(200, 10, "uploads"),
    "api": Rate(600, 1, "API requests"),
    "enrol": Rate(400, 10, "new participants"),
    "sign-in": Rate(200, 15, "failed sign-ins from one address"),
    "password": Rate(10, 15, "failed sign-ins to one account"),
    "account": Rate(100, 15, "failed sign-ins to one account from all addresses"),
}
# One statement, which SQLite and PostgreSQL both run atomically. The ORM would need three.
COUNT = (
    'INSERT INTO limits_tally ("key", "count", "ends") VALUES (%s, 1, %s) '
    'ON CONFLICT ("key") DO UPDATE SET "count" = limits_tally."count" + 1 RETURNING "count"'
)
TAKE_BACK = 'UPDATE limits_tally SET "count" = "count" - 1 WHERE "key" = %s'


def rate_limit(request: HttpRequest, kind: str) -> None:
    """Count a request of a kind in RATES against `request.user`, or else against the address.

    Raises TooMany past the limit, and Busy if the server is behind with its requests.
    """
    backlog.check()
    try:
        count(kind, f"account {request.user.pk}" if request.user.is_authenticated else address_of(request))
    except OperationalError as error:
        if not disk.means_full(error):  # exporting goes on, also where the database has no spare room
            raise


def count(kind: str, who: str) -> str:
    """Add one to a tally, and return its key."""
    rate, now = RATES[kind], time.time()
    seconds = rate.minutes * 60
    ends = int(now // seconds + 1) * seconds
    key = salted_hmac(f"{kind} {ends}", who, algorithm="sha256").hexdigest()[:32]
    with connection.cursor() as cursor:
        cursor.execute(COUNT, [key, ends])
        [(counted,)] = cursor.fetchall()
    most = math.ceil(rate.most * settings.RATE_FACTOR)
    if counted > most:
        period = "a minute" if rate.minutes == 1 else f"in {rate.minutes} minutes"
        wait = math.ceil(ends - now)
        again = f"{wait} s" if wait < 120 else f"{math.ceil(wait / 60)} minutes"
        raise TooMany(f"The limit is {most:,} {rate.what} {period}. Try again in {again}.", wait)
    return key


def take_back(keys: list[str]) -> None:
    """Undo one `count` of each of these tallies."""
    with connection.cursor() as cursor:
        cursor.executemany(TAKE_BACK, [[key] for key in keys])


def address_of(request: HttpRequest) -> str:
    """Each proxy appends the address that it heard from. What stands before those, the sender made up."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [hop.strip() for hop in [*forwarded, request.META.get("REMOTE_ADDR", "")] if hop.strip()]
    hop = hops[-1 - settings.PROXIES :][0] if hops else ""
    if hop.startswith("[") or hop.count(":") == 1:  # some proxies add the port
        hop = hop.lstrip("[").rpartition("]" if "]" in hop else ":")[0]
    try:
        address = ipaddress.ip_address(hop)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):  # one household has a whole /64
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return str(address)
