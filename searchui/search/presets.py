"""Making, changing and publishing presets. Nothing is cached, so every worker sees a change at once.

A bad value raises PresetError, and a publish, rollback or deletion that cannot be done raises PublishError.
Neither changes anything. An `author` is a user's name, or empty for the program itself.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import IntegrityError, transaction
from django.db.models import Q

from searchui.documents.preset_files import PresetError, Tuning, checked_name, is_text
from searchui.search.models import MAX_NOTE_LENGTH, Preset, PresetVersion, Publication, TabPreset
from searchui.search.preset_changes import Change, Conflict, changes, merge
from searchui.sources.models import Source, Tab
from searchui.sources.tabs import tabs_over

DEFAULT_NAME = "Default"


class PublishError(Exception):
    """The message is fit for admins."""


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


def default_preset() -> Preset:
    """For uploads, and for tabs that have no other."""
    found = Preset.objects.select_related("published").filter(default=True)
    if preset := found.first():
        return preset
    with suppress(PresetError):  # another worker was quicker
        create(DEFAULT_NAME, Tuning(), default=True)
    return found.get()


def preset_of(tab_name: str) -> Preset:
    own_or_default = Preset.objects.filter(Q(assignments__tab__name=tab_name) | Q(default=True))
    return own_or_default.select_related("published").order_by("default").first() or default_preset()


def assign(tab: Tab, preset: Preset) -> None:
    TabPreset.objects.update_or_create(tab=tab, defaults={"preset": preset})


def tabs_of(preset: Preset) -> list[Tab]:
    return [tab for tab in Tab.objects.all() if preset_of(tab.name) == preset]


def for_sources(sources: Sequence[Source], visible: Iterable[Source], last_tab: str = "") -> Preset:
    """For a search that names no tab: the preset of the smallest tab that has all of its sources."""
    tabs = [tab for tab in tabs_over(visible) if set(sources) <= set(tab.sources)]
    best = min(tabs, key=lambda tab: (len(tab.sources), tab.name != last_tab), default=None)
    return preset_of(best.name) if best else default_preset()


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


@transaction.atomic
def publish(version: PresetVersion, author: str = "", *, replacing: int) -> None:
    """`replacing` is the number of the version that the admin saw as published."""
    preset = locked(version.preset)
    if preset.live != version:
        refuse_if_unseen(preset, replacing)
        make_live(preset, version, author)


@transaction.atomic
def roll_back(preset: Preset, author: str = "", *, replacing: int) -> PresetVersion:
    """Undo the publish that stands, and return what is now live. Each further call goes a step further."""
    preset = locked(preset)
    refuse_if_unseen(preset, replacing)
    earlier = preset.publications.latest("pk").previous
    if earlier is None:
        raise PublishError("No version was published before this one.")
    preset.publications.create(
        version=earlier.version, previous=earlier.previous, author=author, rollback=True
    )
    preset.published = earlier.version
    preset.save(update_fields=["published"])
    return earlier.version


def changes_since(preset: Preset, seen: int, base: PresetVersion) -> list[Change]:
    """What the unseen versions, each against its own base, add up to when applied to `base`."""
    together = base.tuning
    for version in preset.versions.filter(number__gt=seen).select_related("based_on").order_by("number"):
        if version.based_on:
            together, _ = merge(together, together, changes(version.based_on.tuning, version.tuning))
    return changes(base.tuning, together)


def locked(preset: Preset) -> Preset:
    return Preset.objects.select_for_update().get(pk=preset.pk)


def refuse_if_unseen(preset: Preset, replacing: int) -> None:
    if preset.live.number != replacing:
        author = preset.publications.latest("pk").author or "Someone"
        raise PublishError(
            f"{author} has published version {preset.live.number} since you opened the page, "
            "so visitors still see that one. Look at it, then try again."
        )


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


def make_live(preset: Preset, version: PresetVersion, author: str) -> None:
    previous = preset.publications.first()
    Publication.objects.create(preset=preset, version=version, previous=previous, author=author)
    preset.published = version
    preset.save(update_fields=["published"])
