"""The line above the results that tells of better folders: on their way, ready, or lacking a model."""

from dataclasses import dataclass
from typing import Literal

from django.http import HttpRequest

from clustering import MODELS
from searchui.documents import model_downloads
from searchui.documents.models import Job
from searchui.documents.preset_files import has_depth
from searchui.search.models import Clustering, ResultSet
from searchui.search.sets import depth, encoding_jobs


@dataclass(frozen=True)
class Notice:
    state: Literal["encoding", "fetching", "ready", "lacking", "failed"]
    text: str
    progress: float = 0  # from 0 to 1
    may_cancel: bool = False
    may_fetch: bool = False

    @property
    def is_waiting(self) -> bool:
        return self.state in ("encoding", "fetching")


READY = Notice("ready", "Better folders are ready.")


def notice_of(request: HttpRequest, clustering: Clustering, *, awaited: bool = False) -> Notice | None:
    """Unless they are `awaited`, deep folders are news only until somebody has opened them."""
    result_set = clustering.result_set
    may_deepen = has_depth(clustering.algorithm) and clustering.depth == "quick"
    job = encoding_jobs.latest(result_set) if may_deepen else None
    if job and encoding_jobs.is_under_way(job):
        may_cancel = encoding_jobs.may_cancel(request, job, result_set)
        return Notice("encoding", "Better folders are on their way.", job.progress, may_cancel)
    if job and job.status == Job.Status.FAILED:
        return Notice("failed", f"The deep folders could not be made. {job.message}")
    is_done = (
        job and job.status == Job.Status.DONE and depth.may_choose(result_set, clustering.algorithm, "deep")
    )
    if is_done and (awaited or not has_deep_folders(result_set)):
        return READY
    return about_model(request, clustering.missing_models[0]) if clustering.missing_models else None


def has_deep_folders(result_set: ResultSet) -> bool:
    """Asks for the options alone, since the folders can be large."""
    return any(
        each.get("depth") == "deep" for each in result_set.clusterings.values_list("options", flat=True)
    )


def about_model(request: HttpRequest, name: str) -> Notice:
    state = model_downloads.state_of(MODELS[name])
    if state == "ready":
        return READY
    text = model_downloads.describe(name)
    if state == "fetching":
        return Notice("fetching", f"Better folders are on their way. {text}")
    if state == "unavailable":
        text += " It cannot be fetched at present."
        text += f" To see why, run “sheaf models fetch {name}”." if request.user.is_staff else ""
    return Notice("lacking", f"These folders could be better. {text}", may_fetch=state == "available")
