"""The page of one document in a local collection."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from searchui.search.page import search_box
from searchui.search.views.access import not_stored
from searchui.search.views.refusal import refuse
from searchui.sources.backend import SourceError
from searchui.sources.collections import local
from searchui.sources.models import Source


@require_safe
@not_stored
def entry(request: HttpRequest, source_name: str, key: str) -> HttpResponse:
    source = Source.visible_to(request.user).filter(name=source_name, kind=local.KIND).first()
    if source is None and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    try:
        record = source and local.LocalCollection(source).index.get(key)
    except SourceError as error:
        return refuse(request, f"{source} is not available. {error}", status=503)
    if record is None:
        raise Http404
    context = {**search_box.for_query(request, "", [source_name]), "source": source, "record": record}
    return render(request, "search/entry.html", context)
