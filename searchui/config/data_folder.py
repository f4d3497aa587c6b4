"""The folder that holds the database, the indexes and the secret key."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from filelock import FileLock


def secret_key(folder: Path) -> str:
    """Return this installation's key. The first call makes the folder and the key."""
    file = folder / "secret-key"
    with suppress(OSError):
        if key := file.read_text():
            return key
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret-key.lock"):
            file.touch(mode=0o600)
            if not file.read_text():
                file.write_text(secrets.token_urlsafe(50))
            return file.read_text()
    except OSError as error:
        raise unusable(folder, error) from error


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder}: {error.strerror}. Set SHEAF_DATA_DIR to a folder you can write."
    )


def check_writable() -> None:
    secret_key(settings.DATA_DIR)
    try:
        (settings.DATA_DIR / "migrate.lock").touch()
    except OSError as error:
        raise unusable(settings.DATA_DIR, error) from error


@contextmanager
def setting_up() -> Iterator[None]:
    """One process at a time, on any machine that uses this database."""
    check_writable()
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        if connection.vendor == "sqlite":
            Path(connection.settings_dict["NAME"]).touch(mode=0o600)
            yield
            return
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise ImproperlyConfigured(f"Cannot use the database of SHEAF_DATABASE_URL: {error}") from error
        # On a connection of its own, whose closing frees the lock however the work ends.
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(hashtext('sheaf setup'))")
            yield


def migrate() -> None:
    """Make or update the database, so that any command can be the first."""
    with setting_up():
        call_command("migrate", verbosity=0)
