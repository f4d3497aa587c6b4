"""Making, renaming and deleting presets, and saving their drafts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import IntegrityError, transaction

from searchui.documents.preset_files import PresetError, Tuning, checked_name, is_text
from searchui.search.models import MAX_NOTE_LENGTH, Preset, PresetVersion
from searchui.search.presets.merging import Change, Conflict, changes, merge
from searchui.search.presets.publishing import PublishError, locked, make_live


@dataclass(frozen=True)
class Draft:
    version: PresetVersion  # the one to go on with
    merged_with: PresetVersion | None = None  # another admin's, saved meanwhile
    conflicts: list[Conflict] = field(default_factory=list)  # `version` has "mine" of each


def create(name: str, tuning: Tuning, author: str = "", note: str = "", *, default: bool = False) -> Preset:
    """Its first version counts as published; visitors see it once a tab is assigned to it."""
    name, tuning = checked_name(name), Tuning.checked(tuning.algorithm, tuning.options)
    try:
        with transaction.atomic():
            preset = Preset.objects.create(name=name, default=default)
            make_live(preset, add_version(preset, tuning, None, author, note), author)
    except IntegrityError as error:
        raise PresetError({"name": f"There is already a preset with the name “{name}”."}) from error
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
    if preset.default or locked(preset).assignments.exists():
        raise PublishError(f"{preset} is in use, so it cannot be deleted.")
    preset.delete()


@transaction.atomic
def save_draft(
    base: PresetVersion,
    algorithm: str,
    options: Mapping[str, object],
    author: str = "",
    note: str = "",
    *,
    seen: int | None = None,
) -> Draft:
    """Save an edit of `base` as a new version, unless it changes nothing.

    `seen` is `preset.latest.number` as it was when the editing began. If versions have been saved since,
    the edit is kept as it is, and a further version merges it with theirs. None merges nothing.
    """
    mine = Tuning.checked(algorithm, options)
    preset = locked(base.preset)
    theirs = preset.latest
    if mine == theirs.tuning:  # also a form that was sent twice
        return Draft(theirs)
    unseen = [] if seen is None else changes_since(preset, seen, base)
    own = base if mine == base.tuning else add_version(preset, mine, base, author, note)
    if seen is None or theirs.number <= seen:
        return Draft(own)
    merged, conflicts = merge(base.tuning, mine, unseen)
    if own == base and merged == theirs.tuning:
        return Draft(theirs, theirs)
    note = f"Merges versions {theirs.number} and {own.number}"
    return Draft(add_version(preset, merged, theirs, author, note), theirs, conflicts)


def changes_since(preset: Preset, seen: int, base: PresetVersion) -> list[Change]:
    """What the unseen versions, each against its own base, add up to when applied to `base`."""
    together = base.tuning
    for version in preset.versions.filter(number__gt=seen).select_related("based_on").order_by("number"):
        if version.based_on:
            together, _ = merge(together, together, changes(version.based_on.tuning, version.tuning))
    return changes(base.tuning, together)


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
