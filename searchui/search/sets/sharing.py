"""Who may read a result set."""

from django.http import HttpRequest

from searchui.search.models import ResultSet
from searchui.search.sets import visitors


def may_read(request: HttpRequest, result_set: ResultSet) -> bool:
    if result_set.private and not visitors.owns(request, result_set.owner):
        return False
    return result_set.sources_visible_to(request.user)
