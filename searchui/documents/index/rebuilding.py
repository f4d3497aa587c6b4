"""Makes an index again from its stored records when the word rules have changed."""

import hashlib
import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

import tantivy
from filelock import FileLock

from clustering.text.cleaning.tags import without_inline_tags
from searchui.documents.index.building import Stored, write
from searchui.documents.index.manifest import current_rules, read_manifest

logger = logging.getLogger(__name__)


def up_to_date(folder: Path) -> Path:
    """Return the folder of an index with the same records that today's rules made.

    The old files stay as they are, since other workers and backups may be reading them. The new index is
    a subfolder, so that it is backed up and deleted with them.
    """
    if read_manifest(folder).rules == current_rules():
        return folder
    rebuilt = folder / f"rules-{hashlib.sha256(current_rules().encode()).hexdigest()[:12]}"
    if not rebuilt.is_dir():
        old = tantivy.Index.open(str(folder))
        old.config_reader("manual")
        try:
            with FileLock(folder / "rebuild.lock"):
                if not rebuilt.is_dir():
                    rebuild(old, folder, rebuilt)
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            logger.warning(
                "Searching %s by its old word rules, as it cannot be made again: %s", folder, error
            )
            return folder
    return rebuilt


def rebuild(old: tantivy.Index, folder: Path, rebuilt: Path) -> None:
    partial = folder.with_name(f"{folder.name}.partial")
    # What a killed worker left, and what earlier rules made
    for leftover in [partial, *folder.glob("rules-*")]:
        shutil.rmtree(leftover, ignore_errors=True)
    partial.mkdir(mode=0o700)
    try:
        records = stored_records(old)
        write(partial, records if read_manifest(folder).rules else map(without_tags, records))
        partial.rename(rebuilt)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def stored_records(index: tantivy.Index) -> Iterator[Stored]:
    searcher = index.searcher()
    for _, address in searcher.search(tantivy.Query.all_query(), max(searcher.num_docs, 1)).hits:
        yield json.loads(searcher.doc(address)["record"][0].decode())


def without_tags(record: Stored) -> Stored:
    """Release 0.1 stored tags such as <sub>."""
    return record | {part: without_inline_tags(record[part]) for part in ("title", "text")}
