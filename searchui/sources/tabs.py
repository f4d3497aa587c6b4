"""The tabs that a visitor sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from searchui.config.prepared import prepared_values
from searchui.sources.models import Source, Tab, Visitor

memberships = prepared_values(lambda: Tab.objects.values_list("name", "title", "default", "sources"))


@dataclass(frozen=True)
class VisibleTab:
    name: str
    title: str
    sources: list[Source]  # never empty, and only those that the visitor may search
    default: bool = False

    @property
    def remote(self) -> bool:
        return any(source.remote for source in self.sources)


def tabs_for(visitor: Visitor) -> list[VisibleTab]:
    return tabs_over(Source.visible_to(visitor))


def tabs_over(visible: Iterable[Source]) -> list[VisibleTab]:
    """The admin's tabs, then one for each local collection that is in none."""
    sources = list(visible)
    stored: dict[tuple[str, str, bool], set[int | None]] = {}
    for name, title, default, source_id in memberships():
        stored.setdefault((name, title, default), set()).add(source_id)
    tabs = [
        VisibleTab(name, title, members, default)
        for (name, title, default), ids in stored.items()
        if (members := [source for source in sources if source.pk in ids])
    ]
    taken = {name for name, _, _ in stored}
    for source in sources:
        if not source.remote and not any(source.pk in ids for ids in stored.values()):
            name = f"{source.name}.local" if source.name in taken else source.name  # no slug has a dot
            tabs.append(VisibleTab(name, source.title, [source]))
    return tabs


def default_tab(tabs: Sequence[VisibleTab]) -> VisibleTab | None:
    """The admin's choice, or else a local tab: a query never leaves the machine by a fallback."""
    return next(iter([tab for tab in tabs if tab.default] or [tab for tab in tabs if not tab.remote]), None)


def usual_tab(tabs: Sequence[VisibleTab], last: str) -> VisibleTab | None:
    return next((tab for tab in tabs if tab.name == last), None) or default_tab(tabs)
