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

    A build never changes, since backups copy it and other workers read it. So the new one goes beside it,
    under a name that begins with the old one's.
    """
    if read_manifest(folder).rules == current_rules():
        return folder
    rebuilt = folder.with_name(f"{folder.name}.{hashlib.sha256(current_rules().encode()).hexdigest()[:12]}")
    if not rebuilt.is_dir():
        old = tantivy.Index.open(str(folder))
        old.config_reader("manual")
        try:
            with FileLock(folder.with_name("rebuild.lock")):
                if not rebuilt.is_dir():
                    rebuild(old, folder, rebuilt)
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            logger.warning(
                "Searching %s by its old word rules, as it cannot be made again: %s", folder, error
            )
            return folder
    return rebuilt


def rebuild(old: tantivy.Index, folder: Path, rebuilt: Path) -> None:
    for leftover in folder.parent.glob(f"{folder.name}.*"):  # of earlier rules, or of a killed worker
        shutil.rmtree(leftover, ignore_errors=True)
    partial = rebuilt.with_name(f"{rebuilt.name}.partial")
    partial.mkdir(mode=0o700)
    try:
        records = stored_records(old)
        write(partial, records if read_manifest(folder).rules else map(without_tags, records))
        partial.rename(rebuilt)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    if not folder.exists():  # The collection was deleted meanwhile, and its copy must not outlive it.
        shutil.rmtree(rebuilt, ignore_errors=True)


def stored_records(index: tantivy.Index) -> Iterator[Stored]:
    searcher = index.searcher()
    for _, address in searcher.search(tantivy.Query.all_query(), max(searcher.num_docs, 1)).hits:
        yield json.loads(searcher.doc(address)["record"][0].decode())


def without_tags(record: Stored) -> Stored:
    """Release 0.1 stored tags such as <sub>."""
    return record | {part: without_inline_tags(record[part]) for part in ("title", "text")}
