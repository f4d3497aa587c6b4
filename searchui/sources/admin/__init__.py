"""The admin's pages. Django imports this package, and each module registers its own."""

from searchui.sources.admin import collections, sources, tabs

__all__ = ["collections", "sources", "tabs"]
