"""Adds the preset to the admin's pages of tabs, whose own app knows nothing of presets."""

from django.contrib import admin
from django.http import HttpRequest

from searchui.search.presets import preset_of
from searchui.sources.admin.tabs import TabAdmin
from searchui.sources.models import Tab

admin.site.unregister(Tab)


@admin.register(Tab)
class TabWithPresetAdmin(TabAdmin):
    list_display = [*TabAdmin.list_display, "preset"]
    fields = [*TabAdmin.fields, "preset"]

    @admin.display(description="Preset (set under Tuning)")
    def preset(self, tab: Tab) -> str:
        return str(preset_of(tab.name).live)

    def get_readonly_fields(self, request: HttpRequest, obj: Tab | None = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), "preset"]
