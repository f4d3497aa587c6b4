import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from searchui.data_folder import migrate
from searchui.documents.readers import Notes, ReadError, read
from searchui.sources.collections import index_collection
from searchui.sources.models import SAMPLE


class Command(BaseCommand):
    help = "Make a searchable collection from a file, or replace one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        formats = "Carrot2 XML, JSON, JSON Lines, or a folder in AMBIENT's layout"
        parser.add_argument("file", type=Path, metavar="FILE", help=formats)
        parser.add_argument("--name", required=True, help="letters, digits, hyphens and underscores")
        parser.add_argument("--public", action="store_true", help="let anyone search it without signing in")

    def handle(self, *args: Any, file: Path, name: str, public: bool, **options: Any) -> None:
        if not re.fullmatch(r"[\w-]{1,50}", name):
            raise CommandError("A name has 1 to 50 letters, digits, hyphens or underscores, as in my-notes.")
        if name.lower() == SAMPLE:
            raise CommandError(f"The name {SAMPLE} belongs to the bundled collection. Choose another.")
        migrate()
        notes = Notes()
        try:
            source = index_collection(name.lower(), read(file, notes), title=name, public=public)
        except ReadError as error:
            raise CommandError(error) from error
        except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
            raise CommandError(f"Cannot write the index: {error}") from error
        self.stdout.write(f"Indexed {source.config['size']:,} documents as {source.name}.")
        if notes.empty:
            self.stdout.write(notes.skipped)
        if not public:
            self.stdout.write("Only signed-in users can search it: see `sheaf login-link`, or add --public.")
