"""Guards the disk, bounds a request's body before anything reads it, and shows what was refused."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from searchui.config import locks
from searchui.config.sqlite_log import empty_log
from searchui.limits import bodies, disk
from searchui.limits.refusals import Busy, Full, Gone, Refused


def disk_guard(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with disk.guarded():
            return respond(request)

    return middleware


class Limits:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.respond(request)

    def process_view(self, request: HttpRequest, view: object, *_: Any) -> HttpResponse | None:
        try:
            if not getattr(view, "checks_own_length", False):
                bodies.check_length(request)
        except Refused as refusal:
            return refusal.response(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if disk.means_full(error):
            empty_log()  # a failed write leaves it large
            error = Full(disk.MESSAGE)
        elif locks.means_busy(error):
            error = Busy("Another change to the same thing is taking long. Try again in a few seconds.", 5)
        elif locks.means_gone(error):
            error = Gone()
        return error.response(request) if isinstance(error, Refused) else None
