"""What a visitor has stored, for their list. Neither hits nor files are loaded."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest

from searchui.search.models import ResultSet, Saved, Upload
from searchui.search.sets import links, visitors
from searchui.search.sets.marks import Marks
from searchui.sources.models import Source


@dataclass(frozen=True)
class SavedSearch:
    saved: Saved
    marks: Marks
    url: str  # empty once the visitor may no longer read it


def searches(request: HttpRequest) -> list[SavedSearch]:
    owner = visitors.owner(request)
    visible = set(Source.visible_to(request.user).values_list("pk", flat=True))
    saves = Saved.objects.filter(owner=owner).select_related("result_set", "clustering")
    rows = []
    for saved in saves.defer("result_set__hits", "clustering__folders").order_by("-updated"):
        result_set = saved.clustering.result_set = saved.result_set
        shared = result_set.owner == owner or not result_set.private
        readable = shared and visible.issuperset(result_set.source_ids)
        url = links.results_url(saved.clustering) if readable else ""
        rows.append(SavedSearch(saved, Marks(saved.marks), url))
    return rows


def uploads_of(owner: str) -> QuerySet[Upload]:
    sets = ResultSet.objects.filter(owner=owner).exclude(ResultSet.expired())
    return Upload.objects.filter(pk__in=sets.values("upload")).defer("content")


def files(request: HttpRequest) -> list[ResultSet]:
    """The latest reading of each upload."""
    sets = ResultSet.objects.filter(owner=visitors.owner(request), upload__isnull=False)
    sets = sets.exclude(ResultSet.expired()).select_related("upload").defer("hits", "upload__content")
    return [*{each.upload_id: each for each in sets.order_by("created")}.values()][::-1]
