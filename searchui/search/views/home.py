"""The first page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from searchui.search.page import search_box
from searchui.search.sets import uploads, visitors
from searchui.search.views.access import not_stored


@require_safe
@not_stored
def home(request: HttpRequest) -> HttpResponse:
    box = search_box.from_address(request)
    response = render(request, "search/home.html", {**box, **uploads.LIMITS})
    if box["tab"] and box["tab"].name == request.GET.get("tab"):
        visitors.remember_tab(request, response, box["tab"].name)
    return response
