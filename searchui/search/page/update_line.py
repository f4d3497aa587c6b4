"""The line above the results that tells what an update brought, or that a later state exists."""

from dataclasses import dataclass

from searchui.search.explore.selection import Selection
from searchui.search.sets import links
from searchui.search.sets.updates import updating


@dataclass(frozen=True)
class UpdateLine:
    new: int
    new_folders: int
    unfiled: int
    notes: list[str]
    new_url: str
    earlier_url: str  # these three are only for whoever saved it
    latest_url: str
    waiting_url: str


def line_of(selection: Selection) -> UpdateLine:
    saved, growth, tree = selection.marks.saved, selection.result_set.growth, selection.tree
    earlier = None
    if saved and growth:
        states = (saved.latest or saved).earlier_states.filter(
            result_set__created__lt=selection.result_set.created
        )
        earlier = states.order_by("result_set__created").last()
    return UpdateLine(
        new=len(selection.new.intersection(selection.scope)),
        new_folders=sum(map(selection.is_new, tree.top)),
        unfiled=len(selection.new.intersection(tree.other.positions)),
        notes=growth.get("notes", []),
        new_url=f"{selection.start_url}&new=1",
        earlier_url=links.saved_url(earlier) if earlier else "",
        latest_url=links.saved_url(saved.latest) if saved and saved.latest else "",
        waiting_url=selection.action_url("update") if saved and updating.under_way(saved) else "",
    )
