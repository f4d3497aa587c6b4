"""Sheds costly requests that queued too long, so that an overloaded server catches up."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any

from searchui.limits.refusals import Busy

LONGEST_WAIT = 3  # seconds

waited = ContextVar("waited", default=0.0)


class TimedPool(ThreadPoolExecutor):
    """Tells each request how long it waited for its thread."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        queued = time.monotonic()

        def run() -> Any:
            waited.set(time.monotonic() - queued)
            return fn(*args, **kwargs)

        return super().submit(run)


def check() -> None:
    if waited.get() > LONGEST_WAIT:
        raise Busy("The server has more requests than it can answer. Try again in a few seconds.", 5)
