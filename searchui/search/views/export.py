"""Downloads of the selected results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Group, Result
from searchui.limits import rate_limited
from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets import links
from searchui.search.sets.full_texts import FullTexts
from searchui.search.sets.marks import marks_of
from searchui.search.views.access import not_stored, with_result_set


@rate_limited("regroup")
@require_safe
@not_stored
@with_result_set
def export(request: HttpRequest, result_set: ResultSet, clustering_id: str, ending: str) -> HttpResponse:
    if ending not in FORMATS:
        raise Http404
    clustering = get_object_or_404(result_set.clusterings, pk=clustering_id)
    return download(request, clustering, ending, request.GET)


def download(
    request: HttpRequest, clustering: Clustering, ending: str, state: QueryDict | None = None
) -> HttpResponse:
    """A file in one of FORMATS, of the results that `state` selects, or else of all."""
    selection = Selection(clustering, state or QueryDict(), marks_of(request, clustering.result_set))
    if selection.missing:  # the page says so, where a file would pass for that folder's
        return redirect(selection.link(folder=[*selection.keys, *selection.missing]))
    text = FORMATS[ending].write(gather(request, selection))
    return attachment(
        text, FORMATS[ending].media_type, [clustering.result_set.title, selection.title], ending
    )


def attachment(text: str, media_type: str, names: Sequence[str], ending: str) -> HttpResponse:
    stem = slugify(" ".join(name.replace(".", " ")[:30] for name in names), allow_unicode=True) or "results"
    response = HttpResponse(text, content_type=f"{media_type}; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{stem}.{ending}"))
    return response


def gather(request: HttpRequest, selection: Selection) -> Export:
    places = {position: place for place, position in enumerate(selection.positions)}
    full_texts = FullTexts(selection.result_set, request.user)

    def result(position: int) -> Result:
        hit = full_texts.at(position)
        if not hit.url and (entry := links.hit_url(hit)):
            hit = replace(hit, url=request.build_absolute_uri(entry))
        return Result(position + 1, hit, selection.marks.get(position, ""))

    def members(folder: Folder) -> list[int]:
        return [places[position] for position in folder.positions if position in places]

    def groups(folders: Iterable[Folder]) -> list[Group]:
        return [
            Group(folder.label, folder.score or 0, documents, groups(folder.children))
            for folder in folders
            if (documents := members(folder))
        ]

    tree = selection.tree
    return Export(
        selection.result_set.query,
        list(map(result, places)),
        groups(tree.top),
        members(tree.other),
        selection.result_set.reading.get("other_columns", ()),
    )
