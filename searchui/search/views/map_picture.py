from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from clustering.display import svg, treemap
from searchui.documents.markup import one_line
from searchui.limits import rate_limited
from searchui.search.models import ResultSet
from searchui.search.views.access import not_stored, selection_in, with_result_set
from searchui.search.views.export import attachment


@rate_limited("regroup")
@require_safe
@not_stored
@with_result_set
def download(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    """The map as a picture. It has no links, so passing it on gives nobody the way to the results."""
    selection = selection_in(request, result_set, clustering_id)
    drawn = treemap.draw(selection.tree.top, selection.tree.other, svg.WIDTH, svg.HEIGHT)
    picture = svg.picture(drawn, f"Folders of {one_line(result_set.title)}", "result")
    return attachment(picture, "image/svg+xml", [result_set.title, "map"], "svg")
