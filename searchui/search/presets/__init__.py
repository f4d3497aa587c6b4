"""Making, changing and publishing presets. Nothing is cached, so every worker sees a change at once.

A bad value raises PresetError, and a publish, rollback or deletion that cannot be done raises PublishError.
Neither changes anything. An `author` is a user's name, or empty for the program itself.
"""

from searchui.search.presets.choosing import assign, default_preset, for_sources, preset_of, tabs_of
from searchui.search.presets.publishing import PublishError, publish, roll_back
from searchui.search.presets.versions import Draft, create, delete, rename, save_draft

__all__ = [
    "Draft",
    "PublishError",
    "assign",
    "create",
    "default_preset",
    "delete",
    "for_sources",
    "preset_of",
    "publish",
    "rename",
    "roll_back",
    "save_draft",
    "tabs_of",
]
