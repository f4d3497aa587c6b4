"""What a draft would change, and whose drafts are waiting.

A draft stands for its own changes: those since the published version that it began from. They are always
made in what is published now, so a draft neither undoes a later publish nor repeats one that was undone.
"""

from dataclasses import dataclass

from django.db.models import Max

from searchui.documents.preset_files import Tuning
from searchui.search.models import Preset, PresetVersion
from searchui.search.presets.merging import Change, Conflict, changes, merge

AUTO_TUNED = "Auto-tuned."  # how the note of such a draft begins


@dataclass(frozen=True)
class Proposal:
    """What visitors would get in place of `live`."""

    live: PresetVersion
    origin: PresetVersion  # what was published when the changes were made
    tuning: Tuning
    conflicts: list[Conflict]

    @property
    def changes(self) -> list[Change]:
        return changes(self.live.tuning, self.tuning)

    @property
    def suits_another_algorithm(self) -> bool:
        """Whether it has numbers that were chosen before someone changed the algorithm."""
        replaced = self.origin.algorithm != self.live.algorithm == self.tuning.algorithm
        return replaced and any(isinstance(change.after, float) for change in self.changes)


def is_draft(version: PresetVersion) -> bool:
    return not version.publications.exists()


def origin_of(draft: PresetVersion) -> PresetVersion:
    version = draft
    while version.based_on and is_draft(version):
        version = version.based_on
    return version


def proposal(version: PresetVersion, live: PresetVersion, over: PresetVersion | None = None) -> Proposal:
    """A version that was once published returns whole, but for what has been published since `over`."""
    origin = origin_of(version) if is_draft(version) else over or live
    return Proposal(live, origin, *merge(origin.tuning, version.tuning, live.tuning))


def base_of_edit(opened: PresetVersion, published: PresetVersion) -> PresetVersion:
    """What an edit is saved on, given the version that was opened and the one that was published then."""
    return opened if is_draft(opened) and origin_of(opened) == published else published


def waiting_drafts(preset: Preset) -> list[PresetVersion]:
    """Each author's newest version, where that is a draft which would still change something."""
    newest = preset.versions.order_by().values("author").annotate(last=Max("number")).values("last")
    drafts = preset.versions.filter(number__in=newest, publications=None)
    return [draft for draft in drafts if proposal(draft, preset.live).changes]


def resumed(preset: Preset, author: str) -> PresetVersion:
    """The version to open unasked: the author's own unfinished draft, or else the published one.

    After any later publish or rollback, the draft may hold what someone has since decided against.
    """
    own = preset.versions.filter(author=author).exclude(note__startswith=AUTO_TUNED).first()
    if own and is_draft(own) and not preset.publications.filter(created__gte=own.created).exists():
        return own
    return preset.live
