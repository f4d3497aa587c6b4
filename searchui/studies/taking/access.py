"""Who is taking part, by a cookie that is sent to this study alone.

The browser in which they agreed holds their token. One that resumed by their panel id, which others may
know, holds only their signed pseudonym: it can go on with the study, but never withdraw them.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db import connection
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from searchui.search.views.access import View, not_stored, wants_fragment
from searchui.studies.models import Participant, Study

COOKIE = "sheaf_participant"
RESUMED = "resumed participant"  # the signature's salt

writing = threading.Lock()


def owner_of(request: HttpRequest, study: Study) -> Participant | None:
    """The participant who agreed in this browser."""
    token = request.COOKIES.get(COOKIE, "")
    return study.participants.filter(token=token).first() if token.isalnum() else None


def participant_of(request: HttpRequest, study: Study) -> Participant | None:
    """The participant who agreed or resumed in this browser."""
    try:
        pseudonym = Signer(salt=RESUMED).unsign(request.COOKIES.get(COOKIE, ""))
    except BadSignature:
        return owner_of(request, study)
    return study.participants.filter(pseudonym=pseudonym).first()


def remember(response: HttpResponse, participant: Participant, *, as_owner: bool) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        participant.token if as_owner else Signer(salt=RESUMED).sign(participant.pseudonym),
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
        if study := Study.objects.filter(pk=study_id).first():
            response = view(request, study, **kwargs)
        elif wants_fragment(request):
            response = HttpResponseClientRedirect(request.path)
        else:
            response = render(request, "studies/taking/missing.html", status=404)
        response["X-Robots-Tag"] = "noindex"
        return response

    return not_stored(found)
