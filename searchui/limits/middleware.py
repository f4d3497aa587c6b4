"""Applies the limits to the site's pages, before a view or the CSRF check reads the body."""

import threading
import unicodedata
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.db.models import F
from django.http import HttpRequest, HttpResponse

from searchui.limits import bodies
from searchui.limits.models import Tally
from searchui.limits.rates import address_of, count, rate_limit
from searchui.limits.refusals import Refused

SIGN_INS = {"sign-in", "admin:login"}
UPLOADS = {"upload", "upload-columns"}
COSTLY_PARAMETERS = {"regroup", "related", "like"}

# SQLite's waiting writers poll, so among dozens one can lose for longer than its timeout. Participants
# write on nearly every request, so they queue here, and only one in each worker asks for the database.
participants_turn = threading.Lock()


class Limits:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_participants_post(request) and connection.vendor == "sqlite":
            _ = request.body  # first, so that a slow sender holds nobody up
            with participants_turn:
                return self.respond(request)
        response = self.respond(request)
        # A sign-in is counted before its password is checked, so that guesses sent at once all count.
        if (attempt := request.META.get("sheaf.attempt")) and response.status_code == 302:
            Tally.objects.filter(key__in=attempt).update(count=F("count") - 1)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        try:
            apply(request, request.resolver_match.view_name if request.resolver_match else "")
        except Refused as refusal:
            return refusal.response(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error.response(request) if isinstance(error, Refused) else None


def apply(request: HttpRequest, view: str) -> None:
    """The API counts its own requests, once it knows the token. Nothing counts a participant's answers."""
    posted = request.method == "POST"
    if view != "upload":  # which refuses on the page that has its form
        bodies.check_length(request)
    if view == "search":
        rate_limit(request, "search")
    elif view == "recluster" or is_costly(request, view):
        rate_limit(request, "regroup")
    elif posted and view in UPLOADS:
        rate_limit(request, "upload")
    elif posted and view == "study":
        count("enrol", address_of(request))
    elif posted and view in SIGN_INS:
        request.META["sheaf.attempt"] = count_sign_in(request)


def is_participants_post(request: HttpRequest) -> bool:
    path = request.path_info
    taking_part = path.startswith("/studies/") and not path.startswith("/studies/manage/")
    return taking_part and request.method == "POST" and bodies.length_of(request) <= bodies.SMALL_BYTES


def is_costly(request: HttpRequest, view: str) -> bool:
    if view in {"export", "map"}:
        return True
    return view == "results" and bool(
        COSTLY_PARAMETERS & {*request.GET} or request.GET.get("view") == "graph"
    )


def count_sign_in(request: HttpRequest) -> list[str]:
    """The account's own tally comes last, so that one address cannot lock its owner out."""
    name = unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:200])  # as the form does
    address = address_of(request)
    return [count("password", f"{address} {name}"), count("sign-in", address), count("account", name)]
