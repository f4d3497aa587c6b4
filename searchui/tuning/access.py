"""Tuning and managing studies are for staff. The check is by address, so that no view can forget it."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.csrf import csrf_failure

from searchui.tuning import held_forms

Respond = Callable[[HttpRequest], HttpResponse]

STAFF_PATHS = ("/tuning/", "/studies/manage/")


def staff_only(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(STAFF_PATHS):
            return respond(request)
        if request.user.is_staff:
            response = respond(request)
        elif held_forms.can_be_held(request):
            response = held_forms.hold(request)
        elif request.user.is_authenticated or "HX-Request" in request.headers:
            response = render(request, "tuning/refused.html", {"next": way_back(request)}, status=403)
        else:
            response = redirect_to_login(way_back(request))
        patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware


def way_back(request: HttpRequest) -> str:
    """Where to go after signing in. A form's address may be no page."""
    if request.method in ("GET", "HEAD"):
        return request.get_full_path()
    return next(path for path in STAFF_PATHS if request.path_info.startswith(path))


def stale_token(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the CSRF token, so the forms in an admin's other tabs have the old one."""
    if request.path_info.startswith(STAFF_PATHS) and held_forms.can_be_held(request):
        return held_forms.hold(request)
    return csrf_failure(request, reason)
