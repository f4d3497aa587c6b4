from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from searchui.backups import BackupError
from searchui.backups.writing import write
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as sheaf.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            warnings = write(file)
        except BackupError as error:
            raise CommandError(error) from error
        except (DatabaseError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"Cannot back up to {file}: {cause}") from error
        for warning in warnings:
            self.stderr.write(warning)
        self.stdout.write(f"Wrote {file}. It holds the secret key and private data: keep it safe.")
