"""The tables, and the shapes of their JSON columns."""

from searchui.search.models.clusterings import Clustering, EncodingJob, Vectors
from searchui.search.models.presets import MAX_NOTE_LENGTH, Preset, PresetVersion, Publication, TabPreset
from searchui.search.models.saved import UNDO_STEPS, Saved, Undo
from searchui.search.models.sets import (
    DEFAULT_LIMIT,
    LIFETIME,
    LIMITS,
    MAX_QUERY_LENGTH,
    NOTHING_MORE,
    STUDY_OWNER,
    Arrival,
    Asked,
    ChosenColumn,
    Reading,
    ResultSet,
    Search,
    Shared,
    StoredOutcome,
    Upload,
    new_id,
)

__all__ = [
    "DEFAULT_LIMIT",
    "LIFETIME",
    "LIMITS",
    "MAX_NOTE_LENGTH",
    "MAX_QUERY_LENGTH",
    "NOTHING_MORE",
    "STUDY_OWNER",
    "UNDO_STEPS",
    "Arrival",
    "Asked",
    "ChosenColumn",
    "Clustering",
    "EncodingJob",
    "Preset",
    "PresetVersion",
    "Publication",
    "Reading",
    "ResultSet",
    "Saved",
    "Search",
    "Shared",
    "StoredOutcome",
    "TabPreset",
    "Undo",
    "Upload",
    "Vectors",
    "new_id",
]
