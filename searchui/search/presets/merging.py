"""The differences between two versions of a preset, and the merging of two admins' changes."""

from dataclasses import dataclass
from typing import Any

from clustering import OPTIONS
from clustering.options import MAX_LIST_ENTRIES
from searchui.documents.preset_files import Tuning

LABEL_LISTS = ("stop_labels", "pinned_labels")  # no label belongs in both


@dataclass(frozen=True)
class Change:
    name: str  # "algorithm", or an option's
    before: Any
    after: Any

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def is_list(self) -> bool:
        return isinstance(self.after, list)

    @property
    def added(self) -> list[str]:
        return without(self.after, self.before) if self.is_list else []

    @property
    def removed(self) -> list[str]:
        return without(self.before, self.after) if self.is_list else []


@dataclass(frozen=True)
class Conflict:
    """Their value of an option, or their entries in a word list, which gave way to mine."""

    name: str
    theirs: Any

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def text(self) -> str:
        return "; ".join(self.theirs) if isinstance(self.theirs, list) else str(self.theirs)


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def without(entries: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [entry for entry in entries if entry not in unwanted]


def changes(before: Tuning, after: Tuning) -> list[Change]:
    """A default that only follows the algorithm is no change of its own."""
    names = ["algorithm", *(name for name in OPTIONS if name in before.options or name in after.options)]
    found = [Change(name, before.value(name), after.value(name)) for name in names]
    return [change for change in found if change.before != change.after]


def blocked_and_pinned(tuning: Tuning) -> set[str]:
    """In lower case."""
    blocked, pinned = ({label.casefold() for label in tuning.value(name)} for name in LABEL_LISTS)
    return blocked & pinned


def merge(base: Tuning, mine: Tuning, theirs: Tuning) -> tuple[Tuning, list[Conflict]]:
    """Make in theirs the changes that lead from `base` to mine. Where both cannot hold, mine does."""
    if theirs == base:
        return mine, []
    values = {"algorithm": theirs.algorithm, **theirs.options}
    changed = {change.name for change in changes(base, theirs)}
    conflicts = []
    for change in changes(base, mine):
        other = theirs.value(change.name)
        values[change.name] = change.after
        if change.name not in changed or other == change.after:
            continue
        if not change.is_list:
            conflicts.append(Conflict(change.name, other))
        elif len(both := merged_list(change, other)) <= MAX_LIST_ENTRIES:
            values[change.name] = both
        else:
            conflicts.append(Conflict(change.name, without(other, change.after)))
    merged = Tuning.checked(values.pop("algorithm"), values)
    clashing = blocked_and_pinned(merged) - blocked_and_pinned(mine) - blocked_and_pinned(theirs)
    for name in LABEL_LISTS:
        from_theirs = without(merged.value(name), mine.value(name))
        if lost := [label for label in from_theirs if label.casefold() in clashing]:
            values[name] = without(merged.value(name), lost)
            conflicts.append(Conflict(name, lost))
    return Tuning.checked(merged.algorithm, values), conflicts


def merged_list(mine: Change, theirs: list[str]) -> list[str]:
    """Pinned labels show in their list's order, so that is theirs unless I changed it."""
    if mine.after == without(mine.before, mine.removed) + mine.added:
        return without(theirs, mine.removed) + without(mine.added, theirs)
    other = Change(mine.name, mine.before, theirs)
    return without(mine.after, other.removed) + without(other.added, mine.after)
