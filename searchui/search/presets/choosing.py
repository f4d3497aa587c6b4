"""Which preset a tab, a search or an upload takes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from searchui.documents.preset_files import PresetError, Tuning
from searchui.search.models import Preset, TabPreset
from searchui.search.presets.versions import create
from searchui.sources.models import Source, Tab
from searchui.sources.tabs import tabs_over

DEFAULT_NAME = "Default"


def default_preset() -> Preset:
    """For uploads, and for tabs that have no other."""
    found = Preset.objects.select_related("published").filter(default=True)
    if preset := found.first():
        return preset
    with suppress(PresetError):  # another worker was quicker
        create(DEFAULT_NAME, Tuning(), default=True)
    return found.get()


def preset_of(tab_name: str) -> Preset:
    assigned = Preset.objects.select_related("published").filter(assignments__tab__name=tab_name)
    return assigned.first() or default_preset()


def assign(tab: Tab, preset: Preset) -> None:
    TabPreset.objects.update_or_create(tab=tab, defaults={"preset": preset})


def tabs_of(preset: Preset) -> list[Tab]:
    return [tab for tab in Tab.objects.all() if preset_of(tab.name) == preset]


def for_sources(sources: Sequence[Source], visible: Iterable[Source], last_tab: str = "") -> Preset:
    """For a search that names no tab: the preset of the smallest tab that has all of its sources."""
    tabs = [tab for tab in tabs_over(visible) if set(sources) <= set(tab.sources)]
    best = min(tabs, key=lambda tab: (len(tab.sources), tab.name != last_tab), default=None)
    return preset_of(best.name) if best else default_preset()
