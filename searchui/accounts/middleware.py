"""Keeps visitors out when SHEAF_SIGN_IN_ONLY is set. What is not named here is closed."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django_htmx.http import HttpResponseClientRedirect

from searchui.limits.refusals import API_PATHS, wants_json

Respond = Callable[[HttpRequest], HttpResponse]

OPEN_PATHS = {"/sign-in", "/welcome", "/admin/login/"}


def sign_in_only(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.SIGN_IN_ONLY or request.path_info in OPEN_PATHS or request.user.is_authenticated:
            return respond(request)
        if request.path_info.startswith(API_PATHS) and "Authorization" in request.headers:
            return respond(request)  # the API checks the token
        if wants_json(request):
            problem = {"error": "This site is for signed-in users. Sign in, or send a token to the API."}
            return JsonResponse(problem, status=401, headers={"WWW-Authenticate": "Bearer"})
        if "HX-Request" in request.headers:  # signing in needs the whole page
            return HttpResponseClientRedirect(request.get_full_path())
        return redirect_to_login(request.get_full_path())

    return middleware
