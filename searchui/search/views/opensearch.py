"""The description by which a browser adds Sheaf as a search engine."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe


@require_safe
def description(request: HttpRequest) -> HttpResponse:
    # The address names no tab, so a query goes where the visitor's last pick sends it, as in the box.
    paths = {"home": reverse("home"), "search": reverse("search"), "icon": static("sheaf/icon.svg")}
    context = {name: request.build_absolute_uri(path) for name, path in paths.items()}
    return render(request, "search/opensearch.xml", context, "application/opensearchdescription+xml")
