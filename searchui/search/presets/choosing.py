"""Which preset a tab, a search or an upload takes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db.models import Q, QuerySet

from searchui.config.prepared import Blank, prepared
from searchui.documents.preset_files import PresetError, Tuning
from searchui.search.models import Preset, PresetVersion, TabPreset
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


def assigned_or_default(tab_name: str | Blank) -> QuerySet[Preset]:
    return Preset.objects.filter(Q(assignments__tab__name=tab_name) | Q(default=True)).order_by("default")[:1]


def preset_of(tab_name: str) -> Preset:
    return assigned_or_default(tab_name).select_related("published").first() or default_preset()


@prepared
def published_for(tab_name: Blank) -> QuerySet[PresetVersion]:
    return PresetVersion.objects.filter(pk=assigned_or_default(tab_name).values("published"))


def live_version(tab_name: str) -> PresetVersion:
    """Of the tab's preset, which is all that a search needs of it."""
    found = published_for(tab_name)
    return found[0] if found else default_preset().live


def assign(tab: Tab, preset: Preset) -> None:
    TabPreset.objects.update_or_create(tab=tab, defaults={"preset": preset})


def tabs_of(preset: Preset) -> list[Tab]:
    return [tab for tab in Tab.objects.all() if preset_of(tab.name) == preset]


def for_sources(sources: Sequence[Source], visible: Iterable[Source], last_tab: str = "") -> PresetVersion:
    """For a search that names no tab: the live version of the smallest tab that has all of its sources."""
    tabs = [tab for tab in tabs_over(visible) if set(sources) <= set(tab.sources)]
    best = min(tabs, key=lambda tab: (len(tab.sources), tab.name != last_tab), default=None)
    return live_version(best.name if best else "")
