"""What a visitor has stored, for their list. Neither hits nor files are loaded."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from searchui.search.models import Clustering, ResultSet, Saved, Upload
from searchui.search.sets import links, visitors
from searchui.search.sets.marks import Marks
from searchui.search.sets.sharing import Obstacle, obstacle


@dataclass(frozen=True)
class SavedSearch:
    saved: Saved
    marks: Marks
    url: str  # empty once the visitor may no longer read it
    obstacle: Obstacle | None
    update_url: str  # empty for an upload
    earlier_states: list["SavedSearch"]  # the latest first


@dataclass(frozen=True)
class Loss:
    """What goes with an upload. Other people's marks are not counted, since they are private."""

    own_saves: int
    own_marks: int
    other_people: int

    @property
    def key(self) -> str:
        """A confirmation counts only for the loss that it was given for."""
        return f"{self.own_saves}-{self.own_marks}-{self.other_people}"


def searches(request: HttpRequest) -> list[SavedSearch]:
    owner = visitors.owner(request)
    saves = Saved.objects.filter(owner=owner).select_related("result_set", "clustering")
    saves = saves.annotate(has_folders=~Q(folders=""))
    rows: dict[str | None, list[SavedSearch]] = defaultdict(list)  # by the latest state, if they have one
    for saved in saves.defer("folders", "clustering__folders").order_by("-updated"):
        result_set = saved.clustering.result_set = saved.result_set
        reason = obstacle(request, result_set)
        url = "" if reason else links.results_url(saved.clustering)
        update_url = "" if reason or result_set.upload_id else links.update_url(saved.clustering)
        row = SavedSearch(saved, Marks(saved.marks), url, reason, update_url, rows[saved.pk])
        rows[saved.latest_id].append(row)
    return rows[None]


def uploads_of(owner: str) -> QuerySet[Upload]:
    sets = ResultSet.objects.filter(owner=owner).exclude(ResultSet.expired())
    return Upload.objects.filter(pk__in=sets.values("upload"))


def files(request: HttpRequest) -> list[ResultSet]:
    """The latest reading of each upload. Somebody else's revision counts only if it is all that is left."""
    owner = visitors.owner(request)
    sets = ResultSet.objects.filter(owner=owner, upload__isnull=False).exclude(ResultSet.expired())
    sets = sets.filter(Q(growth={}) | Q(pk__in=Clustering.objects.values("result_set")))  # or not yet filed
    found = sets.select_related("upload").order_by("created")
    own_last = sorted(found, key=lambda each: each.decider in ("", owner))
    return [*{each.upload_id: each for each in own_last}.values()][::-1]


def loss_with(upload_id: int, owner: str) -> Loss:
    saves = Saved.objects.filter(result_set__upload=upload_id, latest=None)
    own = [len(Marks(letters)) for letters in saves.filter(owner=owner).values_list("marks", flat=True)]
    return Loss(len(own), sum(own), saves.exclude(owner=owner).values("owner").distinct().count())
