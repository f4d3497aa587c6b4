"""A form that an admin sends after their sign-in has ended is handed back, to be sent again.

The fields travel in the page, so the server stores nothing for someone who is not signed in.
"""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from searchui.limits import Refused
from searchui.limits.decorators import count_attempt
from searchui.limits.rates import take_back

CREDENTIALS = ("username", "password")
TOKEN = "csrfmiddlewaretoken"


def can_be_held(request: HttpRequest) -> bool:
    """Only a form of our own pages: another site's must never be given a valid token."""
    own = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    is_page = "HX-Request" not in request.headers
    return request.method == "POST" and is_page and request.headers.get("Origin") in own


def hold(request: HttpRequest) -> HttpResponse:
    if "password" not in request.POST or request.user.is_staff:
        return page(request, AuthenticationForm(request))
    try:
        tallies = count_attempt(request)
    except Refused as refusal:  # its usual page would drop the form
        return page(request, AuthenticationForm(request), str(refusal))
    form = AuthenticationForm(request, request.POST)
    if form.is_valid():
        take_back(tallies)
        login(request, form.get_user())
    return page(request, form)


def page(request: HttpRequest, form: AuthenticationForm, problem: str = "") -> HttpResponse:
    held = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in (*CREDENTIALS, TOKEN)
    ]
    context = {"form": form, "problem": problem, "held": held, "had_files": bool(request.FILES)}
    return render(request, "tuning/held.html", context, status=200 if request.user.is_staff else 403)
