"""The full-text index of a local collection, on tantivy."""

from searchui.documents.index.building import build
from searchui.documents.index.damage import DamagedIndex
from searchui.documents.index.files import has_files
from searchui.documents.index.kept_open import close_old, opened
from searchui.documents.index.rebuilding import is_damaged, up_to_date
from searchui.documents.index.searching import Index

__all__ = ["DamagedIndex", "Index", "build", "close_old", "has_files", "is_damaged", "opened", "up_to_date"]
