from searchui.documents.preset_files import Tuning
from searchui.search.models import Preset


def published() -> dict[str, Tuning]:
    """Each preset as visitors get it, by name."""
    return {preset.name: preset.live.tuning for preset in Preset.objects.select_related("published")}
