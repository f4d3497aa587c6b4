"""Tuning and managing studies are for staff. The check is by address, so that no view can forget it."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control

Respond = Callable[[HttpRequest], HttpResponse]

STAFF_PATHS = ("/tuning/", "/studies/manage/")


def staff_only(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(STAFF_PATHS):
            return respond(request)
        if request.user.is_staff:
            response = respond(request)
        elif request.user.is_authenticated or "HX-Request" in request.headers:
            response = render(request, "tuning/refused.html", status=403)
        else:
            response = redirect_to_login(request.get_full_path())
        patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware
