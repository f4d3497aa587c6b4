"""The list of presets and their tabs, and each preset's history."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from clustering import ALGORITHMS
from searchui.documents.preset_files import MAX_BYTES, PresetError, Tuning, checked_name, from_json, to_json
from searchui.search import presets
from searchui.search.models import Preset, PresetVersion
from searchui.search.presets.drafts import is_draft
from searchui.search.presets.merging import changes
from searchui.sources.models import Tab
from searchui.tuning.editor.forms import ImportForm, NewForm

VERSIONS_A_PAGE = 25


def number_in(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise BadRequest("Expected a number.")
    return int(text)


def version_of(preset: Preset, number: str) -> PresetVersion:
    return get_object_or_404(preset.versions, number=number_in(number))


def editor_url(version: PresetVersion, **more: str) -> str:
    path = reverse("preset-editor", args=[version.preset_id])
    return f"{path}?{urlencode({'version': str(version.number), **more})}"


def opening_url(version: PresetVersion, **more: str) -> str:
    """Asks for this very version. Without `over`, one that is no draft opens as what is published."""
    live = version.preset.live
    if version != live and not is_draft(version):
        more["over"] = str(live.number)
    return editor_url(version, **more)


def evidence_url(version: PresetVersion) -> str:
    return f"{reverse('evidence')}?a={version.preset.live.pk}&b={version.pk}"


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return page(request, NewForm(), ImportForm(prefix="import"))


def page(request: HttpRequest, new: NewForm, importing: ImportForm) -> HttpResponse:
    presets.default_preset()
    tabs = [(tab, presets.preset_of(tab.name)) for tab in Tab.objects.all()]
    rows = [
        {
            "preset": preset,
            "algorithm": ALGORITHMS[preset.live.algorithm].title,
            "tabs": [tab for tab, active in tabs if active == preset],
            "drafts": presets.waiting_drafts(preset),
        }
        for preset in Preset.objects.select_related("published")
    ]
    context = {"rows": rows, "tabs": tabs, "new": new, "importing": importing}
    return render(request, "tuning/presets.html", context, status=400 if request.method == "POST" else 200)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = NewForm(request.POST)
    if form.is_valid():
        original = form.cleaned_data["start"]
        tuning, note = (original.live.tuning, f"A copy of {original.live}") if original else (Tuning(), "")
        try:
            made = presets.create(form.cleaned_data["name"], tuning, request.user.get_username(), note)
            return redirect(editor_url(made.live))
        except PresetError as error:
            form.add_error("name", str(error))
    return page(request, form, ImportForm(prefix="import"))


@require_POST
def import_file(request: HttpRequest) -> HttpResponse:
    form, author = ImportForm(request.POST, request.FILES, prefix="import"), request.user.get_username()
    if form.is_valid():
        try:
            name, tuning = from_json(form.cleaned_data["file"].read(MAX_BYTES + 1))
            name = checked_name(form.cleaned_data["name"] or name)
            if known := Preset.objects.filter(name=name).first():
                version = presets.save_draft(
                    known.live, tuning.algorithm, tuning.options, author, "Imported"
                ).version
            else:
                version = presets.create(name, tuning, author, "Imported").live
            messages.success(request, f"Imported as {version}. Visitors see no change yet.")
            return redirect(editor_url(version))
        except PresetError as error:
            for field, message in error.errors.items():
                form.add_error("name" if field == "name" else "file", message)
        except presets.PublishError as error:
            form.add_error("name", str(error))
    return page(request, NewForm(), form)


@require_POST
def rename(request: HttpRequest, preset_id: int) -> HttpResponse:
    try:
        presets.rename(get_object_or_404(Preset, pk=preset_id), request.POST.get("name", ""))
    except PresetError as error:
        messages.error(request, str(error))
    return redirect("preset-history", preset_id)


@require_POST
def delete(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    try:
        presets.delete(preset)
        messages.success(request, f"Deleted {preset}.")
    except presets.PublishError as error:
        messages.error(request, str(error))
    return redirect("presets")


@require_safe
def export(request: HttpRequest, preset_id: int, number: int) -> HttpResponse:
    version = version_of(get_object_or_404(Preset, pk=preset_id), str(number))
    name = version.preset.name
    disposition = content_disposition_header(True, f"{slugify(name) or 'preset'}-{number}.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(to_json(name, version.tuning), content_type="application/json", headers=headers)


@require_POST
def assign(request: HttpRequest, tab_id: int) -> HttpResponse:
    tab = get_object_or_404(Tab, pk=tab_id)
    preset = get_object_or_404(Preset, pk=number_in(request.POST.get("preset", "")))
    presets.assign(tab, preset)
    messages.success(request, f"The {tab} tab now uses {preset.live}.")
    return redirect("presets")


@require_safe
def history(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    versions = preset.versions.select_related("based_on").prefetch_related("publications")
    shown = Paginator(versions, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    rows = []
    for version in shown:
        found = changes(version.based_on.tuning if version.based_on else Tuning(), version.tuning)
        links = {"evidence": evidence_url(version), "editor": opening_url(version)}
        rows.append({"version": version, "changes": found, **links})
    return render(request, "tuning/history.html", {"preset": preset, "rows": rows, "page": shown})
