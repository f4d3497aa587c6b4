"""The backend of a local collection."""

from pathlib import Path

from django.conf import settings

from searchui.documents.index import DamagedIndex, has_files, opened
from searchui.documents.readers.uploads import MAX_DOCUMENTS
from searchui.documents.record import Record
from searchui.sources.backend import Answer, SourceError
from searchui.sources.collections import columns
from searchui.sources.models import Source

KIND = "local"
MOST_BROWSED = MAX_DOCUMENTS  # as in an upload, for all the collections that are browsed together
TOO_MANY = "It holds {total:,} documents. These are {shown:,}, taken at even steps. A search covers them all."


def folder_of(name: str) -> Path:
    """Each build of a collection is a subfolder of this, and the source's config names the live one."""
    return Path(settings.DATA_DIR, "indexes", name)


def keeps_files(source: Source) -> bool:
    return "build" in source.config and has_files(folder_of(source.name) / source.config["build"])


class LocalCollection:
    title = "Local collection"
    settings = (columns.SETTING,)

    def __init__(self, source: Source) -> None:
        self.source = source
        self.columns = columns.ShownColumns(source.config)
        try:
            self.index = opened(folder_of(source.name) / source.config["build"])
        except DamagedIndex as error:
            raise SourceError("Its index is damaged.", "Index it again, or restore a backup.") from error
        except (KeyError, OSError, ValueError) as error:
            raise SourceError("Its index cannot be opened.", "If this lasts, index it again.") from error

    def search(self, query: str, limit: int, deadline: float) -> Answer:
        """With no query, all that it holds."""
        found = self.index.search(query, limit) if query else self.index.browse(limit)
        hits = [
            each.changed(columns=self.columns.of(each), sources=[self.source.name]) for each in found.records
        ]
        if found.request is None:
            caveat = TOO_MANY.format(shown=len(hits), total=found.total) if len(hits) < found.total else ""
            return Answer(hits, found.total, caveat=caveat)
        sent, caveat = found.request.in_words, found.request.caveat(has_hits=bool(hits))
        suggestion = "" if hits else self.index.suggestion(query)
        return Answer(hits, found.total, sent=sent, caveat=caveat, suggestion=suggestion)

    def entry(self, key: str) -> Record | None:
        record = self.index.get(key)
        return record.changed(columns=self.columns.of(record)) if record else None
