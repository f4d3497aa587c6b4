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
    if original.encoding and not original.encoding.startswith("utf-8"):
        # Browsers lack some encodings. The byte order mark overrules what an HTML file declares.
        copy.write_bytes(copy.read_bytes().decode(original.encoding, "replace").encode("utf-8-sig"))
    name = one_line(original.path.name)
    return {"name": name, "media_type": original.media_type, "page_starts": list(original.page_starts)}
