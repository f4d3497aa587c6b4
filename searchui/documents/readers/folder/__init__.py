"""A folder of text, Markdown, HTML, PDF and Word files, each one document."""

import os
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from searchui.documents.markup import one_line, plain
from searchui.documents.original import Original, digest_of
from searchui.documents.readers.base import Notes, Placed, Row
from searchui.documents.readers.folder.content import DAMAGED, Unreadable
from searchui.documents.readers.folder.kinds import content_of

KINDS = "text, Markdown, HTML, PDF and Word files"
HIDDEN = (".", "~$")  # Word keeps ~$name.docx beside a document that is open


class FileRow(Placed):
    def __init__(self, name: str, cells: Row, original: Original) -> None:
        super().__init__(name, cells)
        self.original = original


def rows(folder: Path, notes: Notes) -> Iterator[Row]:
    paths = list(files(folder, notes))
    done = 0
    notes.progress = lambda: done / max(len(paths), 1)
    for path in paths:
        done += 1
        name = name_of(path, folder)
        try:
            yield row_of(path, name, notes)
        except Unreadable as reason:
            notes.skip(str(reason), name)
        except (OSError, UnicodeError):
            notes.skip(DAMAGED, name)


def row_of(path: Path, name: str, notes: Notes) -> FileRow:
    before = path.stat()
    content = content_of(path, notes)
    digest, after = digest_of(path), path.stat()
    if (before.st_ino, before.st_ctime_ns) != (after.st_ino, after.st_ctime_ns):
        raise Unreadable("changes made during the reading")
    if not (text := " ".join(content.parts)).strip():
        raise Unreadable("no text (empty or scanned)")
    starts = page_starts(content.parts) if content.has_pages else []
    cells = {"text": text, **content.cells, "title": content.title.strip() or Path(name).stem, "path": name}
    return FileRow(name, cells, Original(path, digest, content.media_type, content.decode, starts))


def page_starts(pages: list[str]) -> list[int]:
    """In the record's text, which is cleaned, and in which an empty page takes no room."""
    lengths = (len(plain(page)) for page in pages[:-1])
    return list(accumulate((length and length + 1 for length in lengths), initial=0))


def name_of(path: Path, folder: Path) -> str:
    return one_line(str(path.relative_to(folder)))


def files(folder: Path, notes: Notes) -> Iterator[Path]:
    """All but hidden files, in a fixed order."""

    def unreadable(error: OSError) -> None:
        notes.skip("no permission to list them", name_of(Path(error.filename), folder))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith(HIDDEN))
        for path in (
            Path(parent, name) for name in [*sorted(names), *folders] if not name.startswith(HIDDEN)
        ):
            if path.is_symlink() and not leads_inside(path, folder):
                notes.skip("a link that leads out of the folder", name_of(path, folder))
            elif path.name not in folders:
                yield path


def leads_inside(link: Path, folder: Path) -> bool:
    """Or else whoever may write to the folder could publish any file that the admin may read."""
    target, inside = Path(os.path.realpath(link)), folder.resolve()
    return target.is_relative_to(inside) and not any(
        part.startswith(HIDDEN) for part in target.relative_to(inside).parts
    )
