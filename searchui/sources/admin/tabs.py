"""The admin's pages of tabs."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from searchui.config.admin_forms import OneAtATime
from searchui.sources.models import Tab

if TYPE_CHECKING:
    TabBase = admin.ModelAdmin[Tab]
else:
    TabBase = admin.ModelAdmin


@admin.register(Tab)
class TabAdmin(OneAtATime, TabBase):
    list_display = ["title", "name", "members", "seen_by", "position", "default"]
    fields = ["title", "name", "sources", "position", "default"]
    prepopulated_fields = {"name": ["title"]}
    filter_horizontal = ["sources"]

    @admin.display(description="Sources")
    def members(self, tab: Tab) -> str:
        return ", ".join(source.title for source in tab.sources.all())

    @admin.display(description="Seen by")
    def seen_by(self, tab: Tab) -> str:
        if not (sources := tab.sources.all()):
            return "Nobody, as it has no source"
        if any(source.public for source in sources):
            return "Signed-in users" if settings.SIGN_IN_ONLY else "Anyone"
        return "Signed-in users, as none of its sources is public"

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        private = form.instance.sources.filter(public=False)
        if private and not settings.SIGN_IN_ONLY:
            links = ((reverse("admin:sources_source_change", args=[each.pk]), each) for each in private)
            effect = "see this tab" if len(private) == form.instance.sources.count() else "search all of it"
            warning = format_html(
                "Visitors who are not signed in do not {}. To let them, tick Public on: {}.",
                effect,
                format_html_join(", ", '<a href="{}">{}</a>', links),
            )
            self.message_user(request, warning, messages.WARNING)

    # There is always a default tab: it changes only by making another one the default.
    def get_readonly_fields(self, request: HttpRequest, obj: Tab | None = None) -> list[str]:
        return ["default"] if obj and obj.default else []

    def has_delete_permission(self, request: HttpRequest, obj: Tab | None = None) -> bool:
        return not (obj and obj.default) and super().has_delete_permission(request, obj)
