from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from searchui.config.data_folder import migrate
from searchui.documents.management.flags import add_file_flags, given_columns
from searchui.documents.readers import FORMATS, Notes, ReadError, read
from searchui.documents.record import Record
from searchui.management.base import SheafCommand
from searchui.sources.backend import SourceError
from searchui.sources.collections.builds import CollectionError, index_collection
from searchui.sources.collections.opensearch_loading import load_into
from searchui.sources.models import Source


class Command(SheafCommand):
    help = "Make a searchable collection from a file or folder, or replace one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        formats = f"{FORMATS}; or a folder of text, Markdown, HTML and PDF files"
        parser.add_argument("file", type=Path, metavar="FILE", help=formats)
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("--name", help="letters, digits, hyphens and underscores")
        target.add_argument("--into", metavar="SOURCE", help="load it into this OpenSearch source instead")
        parser.add_argument(
            "--public",
            action=BooleanOptionalAction,
            help="let anyone search it without signing in (default: as before; a new one is not public)",
        )
        add_file_flags(parser)

    def handle(self, *args: Any, file: Path, name: str | None, public: bool | None, **options: Any) -> None:
        migrate()
        notes = Notes(encoding=options["encoding"] or "")
        records = with_progress_bar(read(file, notes, given_columns(options)), notes)
        try:
            if name is None:
                source = load(options["into"], records, public)
            else:
                source = index_collection(name.lower(), records, title=name, public=public)
        except (ReadError, CollectionError) as error:
            raise CommandError(error) from error
        except SourceError as error:
            raise CommandError(
                f"Cannot load {options['into']}. {error} {error.fix} {error.detail}"
            ) from error
        self.stdout.write(f"Indexed {notes.read:,} documents as {source.name}.")
        for line in [notes.describe_columns(), *notes.report()]:
            self.stdout.write(line)
        if not source.public:
            self.stdout.write("Only signed-in users can search it: see `sheaf login-link`, or add --public.")


def load(name: str, records: Iterable[Record], public: bool | None) -> Source:
    sources = {source.name: source for source in Source.objects.filter(kind="opensearch")}
    if name not in sources:
        known = f"Use one of: {', '.join(sources)}." if sources else "Add one in the admin."
        raise CommandError(f"There is no OpenSearch source named {name}. {known}")
    source = sources[name]
    load_into(source, records)
    if public is not None:
        source.public = public
        source.save(update_fields=["public"])
    return source


def with_progress_bar(records: Iterable[Record], notes: Notes) -> Iterator[Record]:
    layout = "{percentage:3.0f}% {bar} {desc}, {remaining} left"
    with tqdm(total=1, bar_format=layout, disable=None, leave=False, miniters=0) as bar:  # only on a terminal
        for record in records:
            if not bar.disable:
                bar.set_description_str(f"{notes.read:,} documents", refresh=False)
                bar.update(min(notes.progress(), 1) - bar.n)
            yield record
