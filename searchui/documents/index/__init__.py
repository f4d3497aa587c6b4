"""The full-text index of a local collection, on tantivy."""

from searchui.documents.index.building import build
from searchui.documents.index.searching import Index

__all__ = ["Index", "build"]
