"""The admin's pages for adding, changing and testing a source."""

import time
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from searchui.config.admin_forms import OneAtATime
from searchui.sources import kept_answers, registry
from searchui.sources.admin.forms import PREFIX, form_for
from searchui.sources.asking import ask_all
from searchui.sources.collections.builds import delete_unused_builds
from searchui.sources.defaults import SEARXNG
from searchui.sources.models import LOCAL, Source

if TYPE_CHECKING:
    SourceBase = admin.ModelAdmin[Source]
else:
    SourceBase = admin.ModelAdmin

TEST_HITS = 5


def addable_kinds() -> dict[str, str]:
    """A local collection is made from a file instead."""
    return {kind: registry.title_of(kind) for kind in registry.kinds() if kind != LOCAL}


@admin.register(Source)
class SourceAdmin(OneAtATime, SourceBase):
    list_display = ["title", "name", "kind", "shown_in", "weight", "public"]

    @admin.display(description="Tabs")
    def shown_in(self, source: Source) -> str:
        return ", ".join(tab.title for tab in source.tabs.all()) or ("None" if source.remote else "Its own")

    def get_readonly_fields(self, request: HttpRequest, obj: Source | None = None) -> list[str]:
        return ["name", "kind"] if obj else []  # links and index folders go by the name

    def get_fieldsets(self, request: HttpRequest, obj: Source | None = None) -> Any:
        general = ["name", *(["kind"] if obj else []), "title", "public", "weight"]
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": general})]
        kind = obj.kind if obj else request.GET["kind"]
        own = [PREFIX + setting.name for setting in registry.settings_of(kind)]
        return [
            (None, {"fields": [*general, "tabs"]}),
            *([(registry.title_of(kind), {"fields": own})] if own else []),
            ("Test", {"fields": ["test_query"]}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Source | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = form_for(obj.kind if obj else request.GET["kind"])
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"title": registry.title_of(request.GET["kind"])}  # a link must not fill in an address

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        going, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        if settings.SEARXNG_URL and any(source.name == SEARXNG for source in objs):
            protected = ["SHEAF_SEARXNG_URL, which would bring SearXNG back. Unset it and restart first."]
        return going, counts, forbidden, protected

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        form.instance.tabs.set(form.cleaned_data["tabs"])

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if request.GET.get("kind") in addable_kinds() or not self.has_add_permission(request):
            return super().add_view(request, form_url, extra_context)
        return self.page(request, "kinds", title="Add a source", kinds=addable_kinds())

    def response_add(self, request: HttpRequest, obj: Source, post_url_continue: Any = None) -> HttpResponse:
        return self.test_page(request, obj) or super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Source) -> HttpResponse:
        return self.test_page(request, obj) or super().response_change(request, obj)

    def test_page(self, request: HttpRequest, source: Source) -> HttpResponse | None:
        if "_test" not in request.POST:
            return None
        query = request.POST.get("test_query", "").strip() or "water"
        context = {"source": source, "query": query}
        page = self.page(request, "test", title=f"Test of {source}", **context)

        def run() -> None:
            start = time.monotonic()
            [reply] = ask_all([source], query, TEST_HITS, anew=True)
            page.context_data = {
                **(page.context_data or {}),
                "reply": reply,
                "seconds": time.monotonic() - start,
            }

        # The admin saves in a transaction, which must not wait for a service. The page renders later still.
        transaction.on_commit(run)
        return page

    def page(self, request: HttpRequest, name: str, **context: Any) -> TemplateResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return TemplateResponse(request, f"admin/sources/source/{name}.html", context)


@receiver([post_save, post_delete], sender=Source)
def forget_answers(instance: Source, **kwargs: Any) -> None:
    kept_answers.forget(instance)


@receiver(post_delete, sender=Source)
def delete_index(instance: Source, **kwargs: Any) -> None:
    transaction.on_commit(lambda: delete_unused_builds(instance.name))
