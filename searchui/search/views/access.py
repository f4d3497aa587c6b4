"""The one way to a stored result set, so that expiry and privacy are checked on every read."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django_htmx.http import HttpResponseClientRedirect

from searchui.config.prepared import Blank, prepared
from searchui.limits.refusals import Gone
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering, ResultSet
from searchui.search.page import search_box
from searchui.search.sets import json_cache, links, showing, visitors
from searchui.search.sets.copies import forwards
from searchui.search.sets.copies.forwards import Outdated
from searchui.search.sets.marks import marks_of
from searchui.search.sets.sharing import obstacle

View = Callable[..., HttpResponse]

POSITIONS = ("like", "work", "result")  # the parameters that name one
FOLDER_CLICK = {"q", "source", "limit", "folder", "page"}

not_stored = cache_control(private=True, no_store=True)


def with_result_set(view: View) -> View:
    """Call the view with the set that `set_id` names, if and as this visitor may see it."""

    def shown(request: HttpRequest, result_set: ResultSet, **kwargs: Any) -> HttpResponse:
        with nullcontext() if is_folder_click(request) else showing.slot_for_all_of(result_set):
            showing.fit_to(request, result_set)
            # The key comes with the page, or two quick first marks would each get their own.
            return visitors.remember_owner(request, view(request, result_set, **kwargs))

    @wraps(view)
    def checked(request: HttpRequest, set_id: str, **kwargs: Any) -> HttpResponse:
        result_set = forwards.latest(request, set_id)
        reason = obstacle(request, result_set) if result_set else "gone"
        if result_set and not reason and result_set.pk != set_id:
            return forward(request, set_id, kwargs.get("clustering_id", ""), result_set)
        if result_set and not reason:
            try:
                return shown(request, result_set, **kwargs)
            except (IntegrityError, KeyError, ObjectDoesNotExist) as error:
                now = forwards.latest(request, set_id)
                if now is None or now != result_set or obstacle(request, now):  # under the view's hands
                    return checked(request, set_id, **kwargs)
                if not isinstance(error, ObjectDoesNotExist):
                    raise
                # An earlier or a later set has gone. A page can be made again, but a change must not be.
                if request.method == "POST":
                    raise Gone from error
                return shown(request, now, **kwargs)
        if wants_fragment(request):  # a refusal needs the whole page
            return HttpResponseClientRedirect(request.get_full_path())
        if reason == "sign-in":
            return redirect_to_login(request.get_full_path())
        box = search_box.from_address(request)
        again = links.search_url(box["query"], request.GET.getlist("source"), box["limit"])
        context = {**box, "again": again, "reason": reason}
        return render(request, "search/unavailable.html", context, status=410)

    return checked


def forward(request: HttpRequest, set_id: str, clustering_id: str, revision: ResultSet) -> HttpResponse:
    """To the same address in a set's revision. One that names a position leads only to its folders."""
    is_change = request.method == "POST"
    if is_change and wants_fragment(request):
        raise Outdated
    if is_change:
        messages.info(request, f"{Outdated.cause}, so it changed nothing more.", extra_tags="copies")
    state, counterpart = request.GET.copy(), forwards.counterpart_id(clustering_id, revision.pk)
    dropped = [state.pop(name) for name in POSITIONS if name in state]
    if not (clustering_id or is_change):
        path = request.path.replace(set_id, revision.pk)
    elif not revision.clusterings.filter(pk=counterpart).exists():
        path = reverse("recluster", args=[revision.pk])
    elif is_change or dropped:
        path = reverse("results", args=[revision.pk, counterpart])
    else:
        path = request.path.replace(f"{set_id}/{clustering_id}", f"{revision.pk}/{counterpart}")
    url = f"{path}?{state.urlencode()}"
    return HttpResponseClientRedirect(url) if wants_fragment(request) else redirect(url)


@prepared
def without_folders(set_id: Blank, clustering_id: Blank) -> QuerySet[Clustering]:
    return Clustering.objects.defer("folders").filter(result_set=set_id, pk=clustering_id)


def clustering_in(result_set: ResultSet, clustering_id: str) -> Clustering:
    if not (found := without_folders(result_set.pk, clustering_id)):
        raise Http404
    found[0].result_set = result_set
    json_cache.load_folders(found[0])
    return found[0]


def selection_in(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> Selection:
    """What the request's address picks, with its visitor's marks and folders."""
    return Selection(clustering_in(result_set, clustering_id), request.GET, marks_of(request, result_set))


def for_owner(view: View) -> View:
    """Goes under `with_result_set`: a shared upload is for others to read, never to change."""

    @wraps(view)
    def checked(request: HttpRequest, result_set: ResultSet, **kwargs: Any) -> HttpResponse:
        if not (result_set.upload_id and visitors.owns(request, result_set.owner)):
            raise Http404
        return view(request, result_set, **kwargs)

    return checked


def is_folder_click(request: HttpRequest) -> bool:
    """It reads only the hits that it shows, so it need not wait for a turn."""
    is_results = request.resolver_match is not None and request.resolver_match.url_name == "results"
    return is_results and wants_fragment(request) and request.GET.keys() <= FOLDER_CLICK


def wants_fragment(request: HttpRequest) -> bool:
    htmx = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request
