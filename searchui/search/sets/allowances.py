"""Bounds the clusterings of one set, without letting one reader use up another's."""

from django.http import HttpRequest

from clustering import ClusteringError
from searchui.search.models import ResultSet
from searchui.search.sets import visitors

MAX_CLUSTERINGS = 200  # in each allowance
OWNERS = "owner"
GUESTS = ""  # one for all of them, since a new cookie costs nothing


def allowance_of(request: HttpRequest, result_set: ResultSet) -> str:
    if request.user.is_authenticated:
        return visitors.owner(request)
    asked = result_set.asker == visitors.asker(request, result_set.query)
    return OWNERS if asked or visitors.owns(request, result_set.owner) else GUESTS


def check(result_set: ResultSet, allowance: str) -> None:
    if result_set.clusterings.filter(allowance=allowance).count() >= MAX_CLUSTERINGS:
        advice = "sign in" if allowance == GUESTS else "search or upload again"
        raise ClusteringError(
            f"These results have been sorted in {MAX_CLUSTERINGS} ways, which is the limit. "
            f"The folders made so far still work. For more, {advice}."
        )
