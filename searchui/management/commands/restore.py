from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from searchui.backups import BackupError
from searchui.backups.restoring import install, unpacked
from searchui.backups.writing import KEY, has_data, write
from searchui.config.data_folder import check_writable
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `sheaf backup` wrote")
        parser.add_argument("--replace", action="store_true", help="set aside the data that is here now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            self.restore(file, replace)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}") from error
        except DatabaseError as error:
            raise CommandError(
                f"Cannot restore {file}: {error}\nIf the database is damaged, restore into a new, empty one."
            ) from error

    def restore(self, file: Path, replace: bool) -> None:
        check_writable()
        occupied = has_data()
        if occupied and not replace:
            raise BackupError("This installation already has data. To set it aside, add --replace.")
        with unpacked(file) as folder:
            other_key = (folder / KEY).read_text() != settings.SECRET_KEY
            if occupied:
                aside = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
                write(aside)
                self.stdout.write(f"The data that was here is in {aside}.")
            for warning in install(folder):
                self.stderr.write(warning)
        self.stdout.write(f"Restored {file}.")
        if occupied and other_key:
            self.stdout.write("The secret key has changed: restart any server that is running.")
