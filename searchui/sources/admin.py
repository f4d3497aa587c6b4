from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from searchui.sources.collections import delete_unused_builds
from searchui.sources.models import Source

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Source]
else:
    ModelAdmin = admin.ModelAdmin


@admin.register(Source)
class SourceAdmin(ModelAdmin):
    list_display = ["title", "name", "kind", "public"]
    fields = ["name", "kind", "title", "public"]
    readonly_fields = ["name", "kind"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # `sheaf index` adds collections


@receiver(post_delete, sender=Source)
def delete_index(instance: Source, **kwargs: Any) -> None:
    transaction.on_commit(lambda: delete_unused_builds(instance.name))
