"""An index's copies of the files that it was made from.

A copy stays true to the indexed text whatever becomes of the original, and is backed up and deleted with
the index. It is named by its entry's key, so no name from a visitor or a file ever becomes a path.
"""

import shutil
from pathlib import Path
from typing import NamedTuple, TypedDict

from searchui.documents.markup import one_line
from searchui.documents.original import Original, digest_of

FILES = "files"


class FileFacts(TypedDict):
    name: str
    media_type: str
    page_starts: list[int]


class KeptFile(NamedTuple):
    path: Path
    name: str
    media_type: str


def copy_of(folder: Path, key: str) -> Path:
    return folder / FILES / key


def has_files(folder: Path) -> bool:
    return (folder / FILES).is_dir()


def keep(folder: Path, key: str, original: Original) -> FileFacts | None:
    """None if the file has changed or gone since it was read."""
    copy = copy_of(folder, key)
    copy.parent.mkdir(mode=0o700, exist_ok=True)
    if not original.path.is_file():
        return None
    shutil.copyfile(original.path, copy)
    if digest_of(copy) != original.digest:
        copy.unlink()
        return None
    if original.decode and not reads_as_utf8(copy, text := original.decode(copy)):
        # Browsers lack some encodings. The byte order mark overrules what an HTML file declares.
        copy.write_text(text, encoding="utf-8-sig")
    name = one_line(original.path.name)
    return {"name": name, "media_type": original.media_type, "page_starts": list(original.page_starts)}


def reads_as_utf8(path: Path, text: str) -> bool:
    return path.read_text(encoding="utf-8-sig", errors="replace").splitlines() == text.splitlines()
