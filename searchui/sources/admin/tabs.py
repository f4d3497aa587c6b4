"""The admin's pages of tabs."""

from typing import TYPE_CHECKING

from django.contrib import admin
from django.http import HttpRequest

from searchui.sources.models import Tab

if TYPE_CHECKING:
    TabBase = admin.ModelAdmin[Tab]
else:
    TabBase = admin.ModelAdmin


@admin.register(Tab)
class TabAdmin(TabBase):
    list_display = ["title", "name", "members", "position", "default"]
    fields = ["title", "name", "sources", "position", "default"]
    prepopulated_fields = {"name": ["title"]}
    filter_horizontal = ["sources"]

    @admin.display(description="Sources")
    def members(self, tab: Tab) -> str:
        return ", ".join(source.title for source in tab.sources.all())

    # There is always a default tab: it changes only by making another one the default.
    def get_readonly_fields(self, request: HttpRequest, obj: Tab | None = None) -> list[str]:
        return ["default"] if obj and obj.default else []

    def has_delete_permission(self, request: HttpRequest, obj: Tab | None = None) -> bool:
        return not (obj and obj.default) and super().has_delete_permission(request, obj)
