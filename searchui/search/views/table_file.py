from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from searchui.limits import rate_limited
from searchui.search.models import ResultSet
from searchui.search.page import cross_table
from searchui.search.views.access import not_stored, selection_in, with_result_set
from searchui.search.views.export import attachment


@rate_limited("regroup")
@require_safe
@not_stored
@with_result_set
def download(request: HttpRequest, result_set: ResultSet, clustering_id: str) -> HttpResponse:
    """The table of folders against a facet, for a spreadsheet."""
    selection = selection_in(request, result_set, clustering_id)
    return attachment(cross_table.as_csv(selection), "text/csv", [result_set.title, "table"], "csv")
