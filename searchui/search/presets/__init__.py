"""Making, changing and publishing presets. Nothing is cached, so every worker sees a change at once.

A bad value raises PresetError, and a save, publish or deletion that cannot be done raises PublishError.
Neither changes anything. An `author` is a user's name, or empty for the program itself.
"""

from searchui.search.presets.choosing import (
    assign,
    default_preset,
    for_sources,
    live_version,
    preset_of,
    tabs_of,
)
from searchui.search.presets.drafts import AUTO_TUNED, Proposal, proposal, resumed, waiting_drafts
from searchui.search.presets.publishing import publish, roll_back
from searchui.search.presets.versions import Draft, PublishError, checked, create, delete, rename, save_draft

__all__ = [
    "AUTO_TUNED",
    "Draft",
    "Proposal",
    "PublishError",
    "assign",
    "checked",
    "create",
    "default_preset",
    "delete",
    "for_sources",
    "live_version",
    "preset_of",
    "proposal",
    "publish",
    "rename",
    "resumed",
    "roll_back",
    "save_draft",
    "tabs_of",
    "waiting_drafts",
]
