"""The locks on what visitors store: first the visitor, then the upload, then its sets."""

from django.db.models import Q

from searchui.config import locks
from searchui.config.locks import To
from searchui.search.models import ResultSet, Saved, Upload


def visitor(owner: str) -> None:
    """Guards their saves with all marks, folders and undos, their quotas, and which revision is theirs."""
    locks.hold(locks.ALL_VISITORS, shared=True)
    locks.hold(f"visitor {owner}")


def upload(upload_id: int | None, purpose: To) -> None:
    """Its row stands for its files, for which sets it has, and for who may read them."""
    if upload_id is None:
        return
    locks.hold_rows(Upload.objects.filter(pk=upload_id), purpose)
    if purpose == To.DELETE:
        locks.hold_rows(ResultSet.objects.filter(upload=upload_id), purpose)


def result_set(set_id: str, purpose: To = To.KEEP) -> None:
    locks.hold_rows(ResultSet.objects.filter(pk=set_id), purpose)


def save_of(owner: str, of: ResultSet, its_upload: To = To.KEEP) -> None:
    """For a change to what one visitor has in a set. Others can change theirs meanwhile."""
    visitor(owner)
    upload(of.upload_id, its_upload)
    result_set(of.pk)


def saves_of(owner: str) -> None:
    """For a change to any of them."""
    visitor(owner)
    saved = Saved.objects.filter(owner=owner).values("result_set__upload")
    locks.hold_rows(Upload.objects.filter(pk__in=saved), To.KEEP)


def signing_in(browser: str, account: str) -> None:
    visitor(browser)
    visitor(account)
    made = ResultSet.objects.filter(Q(owner=browser) | Q(decider=browser)).values("upload")
    saved = Saved.objects.filter(owner=browser).values("result_set__upload")
    locks.hold_rows(Upload.objects.filter(Q(pk__in=made) | Q(pk__in=saved)), To.CHANGE)


def revisions(of: ResultSet, *, shared: bool) -> None:
    """Those who revise a set share this. A job takes it alone, to store vectors that no revision misses."""
    if of.copies_id:
        locks.hold(f"revisions {of.copies_id}", shared=shared)
