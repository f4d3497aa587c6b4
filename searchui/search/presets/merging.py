"""The differences between two versions of a preset, and the merging of two admins' changes."""

from dataclasses import dataclass
from typing import Any

from clustering import OPTIONS
from clustering.options import MAX_LIST_ENTRIES
from searchui.documents.preset_files import Tuning


@dataclass(frozen=True)
class Change:
    name: str  # "algorithm", or an option's
    before: Any
    after: Any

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
    name: str
    mine: Any
    theirs: Any


def without(entries: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [entry for entry in entries if entry not in unwanted]


def changes(before: Tuning, after: Tuning) -> list[Change]:
    """A default that only follows the algorithm is no change of its own."""
    names = ["algorithm", *(name for name in OPTIONS if name in before.options or name in after.options)]
    found = [Change(name, before.value(name), after.value(name)) for name in names]
    return [change for change in found if change.before != change.after]


def merge(base: Tuning, mine: Tuning, theirs: list[Change]) -> tuple[Tuning, list[Conflict]]:
    """Add their changes to mine. Where we both set one value, mine stays and the conflict is returned."""
    changed = {change.name for change in changes(base, mine)}
    values = {"algorithm": mine.algorithm, **mine.options}
    conflicts = []
    for change in theirs:
        own = mine.value(change.name)
        if change.is_list:
            both = without(own, change.removed) + without(change.added, own)
            if len(both) <= MAX_LIST_ENTRIES:
                values[change.name] = both
            else:
                conflicts.append(Conflict(change.name, own, change.after))
        elif change.name not in changed:
            values[change.name] = change.after
        elif own != change.after:
            conflicts.append(Conflict(change.name, own, change.after))
    return Tuning.checked(values.pop("algorithm"), values), conflicts
