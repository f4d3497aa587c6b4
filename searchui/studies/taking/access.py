"""Who is taking part. A cookie that is sent to this study alone holds their token."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.shortcuts import get_object_or_404, redirect
from django_htmx.http import HttpResponseClientRedirect

from searchui.search.views.access import View, not_stored, wants_fragment
from searchui.studies.models import Participant, Study

COOKIE = "sheaf_participant"

writing = threading.Lock()


def participant_of(request: HttpRequest, study: Study) -> Participant | None:
    token = request.COOKIES.get(COOKIE, "")
    return study.participants.filter(token=token).first() if token.isalnum() else None


def remember(response: HttpResponse, participant: Participant) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        participant.token,
        timedelta(days=90),
        path=participant.study.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def forget(response: HttpResponse, study: Study) -> HttpResponse:
    response.delete_cookie(COOKIE, path=study.get_absolute_url(), samesite="Lax")
    return response


def may_go_on(participant: Participant) -> bool:
    return participant.study.is_open or participant.preview


def go_on(request: HttpRequest, study: Study) -> HttpResponse:
    """To wherever this browser's participant has got."""
    response = redirect("study-step", study.pk)
    return HttpResponseClientRedirect(response.url) if wants_fragment(request) else response


def in_turn(view: View) -> View:
    """SQLite's waiting writers poll, so among dozens one can lose for longer than its timeout.

    Participants write on nearly every request, so they queue here, and one in each worker asks at a time.
    """

    @wraps(view)
    def queued(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method != "POST" or connection.vendor != "sqlite":
            return view(request, **kwargs)
        with suppress(RawPostDataException):  # the CSRF check has read it
            _ = request.body  # first, so that a slow sender holds nobody up
        with writing:
            return view(request, **kwargs)

    return queued


def with_study(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def found(request: HttpRequest, study_id: str, **kwargs: Any) -> HttpResponse:
        response = view(request, get_object_or_404(Study, pk=study_id), **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    return not_stored(found)
