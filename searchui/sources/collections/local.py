"""The backend of a local collection."""

from pathlib import Path

from django.conf import settings

from searchui.documents.index import DamagedIndex, Index
from searchui.sources.backend import Answer, SourceError
from searchui.sources.models import Source

KIND = "local"


def folder_of(name: str) -> Path:
    """Each build of a collection is a subfolder of this, and the source's config names the live one."""
    return Path(settings.DATA_DIR, "indexes", name)


class LocalCollection:
    title = "Local collection"

    def __init__(self, source: Source) -> None:
        try:
            self.index = Index(folder_of(source.name) / source.config["build"])
        except DamagedIndex as error:
            raise SourceError("Its index is damaged.", "Index it again, or restore a backup.") from error
        except (KeyError, OSError, ValueError) as error:
            raise SourceError("Its index cannot be opened.", "If this lasts, index it again.") from error

    def search(self, query: str, limit: int, deadline: float) -> Answer:
        found = self.index.search(query, limit)
        if found.request is None:
            return Answer([], 0)
        if not found.records:
            return Answer([], 0, sent=found.request.in_words, suggestion=self.index.suggestion(query))
        return Answer(found.records, found.total, sent=found.request.in_words, caveat=found.request.caveat)
