"""The editor of one preset, and its live preview."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap

from clustering import OPTIONS, ClusteringError
from searchui.documents.preset_files import PresetError
from searchui.search import presets
from searchui.search.models import DEFAULT_LIMIT, Preset, PresetVersion, ResultSet
from searchui.search.sets.making import run_search
from searchui.search.views.access import with_result_set
from searchui.search.views.forms import SearchForm
from searchui.sources.tabs import tabs_for
from searchui.tuning.editor import preview, preview_sets
from searchui.tuning.editor.forms import EditorForm, title_of
from searchui.tuning.editor.preset_views import editor_url, evidence_url, publish_and_tell, version_of


@require_safe
def editor(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    latest = preset.latest
    if "version" in request.GET:
        base = version_of(preset, request.GET["version"])
    else:  # a version that was rolled back must not return unasked
        base = preset.live if latest.publications.exists() else latest
    values = {name: base.tuning.value(name) for name in ["algorithm", *OPTIONS]}
    numbers = {"base": base.number, "seen": latest.number, "replacing": preset.live.number}
    return page(
        request, base, EditorForm(initial=values | numbers), request.GET.get("results", preview_sets.FIRST)
    )


def page(request: HttpRequest, base: PresetVersion, form: EditorForm, results: str) -> HttpResponse:
    used_on = presets.tabs_of(base.preset)
    names = {tab.name for tab in used_on}
    context = {
        "preset": base.preset,
        "base": base,
        "form": form,
        "used_on": used_on,
        "tabs": sorted(tabs_for(request.user), key=lambda tab: tab.name not in names),
        "sets": preview_sets.choices(request),
        "results": results,
    }
    return render(request, "tuning/editor.html", context, status=400 if form.errors else 200)


@require_POST
def save(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    base = version_of(preset, request.POST.get("base", ""))
    form, results = EditorForm(request.POST), request.POST.get("results", preview_sets.FIRST)
    if not form.is_valid():
        return page(request, base, form, results)
    asked, tuning, author = form.cleaned_data, form.tuning, request.user.get_username()
    try:
        draft = presets.save_draft(
            base, tuning.algorithm, tuning.options, author, asked["note"], seen=asked["seen"]
        )
    except PresetError as error:
        form.add_error("note", str(error))
        return page(request, base, form, results)
    if draft.merged_with:
        tell_of_merge(request, draft, draft.merged_with)
    elif "publish" in request.POST:
        publish_and_tell(request, draft.version, asked["replacing"])
    elif "score" in request.POST:
        return redirect(evidence_url(draft.version))
    elif draft.version == base:
        messages.info(request, "Nothing has changed, so there is no new version.")
    else:
        messages.success(request, f"Saved as version {draft.version.number}. Visitors see no change yet.")
    return redirect(editor_url(draft.version, results=results))


def tell_of_merge(request: HttpRequest, draft: presets.Draft, theirs: PresetVersion) -> None:
    """Nothing goes live that its publisher has not seen."""
    messages.warning(
        request,
        f"Nothing was published: {theirs.author or 'someone'} saved version {theirs.number} while you "
        f"were editing. Version {draft.version.number}, below, has the changes of both. Check it first.",
    )
    for conflict in draft.conflicts:
        values = (
            "their entries do not fit" if isinstance(conflict.mine, list) else f"theirs is {conflict.theirs}"
        )
        messages.warning(request, f"{title_of(conflict.name)}: you both changed it. Yours is kept; {values}.")


@require_POST
def live_preview(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    form = EditorForm(request.POST)
    context: dict[str, Any] = {"form": form, "problem": form.problem}
    if form.is_valid():
        context |= previewed(request, preset, form)
    response = render(request, "tuning/_preview.html", context)
    return reswap(response, "none") if context["problem"] else response


def previewed(request: HttpRequest, preset: Preset, form: EditorForm) -> dict[str, Any]:
    result_set = preview_sets.find(request, request.POST.get("results", ""))
    if result_set is None:
        return {"problem": "These results are no longer kept. Choose others to preview on, or search a tab."}
    try:
        before, after = (
            preview.plan(request, result_set, each) for each in (preset.live.tuning, form.tuning)
        )
        context = dict(preview.compared(result_set, preset.live, before, after))
        if "inside" in request.POST:
            context["inside"] = preview.explanation_html(result_set, after.recipe)
    except ClusteringError as error:
        return {"problem": str(error)}
    return context


@require_POST
def search(request: HttpRequest) -> HttpResponse:
    """The workbench's only way to a remote source."""
    form = SearchForm(request.POST, request.user, "")
    results, problem = request.POST.get("results", ""), ""
    if form.is_valid():
        found = run_search(form.cleaned_data["q"], form.cleaned_data["sources"], DEFAULT_LIMIT)
        problem = found.failure or ("" if found.hits else "That search has no results.")
        if found.hits:
            preview_sets.remember(request, found)
            results = found.pk
    else:
        problem = form.problem
    context = {"sets": preview_sets.choices(request), "results": results, "search_problem": problem}
    return render(request, "tuning/_picker.html", context)


@require_safe
@with_result_set
def tune_results(request: HttpRequest, result_set: ResultSet) -> HttpResponse:
    """From a page of results to the editor of the preset that sorted them."""
    preview_sets.remember(request, result_set)
    preset = result_set.preset_version.preset if result_set.preset_version else presets.default_preset()
    return redirect(f"{reverse('preset-editor', args=[preset.pk])}?{urlencode({'results': result_set.pk})}")
