"""Making a version live, and rolling that back."""

from django.db import transaction

from searchui.search.models import Preset, PresetVersion
from searchui.search.presets.drafts import proposal
from searchui.search.presets.versions import PublishError, add_version, locked, make_live


@transaction.atomic
def publish(
    version: PresetVersion, author: str = "", *, replacing: int, seen: int | None = None
) -> PresetVersion:
    """Publish the version's proposal, and return what is now live.

    `replacing` is the number of the published version against which the admin saw the changes.
    """
    preset = locked(version.preset_id)
    proposed = proposal(version, preset.live)
    if proposed.tuning == preset.live.tuning:  # also a form that was sent twice
        return preset.live
    refuse_if_unseen(preset, replacing, seen)
    if proposed.tuning != version.tuning:
        note = f"The changes of version {version.number}, made in version {preset.live.number}"
        version = add_version(preset, proposed.tuning, preset.live, author, note)
    make_live(preset, version, author)
    return version


@transaction.atomic
def roll_back(preset: Preset, author: str = "", *, replacing: int, seen: int | None = None) -> PresetVersion:
    """Undo the publish that stands, and return what is now live. Each further call goes a step further."""
    preset = locked(preset.pk)
    refuse_if_unseen(preset, replacing, seen)
    earlier = preset.publications.latest("pk").previous
    if earlier is None:
        raise PublishError("No version was published before this one.")
    preset.publications.create(
        version=earlier.version, previous=earlier.previous, author=author, rollback=True
    )
    preset.published = earlier.version
    preset.save(update_fields=["published"])
    return earlier.version


def refuse_if_unseen(preset: Preset, replacing: int, seen: int | None) -> None:
    """`seen` is the id of the newest publication that the admin saw.

    The same version may be live again after others, and a rollback would then lead elsewhere.
    """
    newest = preset.publications.latest("pk")
    if preset.live.number != replacing or seen not in (None, newest.pk):
        author = newest.author or "Someone"
        raise PublishError(
            f"{author} has published version {preset.live.number} since you opened the page, "
            "so visitors still see that one. Check the changes against it, then try again."
        )
