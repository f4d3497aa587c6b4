"""The tabs and presets that a new installation has."""

from pathlib import Path

from django.db import transaction

from searchui.config import locks
from searchui.documents.preset_files import read_preset
from searchui.search import presets
from searchui.search.models import Preset
from searchui.sources.defaults import ensure_defaults
from searchui.sources.models import Tab

BIOMEDICAL = Path(__file__).with_name("biomedical.json")


@transaction.atomic
def ensure_tabs_and_presets() -> None:
    """Run at each start, once the sample is indexed. What an admin changed or deleted stays so."""
    locks.hold(locks.ADMIN)
    first_start = not Tab.objects.exists()
    ensure_defaults()
    presets.default_preset()
    if first_start:
        name, tuning = read_preset(BIOMEDICAL)
        note = "Keeps the headings, statistics and stock words of abstracts out of the folders."
        preset = Preset.objects.filter(name=name).first() or presets.create(name, tuning, note=note)
        presets.assign(Tab.objects.get(name="science"), preset)
