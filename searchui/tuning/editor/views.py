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
from searchui.documents.preset_files import PresetError, Tuning
from searchui.search import presets
from searchui.search.models import DEFAULT_LIMIT, Preset, PresetVersion
from searchui.search.presets.drafts import base_of_edit, is_draft
from searchui.search.presets.merging import changes, merge
from searchui.search.sets.making import run_search
from searchui.search.views.forms import SearchForm
from searchui.sources.tabs import tabs_for
from searchui.tuning.editor import preview, preview_sets
from searchui.tuning.editor.forms import EditorForm
from searchui.tuning.editor.preset_views import editor_url, evidence_url, version_of
from searchui.tuning.editor.publish_views import publish_and_tell

GONE = "These results were deleted, are no longer kept, or are closed to you. Preview on others."


@require_safe
def editor(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset, asked = get_object_or_404(Preset, pk=preset_id), request.GET
    over = version_of(preset, asked["over"]) if "over" in asked else None
    if "version" not in asked:
        opened = presets.resumed(preset, request.user.get_username())
    elif not is_draft(opened := version_of(preset, asked["version"])) and not over:
        opened = preset.live  # the address dates from before that version was published
    proposal = presets.proposal(opened, preset.live, over)
    values = {name: proposal.tuning.value(name) for name in ["algorithm", *OPTIONS]}
    form = EditorForm(initial=values | {"base": preset.live.number, "opened": opened.number})
    return page(request, opened, form, asked.get("results", preview_sets.FIRST), proposal)


def page(
    request: HttpRequest,
    opened: PresetVersion,
    form: EditorForm,
    results: str,
    proposal: presets.Proposal | None = None,
) -> HttpResponse:
    used_on = presets.tabs_of(opened.preset)
    names = {tab.name for tab in used_on}
    context = {
        "preset": opened.preset,
        "opened": opened,
        "proposal": proposal,
        "changes": proposal.changes if proposal else [],
        "drafts": [draft for draft in presets.waiting_drafts(opened.preset) if draft != opened],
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
    opened = version_of(preset, request.POST.get("opened") or str(base.number))
    form, results = EditorForm(request.POST), request.POST.get("results", preview_sets.FIRST)
    if not form.is_valid():
        return page(request, opened, form, results)
    tuning, note, author = form.tuning, form.cleaned_data["note"], request.user.get_username()
    parent = base_of_edit(opened, base)
    try:
        draft = presets.save_draft(parent, tuning.algorithm, tuning.options, author, note)
    except PresetError as error:
        form.add_error("note", str(error))
        return page(request, opened, form, results)
    except presets.PublishError as error:
        messages.error(request, str(error))
        return redirect("presets")
    version = draft.version
    if "score" in request.POST and base == preset.live:
        request.session[preview_sets.SCORED_FROM] = results
        return redirect(evidence_url(version))
    if "publish" in request.POST:
        version = publish_and_tell(request, version, base.number) or version
    elif "score" in request.POST:  # its score would also count the lack of the other admin's changes
        messages.warning(
            request, "Not scored, as another version was published meanwhile. Check, then try again."
        )
    elif is_draft(version):
        saved = "Saved" if draft.is_new else "Already saved"
        messages.success(request, f"{saved} as version {version.number}. Visitors see no change yet.")
    else:
        messages.info(request, "Nothing has changed, so there is no new version.")
    return redirect(editor_url(version, results=results))


@require_POST
def live_preview(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    form = EditorForm(request.POST)
    context: dict[str, Any] = {"form": form, "problem": form.problem}
    if form.is_valid():
        base = version_of(preset, str(form.cleaned_data["base"]))
        # Against what is published now, which need not be what was when the page opened.
        tuning, _ = merge(base.tuning, form.tuning, preset.live.tuning)
        context |= {"changes": changes(preset.live.tuning, tuning), "preset": preset}
        context |= previewed(request, preset, tuning)
    response = render(request, "tuning/_preview.html", context)
    return reswap(response, "none") if context["problem"] else response


def previewed(request: HttpRequest, preset: Preset, tuning: Tuning) -> dict[str, Any]:
    result_set = preview_sets.find(request, request.POST.get("results", ""))
    if result_set is None:
        return {"problem": GONE}
    try:
        before, after = (preview.plan(request, result_set, each) for each in (preset.live.tuning, tuning))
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
def tune_results(request: HttpRequest, set_id: str) -> HttpResponse:
    """From a page of results to the editor of the preset that sorted them."""
    result_set = preview_sets.find(request, set_id)
    if result_set is None:
        messages.warning(request, GONE)
        return redirect("presets")
    preview_sets.remember(request, result_set)
    preset = result_set.preset_version.preset if result_set.preset_version else presets.default_preset()
    return redirect(f"{reverse('preset-editor', args=[preset.pk])}?{urlencode({'results': result_set.pk})}")
