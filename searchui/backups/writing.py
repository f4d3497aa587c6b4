"""Writes a backup, without making a running server wait."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from searchui.backups import BackupError, rows
from searchui.backups.indexes import builds, mend
from searchui.config.scratch import scratch_folder
from searchui.sources.models import Source

DATABASE, KEY = "sheaf.sqlite3", "secret-key"
TRIES = 3


def has_data() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return Source._meta.db_table in connection.introspection.table_names()


def write(file: Path) -> list[str]:
    """The file appears whole or not at all. Returns warnings about its indexes."""
    if file.exists():
        raise BackupError(f"{file} already exists. Choose a new file's name.")
    with scratch_folder(file.parent) as scratch, readable_database(scratch):
        if not has_data():
            raise BackupError("There is no data to back up. Check SHEAF_DATA_DIR and SHEAF_DATABASE_URL.")
        folder, partial = scratch / "data", scratch / "zip"
        warnings = mend(folder, gather(folder))
        partial.touch(mode=0o600)
        with partial.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                for path in sorted(folder.rglob("*")):
                    archive.write(path, path.relative_to(folder))
                archive.writestr(KEY, settings.SECRET_KEY)
            stream.flush()
            os.fsync(stream.fileno())
        partial.rename(file)
    return warnings


@contextmanager
def readable_database(scratch: Path) -> Iterator[None]:
    """SQLite makes files beside its own even to read. Where it cannot, no server runs, so a copy will do."""
    name = connection.settings_dict["NAME"]
    try:
        has_data()
    except OperationalError:
        if connection.vendor != "sqlite":
            raise
        connection.close()
        for ending in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{name}{ending}", scratch / f"{DATABASE}{ending}")
        connection.settings_dict["NAME"] = scratch / DATABASE
    try:
        yield
    finally:
        connection.settings_dict["NAME"] = name
        connection.close()


def gather(folder: Path) -> set[Path]:
    """Copy the database, and the builds that it names. Returns those."""
    for _ in range(TRIES):
        folder.mkdir()
        with rows.archived(folder):
            snapshot(folder / DATABASE)
            wanted = builds(rows.ARCHIVED)
        failure = None
        for build in wanted:
            try:
                with suppress(FileNotFoundError):
                    copy_folder(settings.DATA_DIR / build, folder / build)
            except shutil.Error as error:
                failure = error
        # A build never changes, and is deleted only after the database has stopped naming it.
        if wanted <= builds(rows.LIVE):
            if failure:
                raise failure
            return wanted
        shutil.rmtree(folder)
    raise BackupError("Collections kept changing during the backup. Try again when indexing has ended.")


def copy_folder(source: Path, target: Path) -> None:
    """The copy can be changed and deleted, even if the source is read-only."""
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    for folder, _, _ in os.walk(target):
        Path(folder).chmod(0o700)


def snapshot(file: Path) -> None:
    """Copy the live database, as it is at one moment, into ARCHIVED's file."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM INTO %s", [str(file)])  # which leaves out what was deleted
            return
        executor = MigrationExecutor(connection)
        if set(executor.loader.applied_migrations) != set(executor.loader.graph.nodes):
            raise BackupError("Another release of Sheaf last ran on this database. Back up with that one.")
        call_command("migrate", database=rows.ARCHIVED, verbosity=0)
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")  # all tables as at one moment
        try:
            rows.copy(rows.LIVE, rows.ARCHIVED)
        finally:
            cursor.execute("ROLLBACK")
