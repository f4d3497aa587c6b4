from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from searchui.backups import BackupError
from searchui.backups.writing import write
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    help = "Write all data to one file, also while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as sheaf.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            missing = write(file)
        except BackupError as error:
            raise CommandError(error) from error
        except (DatabaseError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"Cannot back up to {file}: {cause}") from error
        for name in missing:
            self.stderr.write(f"The index of {name} is not in this data folder, so the backup lacks it.")
        self.stdout.write(f"Wrote {file}. It holds the secret key and private data: keep it safe.")
