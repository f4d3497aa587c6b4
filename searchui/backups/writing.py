"""Writes a backup, without making a running server wait."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from searchui.backups import BackupError, rows
from searchui.sources.collections import local
from searchui.sources.models import Source

DATABASE, KEY = "sheaf.sqlite3", "secret-key"
TRIES = 3


def has_data() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return Source._meta.db_table in connection.introspection.table_names()


def builds(alias: str) -> set[Path]:
    """The index folders that a database refers to, relative to the data folder."""
    collections = Source.objects.using(alias).filter(kind=local.KIND).values_list("name", "config")
    folders = (local.folder_of(name) / config["build"] for name, config in collections if "build" in config)
    return {folder.relative_to(settings.DATA_DIR) for folder in folders}


def write(file: Path) -> list[str]:
    """The file appears whole or not at all. Returns the collections whose index is not in the data folder."""
    if file.exists():
        raise BackupError(f"{file} already exists. Choose a new file's name.")
    if not has_data():
        raise BackupError("There is no data to back up. Check SHEAF_DATA_DIR and SHEAF_DATABASE_URL.")
    with tempfile.TemporaryDirectory(prefix=".sheaf-backup-", dir=file.parent) as scratch:
        folder, partial = Path(scratch, "data"), Path(scratch, "zip")
        missing = gather(folder)
        (folder / KEY).write_text(settings.SECRET_KEY)
        partial.touch(mode=0o600)
        with partial.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                for path in sorted(folder.rglob("*")):
                    archive.write(path, path.relative_to(folder))
            stream.flush()
            os.fsync(stream.fileno())
        partial.rename(file)
    return missing


def gather(folder: Path) -> list[str]:
    for _ in range(TRIES):
        folder.mkdir()
        with rows.archived(folder):
            snapshot(folder / DATABASE)
            wanted = builds(rows.ARCHIVED)
        failure = None
        for build in wanted:
            try:
                with suppress(FileNotFoundError):
                    shutil.copytree(settings.DATA_DIR / build, folder / build)
            except shutil.Error as error:
                failure = error
        # A build never changes, and is deleted only after the database has stopped naming it.
        if wanted <= builds(rows.LIVE):
            if failure:
                raise failure
            return sorted(build.parent.name for build in wanted if not (folder / build).is_dir())
        shutil.rmtree(folder)
    raise BackupError("Collections kept changing during the backup. Try again when indexing has ended.")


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
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")  # `atomic` would hold up writers
        try:
            rows.copy(rows.LIVE, rows.ARCHIVED)
        finally:
            cursor.execute("ROLLBACK")
