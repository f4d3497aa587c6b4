import pytest

from searchui.documents.preset_files import Tuning
from searchui.search import presets
from searchui.search.models import Preset
from searchui.tuning.evidence import optimiser


@pytest.fixture
def tuning_that_deletes(data, monkeypatch):
    """A preset that another admin deletes while the optimiser finds better options for it."""
    preset = presets.create("Doomed", Tuning("lingo"))

    def tune(*arguments):
        presets.delete(Preset.objects.get(pk=preset.pk))
        return {
            "algorithm": "lingo",
            "options": {"title_boost": 3},
            "changes": {"title_boost": {"before": 1, "after": 3}},
            "held_out": {"verdict": "Better", "summary": "+0.1"},
        }

    monkeypatch.setattr(optimiser, "tune", tune)
    return preset
