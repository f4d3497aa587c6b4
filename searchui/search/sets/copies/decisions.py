"""Which records are one work, once a person has had their say."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, combinations, count

from searchui.search.models import Decision

Groups = list[list[str]]  # the keys of each work's copies


def decided(found: Groups, decisions: Sequence[Decision]) -> Groups:
    """A joined work stands where its first part stood, and what is split off follows the work it left."""
    if not decisions:
        return found
    works = {(number, 0): group for number, group in enumerate(found)}
    place_of = {key: place for place, group in works.items() for key in group}
    turns = count(1)
    for decision in decisions:
        sides = {key: side for side, keys in enumerate(decision["sides"]) for key in keys if key in place_of}
        touched = {place: works.pop(place) for place in sorted({place_of[key] for key in sides})}
        changed = {}
        if not decision["same"]:
            for place, group in touched.items():
                changed[place], *others = parted(group, sides)
                changed |= {(place[0], next(turns)): part for part in others}
        elif touched:
            changed[min(touched)] = list(chain(*touched.values()))
        works |= changed
        place_of |= {key: place for place, group in changed.items() for key in group}
    return [works[place] for place in sorted(works)]


def parted(group: Sequence[str], sides: Mapping[str, int]) -> Groups:
    """A copy of which the decision says nothing stays with the first side."""
    first = min(sides[key] for key in group if key in sides)
    parts: dict[int, list[str]] = defaultdict(list)
    for key in group:
        parts[sides.get(key, first)].append(key)
    return [parts[side] for side in sorted(parts)]


def positions_in(groups: Groups) -> dict[str, int]:
    return {key: position for position, group in enumerate(groups) for key in group}


def open_pairs(
    groups: Groups, doubtful: Iterable[Sequence[str]], decisions: Iterable[Decision]
) -> list[tuple[int, int]]:
    """The positions of the works that may be one, and about which nobody has decided."""
    position_of = positions_in(groups)
    settled: set[tuple[int, int]] = set()
    for decision in decisions:
        if not decision["same"]:
            works = {position_of[key] for key in chain(*decision["sides"]) if key in position_of}
            settled.update(combinations(sorted(works), 2))
    pairs = (sorted(position_of[key] for key in pair) for pair in doubtful)
    distinct = dict.fromkeys((one, other) for one, other in pairs if one != other)
    return [pair for pair in distinct if pair not in settled]


def about_files(decisions: Iterable[Decision], files: Collection[str]) -> list[Decision]:
    """What the decisions say of the records of these files, which are named as a key starts."""
    kept: list[Decision] = []
    for decision in decisions:
        sides = [[key for key in side if key.partition(":")[0] in files] for side in decision["sides"]]
        if sides == decision["sides"]:
            kept.append(decision)
        elif len(sides := list(filter(None, sides))) > 1:
            kept.append({"same": decision["same"], "sides": sides})
    return kept
