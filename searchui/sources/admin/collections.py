"""The admin's pages for making a collection from a file."""

import shutil
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from searchui.config.admin_forms import OneAtATime
from searchui.documents import jobs
from searchui.documents.models import CollectionUpload
from searchui.documents.readers import FORMATS, PARTS, ReadError, uploads
from searchui.sources.collections import columns, upload_job
from searchui.sources.collections.builds import CollectionError, check_name
from searchui.sources.models import Source

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[CollectionUpload]
else:
    ModelAdmin = admin.ModelAdmin

PAGE = "admin:documents_collectionupload_change"
ACCESS = {"": "As before; signed-in users if it is new", "private": "Signed-in users", "public": "Anyone"}


class UploadForm(forms.Form):
    file = forms.FileField(help_text=f"{FORMATS}, up to {uploads.MAX_BYTES // 1_000_000} MB.")
    name = forms.CharField(help_text="Letters, digits, hyphens and underscores, as in my-notes.")
    replace = forms.BooleanField(required=False, help_text="Replace the collection that has this name.")
    access = forms.ChoiceField(label="Who may search it", choices=list(ACCESS.items()), required=False)
    shown_columns = forms.CharField(
        required=False,
        help_text=f"{columns.SETTING.help} {columns.ALL} shows all.",
        widget=forms.TextInput({"placeholder": "As before; none if it is new", "class": "vTextField"}),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for part in PARTS:
            self.fields[part] = forms.CharField(
                label=f"{'URL' if part == 'url' else part.capitalize()} column",
                required=False,
                widget=forms.TextInput({"placeholder": "Guessed if left empty"}),
            )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            check_name(name.lower())
        except CollectionError as error:
            raise forms.ValidationError(str(error)) from error
        if Source.objects.filter(name=name.lower()).exists() and not self["replace"].data:
            raise forms.ValidationError("A collection has this name. Tick Replace, or choose another.")
        return name

    def start(self) -> CollectionUpload | None:
        given = self.cleaned_data
        job = CollectionUpload.objects.create(
            title=f"{given['name']} from {given['file'].name}"[:200],
            task=upload_job.TASK,
            message="Starting.",
            arguments={
                "name": given["name"],
                "file": given["file"].name,
                "public": {"public": True, "private": False}.get(given["access"]),
                "shown_columns": given["shown_columns"] or None,
                "columns": {part: given[part] for part in PARTS if given[part]},
            },
        )
        job.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            uploads.save(given["file"].name, given["file"].chunks(), job.folder)
        except ReadError as error:
            shutil.rmtree(job.folder)
            job.delete()
            self.add_error("file", str(error))
            return None
        jobs.start(job)
        return job


@admin.register(CollectionUpload)
class CollectionUploadAdmin(OneAtATime, ModelAdmin):
    list_display = ["title", "status", "collection", "started"]

    @admin.display(description="Collection")
    def collection(self, job: CollectionUpload) -> str:
        if source := upload_job.collection_of(job):
            return f"{source.name}, for {'anyone' if source.public else 'signed-in users'}"
        return "Since replaced or deleted" if job.result else "None"

    def get_queryset(self, request: HttpRequest) -> QuerySet[CollectionUpload]:
        jobs.fail_dead_jobs()
        return super().get_queryset(request).filter(task=upload_job.TASK)

    def has_add_permission(self, request: HttpRequest) -> bool:
        needed = ["sources.add_source", "sources.change_source"]
        return super().has_add_permission(request) and request.user.has_perms(needed)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A row stands for the collection that it made, so the page that asks first lists both."""
        going, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        protected = [
            *protected,
            *(f"{job} is being indexed. Cancel that first." for job in objs if job.running),
        ]
        if sources := list(filter(None, map(upload_job.collection_of, objs))):
            more = self.admin_site.get_model_admin(Source).get_deleted_objects(sources, request)
            return going + more[0], counts | more[1], forbidden | more[2], protected + more[3]
        return going, counts, forbidden, protected

    def delete_model(self, request: HttpRequest, obj: CollectionUpload) -> None:
        if source := upload_job.collection_of(obj):
            source.delete()
        obj.delete()

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[CollectionUpload]) -> None:
        for job in queryset.order_by("pk"):  # or an older row would take a deleted one's place
            self.delete_model(request, job)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid() and (job := form.start()):
            return redirect(PAGE, job.pk)
        return self.page(request, "upload", title="Make a collection from a file", form=form)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        may_cancel = self.has_add_permission(request)
        if not (may_cancel or (request.method == "GET" and self.has_view_permission(request))):
            raise PermissionDenied
        job = get_object_or_404(self.get_queryset(request), pk=object_id if object_id.isdecimal() else 0)
        if request.method == "POST":
            jobs.cancel(job)
            return redirect(PAGE, job.pk)
        return self.page(request, "job", title=job.title, job=job, source=upload_job.collection_of(job))

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | context
        return render(request, f"admin/documents/{name}.html", context)
