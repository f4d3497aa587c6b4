"""The list of what a visitor has stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from searchui.config import locks
from searchui.search.models import Saved
from searchui.search.page import search_box
from searchui.search.sets import locking, owned, visitors
from searchui.search.sets.expiry import delete_expired
from searchui.search.views.access import not_stored


@require_safe
def saved(request: HttpRequest) -> HttpResponse:
    return listing(request)


@not_stored
def listing(request: HttpRequest, problem: str = "", back: str = "") -> HttpResponse:
    context = {**search_box.from_address(request), "problem": problem, "back": back}
    context |= {"searches": owned.searches(request), "files": owned.files(request)}
    return render(request, "search/saved.html", context, status=409 if problem else 200)


@require_POST
def delete(request: HttpRequest, saved_id: str) -> HttpResponse:
    owner = visitors.owner(request)
    with locks.scope():
        locking.saves_of(owner)
        get_object_or_404(Saved, pk=saved_id, owner=owner).delete()
    delete_expired()
    return redirect("saved")
