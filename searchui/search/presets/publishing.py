"""Making a version live, and rolling that back."""

from django.db import transaction

from searchui.search.models import Preset, PresetVersion, Publication


class PublishError(Exception):
    """The message is fit for admins."""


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


def locked(preset: Preset) -> Preset:
    return Preset.objects.select_for_update().get(pk=preset.pk)


def refuse_if_unseen(preset: Preset, replacing: int) -> None:
    if preset.live.number != replacing:
        author = preset.publications.latest("pk").author or "Someone"
        raise PublishError(
            f"{author} has published version {preset.live.number} since you opened the page, "
            "so visitors still see that one. Look at it, then try again."
        )


def make_live(preset: Preset, version: PresetVersion, author: str) -> None:
    previous = preset.publications.first()
    Publication.objects.create(preset=preset, version=version, previous=previous, author=author)
    preset.published = version
    preset.save(update_fields=["published"])
