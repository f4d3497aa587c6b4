"""Makes, replaces and deletes local collections."""

import logging
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from searchui.config import locks
from searchui.documents import bundled_sample, index
from searchui.documents.original import RecordWithFile
from searchui.documents.readers import ReadError
from searchui.documents.record import Record
from searchui.sources.backend import SourceError
from searchui.sources.collections import columns, local
from searchui.sources.models import SAMPLE, Source, Tab

logger = logging.getLogger(__name__)


class CollectionError(Exception):
    """A collection cannot be made. The message is fit for users."""


def check_name(name: str) -> None:
    if not re.fullmatch(r"[\w-]{1,50}", name):
        raise CollectionError("A name has 1 to 50 letters, digits, hyphens or underscores, as in my-notes.")
    if name == SAMPLE:
        raise CollectionError(f"The name {SAMPLE} belongs to the bundled collection. Choose another.")
    if Source.objects.filter(name=name).exclude(kind=local.KIND).exists():
        raise CollectionError(f"The name {name} belongs to a source that is no collection. Choose another.")


def turn_to_index(name: str) -> AbstractContextManager[None]:
    return locks.turn(f"index-{name}")


def index_collection(
    name: str,
    records: Iterable[Record | RecordWithFile],
    *,
    title: str,
    public: bool | None = None,
    shown_columns: str | None = None,
    keep_files: bool | None = None,
    fingerprint: str = "",
) -> Source:
    """Build aside, then switch with one database write, so that a failure leaves the old collection whole.

    A choice of None stays as it was. A new collection is private, shows no other column and keeps files.
    """
    if not fingerprint:  # which only the sample has
        check_name(name)
    folder = local.folder_of(name)
    with turn_to_index(name):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            build = Path(tempfile.mkdtemp(prefix="build-", dir=folder))
            keep_files = config_of(name).get("keep_files", True) if keep_files is None else keep_files
            held: dict[str, None] = {}
            size = index.build(build, taken_in(records, held, keep_files))
            if fingerprint:  # named by its content, so that machines on one database agree
                same = folder / f"build-{fingerprint}"
                if index.is_damaged(same):
                    shutil.rmtree(same, ignore_errors=True)
                    build.rename(same)
                build = same
            if shown_columns is None:  # only now, since an admin may have hidden one meanwhile
                shown_columns = columns.SETTING.read(config_of(name))
            config = {
                "build": build.name,
                "size": size,
                "fingerprint": fingerprint,
                "keep_files": keep_files,
                "held_columns": list(held),
                columns.SETTING.name: columns.spelt_out(shown_columns, held),
            }
            values = {"kind": local.KIND, "config": config} | ({} if public is None else {"public": public})
            with locks.scope():
                locks.hold(locks.ADMIN)  # or a form that is being saved would put the old build back
                return Source.objects.update_or_create(
                    name=name, defaults=values, create_defaults=values | {"title": title}
                )[0]
        except ReadError:
            raise
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            raise CollectionError(f"Cannot write the index: {error}") from error
        finally:
            delete_unused_builds(name)


def config_of(name: str) -> dict[str, Any]:
    return Source.objects.filter(name=name).values_list("config", flat=True).first() or {}


def taken_in(
    records: Iterable[Record | RecordWithFile], held: dict[str, None], keep_files: bool
) -> Iterator[Record | RecordWithFile]:
    """Pass the records on, and note the names of their columns in `held`."""
    for each in records:
        record = each.record if isinstance(each, RecordWithFile) else each
        held.update(dict.fromkeys(record.columns))
        yield each if keep_files else record


def describe_columns(source: Source, advice: str) -> list[str]:
    return columns.ShownColumns(source.config).report(source.config["held_columns"], advice)


def delete_unused_builds(name: str) -> None:
    """Sweep away replaced builds, and what a failed or killed one left."""
    source = Source.objects.filter(name=name).first()
    for build in local.folder_of(name).glob("build-*"):
        if source is None or build.name != source.config.get("build"):
            shutil.rmtree(build, ignore_errors=True)


def ensure_sample(even_if_deleted: bool = False) -> None:
    """Index the bundled sample at the first start, and again if its index is damaged or out of date."""
    old = Source.objects.filter(name=SAMPLE, kind=local.KIND).first()
    if old is None and Tab.objects.exists() and not even_if_deleted:  # tabs come with the first start
        return
    fingerprint = bundled_sample.fingerprint()
    current = old and old.config.get("fingerprint") == fingerprint
    if old and current and not index.is_damaged(local.folder_of(SAMPLE) / old.config["build"]):
        return
    if old is None and Source.objects.filter(name=SAMPLE).exists():
        raise CollectionError(f"Another source has the name {SAMPLE}.")
    public = old.public if old else not Tab.objects.exists()
    records = bundled_sample.records()
    source = index_collection(SAMPLE, records, title="Sample", public=public, fingerprint=fingerprint)
    if old is None:
        source.tabs.set(Tab.objects.filter(name=SAMPLE))


def check_indexes() -> None:
    """Make again what is damaged or out of date, so that no visitor waits for it."""
    for source in Source.objects.filter(kind=local.KIND):
        try:
            local.LocalCollection(source)
        except SourceError as error:
            logger.warning("%s cannot be searched. %s %s", source.name, error, error.fix)
