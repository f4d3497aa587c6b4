"""Where a set's links lead once somebody has decided on its copies."""

from django.db.models import Q
from django.http import HttpRequest

from searchui.limits import Refused
from searchui.search.models import Forward, ResultSet
from searchui.search.sets import visitors

HALF_AN_ID = 11


class Outdated(Refused):
    status = 409
    cause = "The page was older than your last decision on copies"

    def __init__(self) -> None:
        super().__init__(f"{self.cause}. Reload it.")


def latest(request: HttpRequest, set_id: str) -> ResultSet | None:
    """The set without its hits or, if this visitor has revised it, their revision.

    The links to a set that is gone lead everybody to its maker's revision.
    """
    found = ResultSet.find(set_id)
    if found and not found.copies_id:
        return found
    owner = visitors.owner(request)
    whose = Q(revision__decider=owner)
    if found is None:
        whose |= Q(for_all=True)
    if (link_key := request.GET.get("folders", "")).isalnum():  # shared folders move with their save
        whose |= Q(revision__saves__link_key=link_key)
    ways = Forward.objects.filter(whose, replaced=set_id).order_by("-revision__created")
    own_first = sorted(ways.values_list("revision__decider", "revision"), key=lambda way: way[0] != owner)
    return next(filter(None, (ResultSet.find(revision) for _, revision in own_first)), found)


def counterpart_id(clustering_id: str, revision_id: str) -> str:
    """The same folders have ids that start alike in all revisions, so links and own folders find them."""
    return clustering_id[:HALF_AN_ID] + revision_id[:HALF_AN_ID]
