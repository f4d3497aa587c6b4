"""Stores a later state, and moves the saved search on to it. The earlier state stays as it was, to read."""

from collections.abc import Sequence
from typing import cast

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Concat

from searchui.config.locks import To
from searchui.search.models import Copies, ResultSet, Saved, Upload, UploadedFile, Vectors
from searchui.search.sets import expiry, locking, storage_limit, uploads
from searchui.search.sets.marks import LETTERS
from searchui.search.sets.own_folders.carrying import with_members
from searchui.search.sets.own_folders.stored import OwnFolders
from searchui.search.sets.updates.filing import Filed
from searchui.search.sets.updates.growing import UpdateError

MAX_EARLIER = 20  # states of one saved search
MAX_EARLIER_BYTES = 200_000_000  # of their results in all


class Overtaken(UpdateError):
    def __init__(self) -> None:
        super().__init__("These results were changed elsewhere in the meantime, so nothing more was added.")


@transaction.atomic
def store(later: ResultSet, files: Sequence[UploadedFile], owner: str) -> None:
    """`files` are the last ones in its reading."""
    size = sum(file.size for file in files)
    if later.upload_id and not Upload.objects.filter(pk=later.upload_id).update(size=F("size") + size):
        raise Overtaken
    for file, reading in zip(reversed(files), reversed(later.reading.get("files", [])), strict=False):
        file.upload = cast(Upload, later.upload)
        file.save()
        reading["id"] = file.pk
    if later.copies:
        later.copies.upload_id = later.upload_id
        later.copies.save()
    # The ticks as they are by now, for when it is shared too.
    later.shared = ResultSet.objects.values_list("shared", flat=True).get(pk=later.earlier)
    later.save(force_insert=True)
    if later.upload_id:
        uploads.check_stored(owner, "Delete another upload, then add the files again.")
    storage_limit.confirm_keeping(owner, 0 if later.upload_id else later.size)


@transaction.atomic
def discard(later: ResultSet) -> None:
    """A state that was stored and never filed."""
    locking.upload(later.upload_id, To.CHANGE)
    locking.result_set(later.pk, To.DELETE)
    ResultSet.objects.filter(pk=later.pk).only("pk").delete()
    Copies.objects.filter(pk=later.copies_id or 0).only("pk").delete()
    for upload in Upload.objects.filter(pk=later.upload_id or 0):
        expiry.delete_unread_files(upload)


@transaction.atomic
def move_on(saved_id: str, later: ResultSet, filed: Filed) -> None:
    """The saved search is read anew, since another tab may have marked in it meanwhile."""
    saved = Saved.objects.filter(pk=saved_id, result_set=later.earlier).first()
    if saved is None:
        raise Overtaken
    before = Saved(
        owner=saved.owner,
        account_id=saved.account_id,
        result_set_id=saved.result_set_id,
        clustering_id=saved.clustering_id,
        name=saved.name,
        marks=saved.marks,
        folders=saved.folders,
        link_key=saved.link_key,
        outlived=saved.outlived,
        latest=saved,
    )
    for made in filed.clusterings:
        made.save(force_insert=True)
    saved.result_set, saved.clustering = later, filed.clusterings[-1]
    unmarked = LETTERS["left"] * len(later.growth["new"])
    saved.undos.exclude(marks="").update(marks=Concat("marks", Value(unmarked)))
    saved.marks += later.reading.pop("marks", "")[len(saved.marks) :] or unmarked  # an added export has some
    own = OwnFolders.from_text(saved.folders)
    saved.folders = with_members(
        own, {at: new for at, new in filed.gains.items() if at in own.folders}
    ).as_text()
    saved.save()
    before.save()
    ResultSet.objects.filter(pk=later.pk).update(reading=later.reading)
    let_go(saved)


def let_go(saved: Saved) -> None:
    """Of the oldest states. Each then expires, unless somebody else has saved it."""
    states = saved.earlier_states.order_by("-updated").values_list("pk", "result_set", "result_set__size")
    total = 0
    for number, (pk, set_id, size) in enumerate(list(states)):
        total += size
        if number and (number >= MAX_EARLIER or total > MAX_EARLIER_BYTES):
            Saved.objects.filter(pk=pk).delete()
        if number and saved.result_set.upload_id:  # its folders stay deep, and its owner's quota has room
            Vectors.objects.filter(pk=set_id).delete()
