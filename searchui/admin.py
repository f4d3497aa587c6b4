"""Django looks for admin pages only in modules named admin."""

from searchui.sources import collection_admin

__all__ = ["collection_admin"]
