"""Backups: a ZIP of a data folder. Its database is always an SQLite file, whichever one is in use."""


class BackupError(Exception):
    """The message is fit for users."""
