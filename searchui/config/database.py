"""Which database holds the data: an SQLite file, or the PostgreSQL that SHEAF_DATABASE_URL names."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_PATIENCE = 20  # seconds that a writer waits for its turn
KEPT_OPEN = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def configuration(url: str, folder: Path) -> dict[str, Any]:
    return (postgresql(url) if url else sqlite(folder)) | KEPT_OPEN


def sqlite(folder: Path) -> dict[str, Any]:
    """Every search writes, so writers queue for the lock up front and readers never wait."""
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "sheaf.sqlite3",
        "TEST": {"NAME": folder / "test.sqlite3"},  # in memory, threads could not queue for the lock
        "OPTIONS": {
            # FULL, or a power cut could take back what a visitor was told is saved.
            # secure_delete overwrites what is deleted.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": SQLITE_PATIENCE,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    try:
        known = url.startswith(("postgres://", "postgresql://"))
        found: dict[str, Any] = environ.Env.db_url_config(url) if known else {}
    except ValueError:
        found = {}
    if not found.get("NAME"):  # the message must not repeat the URL, which holds a password
        raise ImproperlyConfigured(
            "SHEAF_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME, with signs in the "
            "password percent-encoded. Leave it unset for SQLite."
        )
    options = {"connect_timeout": 10} | found.get("OPTIONS", {})
    return found | {"ENGINE": "searchui.config.postgresql", "OPTIONS": options}
