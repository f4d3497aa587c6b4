"""The one way to a stored result set, so that expiry and privacy are checked on every read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from searchui.search import links, page
from searchui.search.models import ResultSet

View = Callable[..., HttpResponse]


def with_result_set(view: View) -> View:
    """Call the view with the set that `set_id` names, if this visitor may see it."""

    @wraps(view)
    def checked(request: HttpRequest, set_id: str, **kwargs: Any) -> HttpResponse:
        result_set = ResultSet.objects.exclude(ResultSet.expired()).filter(pk=set_id).first()
        if result_set and result_set.is_visible_to(request.user):
            return view(request, result_set, **kwargs)
        if wants_fragment(request):  # a refusal needs the whole page
            return HttpResponseClientRedirect(request.get_full_path())
        if result_set and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        query, sources = request.GET.get("q", ""), request.GET.getlist("source")
        context = page.search_box(request, query, sources) | {"again": links.search_url(query, sources)}
        return render(request, "search/expired.html", context, status=410)

    return checked


def wants_fragment(request: HttpRequest) -> bool:
    htmx = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request
