"""Makes an index again from its stored records, when the word rules have changed or it is damaged."""

import gzip
import hashlib
import json
import logging
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path

import tantivy
from filelock import FileLock

from clustering.text.cleaning.tags import without_inline_tags
from searchui.documents.index.building import RECORDS, Stored, write
from searchui.documents.index.damage import DamagedIndex, is_sound
from searchui.documents.index.manifest import current_rules, read_manifest

logger = logging.getLogger(__name__)


def up_to_date(folder: Path) -> Path:
    """Return the folder of a sound index with the same records that today's rules made.

    The old files stay as they are, since other workers and backups may be reading them. The new index is
    a subfolder, so that it is backed up and deleted with them.
    """
    if is_current(folder):
        return folder
    rebuilt = folder / f"rules-{hashlib.sha256(current_rules().encode()).hexdigest()[:12]}"
    if not is_current(rebuilt):
        if not folder.is_dir():
            raise FileNotFoundError(folder)
        try:
            with FileLock(folder / "rebuild.lock"):
                if not is_current(rebuilt):
                    rebuild(folder, rebuilt)
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            if not is_sound(folder):
                raise
            logger.warning(
                "Searching %s by its old word rules, as it cannot be made again: %s", folder, error
            )
            return folder
    return rebuilt


def is_current(folder: Path) -> bool:
    return read_manifest(folder).rules == current_rules() and is_sound(folder) and opens(folder)


def opens(folder: Path) -> bool:
    """No checksum covers the file that lists the fields and segments."""
    try:
        tantivy.Index.open(str(folder)).config_reader("manual")
    except ValueError:
        return False
    return True


def copies(folder: Path) -> list[Path]:
    return [folder, *sorted(folder.glob("rules-*"))]


def is_damaged(folder: Path) -> bool:
    return not any(is_sound(copy) and opens(copy) for copy in copies(folder))


def rebuild(folder: Path, rebuilt: Path) -> None:
    partial = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)  # what a killed worker left
    records = records_in(folder)
    partial.mkdir(mode=0o700)
    try:
        write(partial, records)
        for earlier in copies(folder)[1:]:
            shutil.rmtree(earlier)
        partial.rename(rebuilt)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def records_in(folder: Path) -> Iterator[Stored]:
    """From the first whole copy of them. An index of release 0.1 has only tantivy's own."""
    for copy in copies(folder):
        if unzips(copy / RECORDS):
            return zipped_records(copy / RECORDS)
    if not (is_sound(folder, ("store",)) and opens(folder)):
        raise DamagedIndex(folder)
    records = stored_records(folder)
    return records if read_manifest(folder).rules else map(without_tags, records)


def unzips(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.seek(0, 2) > 0  # which reads it all, and compares the checksum
    except (OSError, EOFError, zlib.error):
        return False


def zipped_records(path: Path) -> Iterator[Stored]:
    with gzip.open(path) as file:
        yield from map(json.loads, file)


def stored_records(folder: Path) -> Iterator[Stored]:
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")
    searcher = index.searcher()
    for _, address in searcher.search(tantivy.Query.all_query(), max(searcher.num_docs, 1)).hits:
        yield json.loads(searcher.doc(address)["record"][0].decode())


def without_tags(record: Stored) -> Stored:
    """Release 0.1 stored tags such as <sub>."""
    return record | {
        "title": without_inline_tags(record["title"]),
        "text": without_inline_tags(record["text"]),
    }
