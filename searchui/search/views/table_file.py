from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from searchui.limits import rate_limited
from searchui.search.explore.selection import Selection
from searchui.search.models import ResultSet
from searchui.search.page import cross_table
from searchui.search.sets.marks import marks_of
from searchui.search.views.access import not_stored, with_result_set
from searchui.search.views.export import attachment


@rate_limited("regroup")
@require_safe
@not_stored
@with_result_set
def download(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    """The table of folders against a facet, for a spreadsheet."""
    clustering = get_object_or_404(result_set.clusterings, pk=clustering_id)
    selection = Selection(clustering, request.GET, marks_of(request, result_set))
    return attachment(cross_table.as_csv(selection), "text/csv", [result_set.title, "table"], "csv")
