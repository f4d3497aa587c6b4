"""Bounds every request's body before a view or the CSRF check reads it, and shows what was refused."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from searchui.limits import bodies
from searchui.limits.refusals import Refused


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
        return error.response(request) if isinstance(error, Refused) else None
