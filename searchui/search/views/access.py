"""The one way to a stored result set, so that expiry and privacy are checked on every read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django_htmx.http import HttpResponseClientRedirect

from searchui.limits.slots import LARGE, clustering_slot
from searchui.search.models import ResultSet
from searchui.search.page import search_box
from searchui.search.sets import json_cache, links, showing, visitors
from searchui.search.sets.sharing import obstacle

View = Callable[..., HttpResponse]

not_stored = cache_control(private=True, no_store=True)


def with_result_set(view: View) -> View:
    """Call the view with the set that `set_id` names, if and as this visitor may see it."""

    @wraps(view)
    def checked(request: HttpRequest, set_id: str, **kwargs: Any) -> HttpResponse:
        result_set = ResultSet.find(set_id)
        reason = obstacle(request, result_set) if result_set else "gone"
        if result_set and not reason:
            # A large set makes a job of every click, though never of the largest kind.
            with clustering_slot(LARGE.above if result_set.size > json_cache.MAX_CHARACTERS else 0):
                showing.fit_to(request, result_set)
                # The key comes with the page, or two quick first marks would each get their own.
                return visitors.remember_owner(request, view(request, result_set, **kwargs))
        if wants_fragment(request):  # a refusal needs the whole page
            return HttpResponseClientRedirect(request.get_full_path())
        if reason == "sign-in":
            return redirect_to_login(request.get_full_path())
        box = search_box.from_address(request)
        again = links.search_url(box["query"], request.GET.getlist("source"), box["limit"])
        context = {**box, "again": again, "reason": reason}
        return render(request, "search/unavailable.html", context, status=410)

    return checked


def for_owner(view: View) -> View:
    """Goes under `with_result_set`: a shared upload is for others to read, never to change."""

    @wraps(view)
    def checked(request: HttpRequest, result_set: ResultSet, **kwargs: Any) -> HttpResponse:
        if not (result_set.upload_id and visitors.owns(request, result_set.owner)):
            raise Http404
        return view(request, result_set, **kwargs)

    return checked


def wants_fragment(request: HttpRequest) -> bool:
    htmx = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request
