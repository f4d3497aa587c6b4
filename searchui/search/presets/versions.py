"""Making, renaming and deleting presets, and saving their drafts."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import IntegrityError, transaction

from searchui.config import locks
from searchui.config.locks import To
from searchui.documents.preset_files import PresetError, Tuning, checked_name, is_text
from searchui.search.models import MAX_NOTE_LENGTH, Preset, PresetVersion, Publication
from searchui.search.presets.drafts import is_draft
from searchui.search.presets.merging import blocked_and_pinned


class PublishError(Exception):
    """The message is fit for admins."""


@dataclass(frozen=True)
class Draft:
    version: PresetVersion
    is_new: bool


def checked(algorithm: str, options: Mapping[str, object], base: Tuning | None = None) -> Tuning:
    """As `Tuning.checked`, but a label may be blocked and pinned only if `base` already had it so."""
    tuning = Tuning.checked(algorithm, options)
    clashing = blocked_and_pinned(tuning) - blocked_and_pinned(base or Tuning())
    if labels := [f"“{label}”" for label in tuning.value("pinned_labels") if label.casefold() in clashing]:
        problem = f"A label cannot be both blocked and pinned. Take it out of one list: {', '.join(labels)}."
        raise PresetError({"pinned_labels": problem})
    return tuning


def create(name: str, tuning: Tuning, author: str = "", note: str = "", *, default: bool = False) -> Preset:
    """Its first version counts as published; visitors see it once a tab is assigned to it.

    Asking again for the very same preset, as a double click does, returns the first.
    """
    name, tuning = checked_name(name), checked(tuning.algorithm, tuning.options)
    with transaction.atomic():
        preset, is_new = Preset.objects.get_or_create(name=name, defaults={"default": default})
        if is_new:
            make_live(preset, add_version(preset, tuning, None, author, note), author)
        elif (preset.latest.number, preset.live.author, preset.live.tuning) != (1, author, tuning):
            raise PresetError({"name": f"There is already a preset with the name “{name}”."})
    return preset


def rename(preset: Preset, name: str) -> None:
    try:
        with transaction.atomic():
            Preset.objects.filter(pk=preset.pk).update(name=checked_name(name))
    except IntegrityError as error:
        raise PresetError({"name": f"There is already a preset with the name “{name}”."}) from error


@transaction.atomic
def delete(preset: Preset) -> None:
    """With all of its versions. Folders that were made by it stay, as they hold their own options."""
    locks.hold(locks.ALL_VISITORS)  # their sets name its versions
    locks.hold_rows(Preset.objects.filter(pk=preset.pk), To.DELETE)
    if preset.default or locked(preset.pk).assignments.exists():
        raise PublishError(f"{preset} is in use, so it cannot be deleted.")
    locks.hold_rows(preset.versions.all(), To.DELETE)
    preset.delete()


@transaction.atomic
def save_draft(
    base: PresetVersion, algorithm: str, options: Mapping[str, object], author: str = "", note: str = ""
) -> Draft:
    """Save an edit of `base` as a new version, unless it changes nothing or has just been saved."""
    tuning = checked(algorithm, options, base.tuning)
    preset = locked(base.preset_id)
    if tuning == base.tuning:
        return Draft(base, is_new=False)
    # Emptying a draft does make a version, so that the editor no longer opens that draft.
    if tuning == preset.live.tuning and (not is_draft(base) or preset.live.based_on_id == base.pk):
        return Draft(preset.live, is_new=False)
    last = preset.versions.filter(author=author).first()
    if last and is_draft(last) and (last.based_on_id, last.tuning, last.note) == (base.pk, tuning, note):
        return Draft(last, is_new=False)
    return Draft(add_version(preset, tuning, base, author, note), is_new=True)


def locked(preset_id: int) -> Preset:
    preset = Preset.objects.select_for_update(no_key=True).filter(pk=preset_id).first()
    if preset is None:
        raise PublishError("The preset has been deleted, so nothing was saved.")
    return preset


def make_live(preset: Preset, version: PresetVersion, author: str) -> None:
    previous = preset.publications.first()
    Publication.objects.create(preset=preset, version=version, previous=previous, author=author)
    preset.published = version
    preset.save(update_fields=["published"])


def add_version(
    preset: Preset, tuning: Tuning, base: PresetVersion | None, author: str, note: str
) -> PresetVersion:
    if len(note) > MAX_NOTE_LENGTH or not is_text(note):
        raise PresetError({"note": f"note must be a text of at most {MAX_NOTE_LENGTH} characters."})
    return preset.versions.create(
        number=preset.latest.number + 1 if base else 1,
        algorithm=tuning.algorithm,
        options=tuning.options,
        based_on=base,
        author=author,
        note=note,
    )
