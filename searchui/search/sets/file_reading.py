"""Reads one file of an upload. A file that cannot be read says why, and what might still mend it."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from searchui.documents.readers import Notes, ReadError, read
from searchui.documents.readers.base import start_of
from searchui.documents.readers.foreign import refuse_foreign
from searchui.documents.readers.uploads import MAX_MEMORY, read_upload, save
from searchui.documents.readers.uploads import Upload as Contents
from searchui.search.models import FileReading, UploadedFile
from searchui.search.sets.clusterings import VERSION

PARTS = {"title": "Title", "text": "Text", "url": "URL", "date": "Date"}
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how they start; they know their own encoding
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5": "Chinese, traditional (Big5)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC-JP)",
    "cp949": "Korean (Windows-949)",
    "cp874": "Thai (Windows-874)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS 850)",
}


@dataclass(frozen=True)
class Overruled:
    """What the owner chose for a file. The rest is guessed."""

    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str = ""

    @classmethod
    def of(cls, reading: FileReading) -> "Overruled":
        return cls(reading["overruled"], reading["encoding"])


def read_file(file: UploadedFile, name: str, overruled: Overruled) -> tuple[Contents, FileReading]:
    content, problem = bytes(file.content), ""
    has_encoding = not content.startswith(WORKBOOKS)
    try:
        contents = read_upload(name, [content], overruled.columns, overruled.encoding)
    except ReadError as error:
        problem = str(error).replace("`", "")
        notes, may_be_encoding = first_look(content, name, overruled.encoding)
        is_unguessed = notes.columns and notes.skipped and not notes.read
        contents = Contents([], notes if is_unguessed else Notes(), [], [])
        has_encoding &= bool(is_unguessed or may_be_encoding or isinstance(error.__cause__, UnicodeError))
    notes = contents.notes
    return contents, {
        "id": file.pk or 0,
        "name": name,
        "count": len(contents.records),
        "skips": contents.skips,
        "problem": problem,
        "report": [] if problem else notes.report(),
        "columns": notes.columns,
        "parts": [
            {"name": part, "label": label, "column": notes.chosen.get(part, "")}
            for part, label in PARTS.items()
        ],
        "overruled": dict(overruled.columns),
        "has_encoding": has_encoding,
        "encoding": overruled.encoding,
        "version": VERSION,
    }


def first_look(content: bytes, name: str, encoding: str) -> tuple[Notes, bool]:
    """The notes as far as the first record, and whether it may take another encoding to find one."""
    notes, is_text = Notes(encoding=encoding, max_memory=MAX_MEMORY), False
    with tempfile.TemporaryDirectory() as folder, suppress(ReadError):
        path = save(name, [content], Path(folder))
        refuse_foreign(start_of(path, name, notes))
        is_text = True
        next(read(path, notes, name=name))
    return notes, is_text and not notes.read and (b"\0" in content or not content.isascii())


def can_be_mended(reading: FileReading) -> bool:
    return bool(reading["columns"]) or reading["has_encoding"]


def overruled_by(before: FileReading, places: Mapping[str, str], encoding: str) -> Overruled:
    """What the menus say. They name a column by its place, since a browser may alter a name's line breaks."""

    def named(columns: Sequence[str]) -> dict[str, str]:
        names = {str(place): name for place, name in enumerate(columns)}
        return {part: names.get(place, "") for part, place in places.items()}

    is_as_shown = named(before["columns"]) == {part["name"]: part["column"] for part in before["parts"]}
    if is_as_shown and not before["overruled"]:
        return Overruled({}, encoding)
    if encoding == before["encoding"]:
        return Overruled(named(before["columns"]), encoding)
    file = UploadedFile.objects.get(pk=before["id"])  # another encoding may spell the names otherwise
    notes, _ = first_look(bytes(file.content), before["name"], encoding)
    return Overruled(named(notes.columns), encoding)
