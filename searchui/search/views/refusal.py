"""Says why a request cannot be done, on the first page or as JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from searchui.search.page import search_box
from searchui.search.sets import uploads


def refuse(request: HttpRequest, problem: str, status: int = 400, back: str = "") -> HttpResponse:
    if request.GET.get("format") == "json":
        return JsonResponse({"error": problem}, status=status)
    context = {**search_box.from_address(request), **uploads.LIMITS, "problem": problem, "back": back}
    return render(request, "search/home.html", context, status=status)
