"""Puts a backup in place. All of it is checked first, and one transaction makes the switch."""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connections
from django.db.migrations.loader import MigrationLoader

from searchui.backups import BackupError, rows
from searchui.backups.indexes import builds, mend, put_in_place
from searchui.backups.writing import DATABASE, KEY
from searchui.config.data_folder import migrate
from searchui.config.scratch import scratch_folder
from searchui.config.sqlite_log import empty_log
from searchui.sources import kept_answers
from searchui.sources.collections.builds import delete_unused_builds, turn_to_index


@contextmanager
def unpacked(file: Path) -> Iterator[Path]:
    """Yield the folder of a sound backup, with its database brought up to date."""
    with scratch_folder(settings.DATA_DIR) as folder:
        with rows.archived(folder):
            try:
                with ZipFile(file) as archive:
                    if not {DATABASE, KEY} <= set(archive.namelist()):
                        raise BadZipFile("it has no database and key")
                    if sum(each.file_size for each in archive.infolist()) > shutil.disk_usage(folder).free:
                        raise BackupError(f"{settings.DATA_DIR} has no room to unpack {file}.")
                    archive.extractall(folder)  # which checks each file's CRC, and stays inside the folder
                update(file)
            except (BadZipFile, DatabaseError, EOFError, RuntimeError, ValueError, zlib.error) as error:
                raise BackupError(f"{file} is damaged, or is no backup of Sheaf: {error}.") from error
        yield folder


def update(file: Path) -> None:
    loader = MigrationLoader(connections[rows.ARCHIVED])
    if not loader.applied_migrations:
        raise DatabaseError("its database is empty")
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise BackupError(f"{file} comes from a later release of Sheaf. Upgrade, then restore it.")
    call_command("migrate", database=rows.ARCHIVED, verbosity=0)
    if any(".." in build.parts for build in builds(rows.ARCHIVED)):
        raise DatabaseError("it names an index outside the data folder")


def install(folder: Path) -> list[str]:
    """The backup's indexes go in beside the live ones, which serve until the rows are switched.

    Returns warnings about them.
    """
    migrate()
    with rows.archived(folder):
        old, new = builds(rows.LIVE), builds(rows.ARCHIVED)
    warnings = mend(folder, new)
    for build in new:
        put_in_place(folder, build)
    with rows.archived(folder):
        rows.copy(rows.ARCHIVED, rows.LIVE)
    empty_log()
    kept_answers.forget()
    (folder / KEY).chmod(0o600)
    (folder / KEY).replace(settings.DATA_DIR / KEY)
    for name in {build.parent.name for build in old - new}:
        with turn_to_index(name):
            delete_unused_builds(name)
    return warnings
