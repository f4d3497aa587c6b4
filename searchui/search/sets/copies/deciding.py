"""What a visitor can decide about a set's copies, and what they are told afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from searchui.search.models import Decision, ResultSet
from searchui.search.sets import visitors
from searchui.search.sets.copies.decisions import decided, positions_in
from searchui.search.sets.copies.keys import groups_of
from searchui.search.sets.copies.marks import joined_mark
from searchui.search.sets.copies.revising import Revised, revise
from searchui.search.sets.marks import marks_of


@dataclass(frozen=True)
class Done:
    revised: Revised
    what: str

    @property
    def news(self) -> str:
        return f"{self.what} {self.revised.about_marks}".strip()


def split(request: HttpRequest, result_set: ResultSet, position: int, copy: str = "") -> Done:
    """Take one copy out of a work, by its key, or else all of them."""
    _, groups = groups_of(result_set)
    group = groups[position]
    if len(group) < 2 or (copy and copy not in group):
        raise BadRequest("No such copy.")
    sides = [[key for key in group if key != copy], [copy]] if copy else [[key] for key in group]
    revised = revise(request, result_set, [*result_set.decisions, {"same": False, "sides": sides}])
    return Done(revised, f"Split into {len(sides)} results.")


def settle(request: HttpRequest, result_set: ResultSet, same: Mapping[tuple[int, int], bool]) -> Done:
    """Decide on pairs of works. Where the answers contradict each other, "different" has the last word."""
    _, groups = groups_of(result_set)
    marks, decisions = marks_of(request, result_set), list(result_set.decisions)
    for pair in sorted(same, key=lambda pair: not same[pair]):
        decision: Decision = {"same": same[pair], "sides": [groups[position] for position in pair]}
        if same[pair] and marks.keys() & pair:
            decision["marks"] = {visitors.owner(request): "".join(marks.letters[at] for at in pair)}
        decisions.append(decision)
    merged = sum(same.values())
    counts = {"Merged {}.": merged, "Left {} apart.": len(same) - merged}
    what = " ".join(words.format(f"{n} pair{pluralize(n)}") for words, n in counts.items() if n)
    return Done(revise(request, result_set, decisions), what)


def take_back(request: HttpRequest, result_set: ResultSet, number: int) -> Done:
    decisions: list[Decision] = list(result_set.decisions)
    marks = marks_before(request, result_set, decisions.pop(number), decisions)
    return Done(revise(request, result_set, decisions, marks), "The decision is taken back.")


def marks_before(
    request: HttpRequest, result_set: ResultSet, decision: Decision, others: list[Decision]
) -> dict[str, str]:
    """The marks that this visitor had given two works before merging them, unless changed since."""
    letters = decision.get("marks", {}).get(visitors.owner(request))
    if not (letters and result_set.copies):
        return {}
    keys = [side[0] for side in decision["sides"]]
    now, then = (
        positions_in(decided(result_set.copies.groups, each)) for each in (result_set.decisions, others)
    )
    come_apart = (
        len({then.get(key) for key in keys} - {None}) == len(keys) and len({now[key] for key in keys}) == 1
    )
    if come_apart and marks_of(request, result_set).letters[now[keys[0]]] == joined_mark(letters):
        return dict(zip(keys, letters, strict=True))
    return {}
