"""Sheds costly requests that queued too long, so that an overloaded server catches up."""

from contextvars import ContextVar

from searchui.limits.refusals import Busy

LONGEST_WAIT = 3  # seconds

waited = ContextVar("waited", default=0.0)  # for a thread, as the server tells each request


def check() -> None:
    if waited.get() > LONGEST_WAIT:
        raise Busy("The server has more requests than it can answer. Try again in a few seconds.", 5)
