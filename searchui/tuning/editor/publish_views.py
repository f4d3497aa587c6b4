"""Publishing and rolling back. Each first shows what it would change for visitors."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from searchui.search import presets
from searchui.search.models import Preset, PresetVersion
from searchui.tuning.editor.preset_views import number_in, opening_url, version_of


def review(request: HttpRequest, preset: Preset, version: PresetVersion, action: str) -> HttpResponse:
    context = {
        "preset": preset,
        "version": version,
        "action": action,
        "proposal": presets.proposal(version, preset.live),
        "publication": preset.publications.latest("pk"),
        "used_on": presets.tabs_of(preset),
        "editor": opening_url(version),
    }
    return render(request, "tuning/review.html", context)


def seen_in(request: HttpRequest) -> int | None:
    """The publication that stood when the review was shown."""
    return number_in(request.POST["publication"]) if "publication" in request.POST else None


def publish_and_tell(request: HttpRequest, version: PresetVersion, replacing: int) -> PresetVersion | None:
    """Return what is now live, or None if that was refused."""
    try:
        live = presets.publish(
            version, request.user.get_username(), replacing=replacing, seen=seen_in(request)
        )
    except presets.PublishError as error:
        messages.error(request, f"Nothing was published. {error}")
        return None
    tabs = ", ".join(tab.title for tab in presets.tabs_of(live.preset))
    reach = f"New searches use it on: {tabs}." if tabs else "No tab uses this preset yet."
    messages.success(request, f"Version {live.number} is published. {reach}")
    return live


def publish(request: HttpRequest, preset_id: int, number: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    version = version_of(preset, str(number))
    if request.method != "POST":
        return review(request, preset, version, "Publish")
    if publish_and_tell(request, version, number_in(request.POST.get("replacing", ""))):
        return redirect("preset-history", preset_id)
    return redirect("preset-publish", preset_id, number)


def roll_back(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset, pk=preset_id)
    if request.method == "POST":
        replacing = number_in(request.POST.get("replacing", ""))
        try:
            version = presets.roll_back(
                preset, request.user.get_username(), replacing=replacing, seen=seen_in(request)
            )
            messages.success(request, f"Rolled back: version {version.number} is published again.")
        except presets.PublishError as error:
            messages.error(request, str(error))
    elif target := preset.rollback_target:
        return review(request, preset, target, "Roll back to")
    return redirect("preset-history", preset_id)
