"""One document of a local collection: its page, and the file that it was read from."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from searchui.documents.original import HTML, PDF, TEXT
from searchui.search.page import hits, search_box
from searchui.search.sets import links
from searchui.search.views.access import not_stored
from searchui.search.views.refusal import refuse
from searchui.sources.backend import SourceError
from searchui.sources.collections import local
from searchui.sources.models import Source

# The sandbox runs no script or form, and gives the file an origin of its own. It loads nothing from anywhere.
FILE_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "frame-ancestors 'none'"
)
# Some browsers' viewers refuse a sandboxed PDF. Its type keeps it from being taken for a page.
PDF_POLICY = "script-src 'none'; frame-ancestors 'none'"
SHOWN_AS = {PDF: PDF, HTML: f"{HTML}; charset=utf-8", TEXT: f"{TEXT}; charset=utf-8"}


def with_collection(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Call the view with the collection that `source_name` names, if this visitor may search it now."""

    @wraps(view)
    def checked(request: HttpRequest, source_name: str, key: str) -> HttpResponseBase:
        collections = {each.name: each for each in Source.visible_to(request.user) if not each.remote}
        source = collections.get(source_name)
        if source is None and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if source is None:
            raise Http404
        try:
            collection = local.LocalCollection(source)
        except SourceError as error:
            return refuse(request, f"{source} is not available. {error}", status=503)
        return view(request, collection, key)

    return checked


@require_safe
@not_stored
@with_collection
def entry(request: HttpRequest, collection: local.LocalCollection, key: str) -> HttpResponse:
    source = collection.source
    if (record := collection.entry(key)) is None:
        raise Http404
    context = {
        "source": source,
        "record": record,
        "details": hits.row(0, record, {}).details,
        "file_url": links.file_url(source.name, key) if collection.index.file_of(key) else "",
    }
    return render(
        request, "search/entry.html", {**search_box.for_query(request, "", [source.name]), **context}
    )


@require_safe
@not_stored
@with_collection
def file(request: HttpRequest, collection: local.LocalCollection, key: str) -> HttpResponseBase:
    if (kept := collection.index.file_of(key)) is None:
        return redirect("entry", collection.source.name, key)
    headers = {
        "Content-Security-Policy": PDF_POLICY if kept.media_type == PDF else FILE_POLICY,
        "X-Content-Type-Options": "nosniff",
        "Content-Encoding": "identity",  # or a large PDF would be compressed anew for each reader
    }
    return FileResponse(
        kept.path.open("rb"),
        as_attachment=kept.media_type not in SHOWN_AS,
        filename=kept.name,
        content_type=SHOWN_AS.get(kept.media_type, kept.media_type),
        headers=headers,
    )
