from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from searchui.config.data_folder import migrate
from searchui.documents.management.flags import add_file_flags, given_columns
from searchui.documents.original import RecordWithFile
from searchui.documents.readers import FORMATS, Entry, Notes, ReadError, read_entries
from searchui.documents.readers.folder import KINDS, FileRow
from searchui.documents.record import Record
from searchui.management.base import SheafCommand
from searchui.sources.backend import SourceError
from searchui.sources.collections.builds import CollectionError, describe_columns, index_collection
from searchui.sources.collections.local import keeps_files
from searchui.sources.collections.opensearch_loading import load_into
from searchui.sources.models import Source


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        formats = f"{FORMATS}; or a folder of {KINDS}"
        parser.add_argument("file", type=Path, metavar="FILE", help=formats)
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("--name", help="letters, digits, hyphens and underscores")
        target.add_argument("--into", metavar="SOURCE", help="load it into this OpenSearch source instead")
        parser.add_argument(
            "--public",
            action=BooleanOptionalAction,
            help="let anyone search it without signing in (default: as before; a new one is not public)",
        )
        parser.add_argument(
            "--show-columns",
            metavar="NAMES",
            help="the file's other columns that searchers may see, with commas between them, or '*' for all "
            "(default: as before; a new collection shows none)",
        )
        parser.add_argument(
            "--files",
            action=BooleanOptionalAction,
            help="keep a copy of each file of a folder, for its hit to open "
            "(default: as before; a new collection does)",
        )
        add_file_flags(parser)

    def handle(self, *args: Any, file: Path, name: str | None, public: bool | None, **options: Any) -> None:
        migrate()
        notes = Notes(encoding=options["encoding"] or "")
        entries = with_progress_bar(read_entries(file, notes, given_columns(options)), notes)
        try:
            if name is None:
                source = load(options["into"], (entry.record for entry in entries), public)
            else:
                source = index_collection(
                    name.lower(),
                    map(with_file, entries),
                    title=name,
                    public=public,
                    shown_columns=options["show_columns"],
                    keep_files=options["files"],
                )
        except (ReadError, CollectionError) as error:
            raise CommandError(error) from error
        except SourceError as error:
            raise CommandError(
                f"Cannot load {options['into']}. {error} {error.fix} {error.detail}"
            ) from error
        self.stdout.write(f"Indexed {notes.read:,} documents as {source.name}.")
        for line in [notes.describe_columns(), *notes.report(), *(what_is_shown(source) if name else [])]:
            self.stdout.write(line)
        if not source.public:
            self.stdout.write("Only signed-in users can search it: see `sheaf login-link`, or add --public.")


def with_file(entry: Entry) -> Record | RecordWithFile:
    return (
        RecordWithFile(entry.record, entry.row.original) if isinstance(entry.row, FileRow) else entry.record
    )


def what_is_shown(source: Source) -> list[str]:
    lines = describe_columns(source, "To show some, name them with --show-columns.")
    if keeps_files(source):
        who = "It is public, so anyone" if source.public else "Whoever may search it"
        lines.append(
            f"{who} can download its files whole, with their pictures, comments and tracked changes. "
            "To show only their text, index it again with --no-files."
        )
    return lines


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


def with_progress_bar(entries: Iterable[Entry], notes: Notes) -> Iterator[Entry]:
    layout = "{percentage:3.0f}% {bar} {desc}, {remaining} left"
    with tqdm(total=1, bar_format=layout, disable=None, leave=False, miniters=0) as bar:  # only on a terminal
        for entry in entries:
            if not bar.disable:
                bar.set_description_str(f"{notes.read:,} documents", refresh=False)
                bar.update(min(notes.progress(), 1) - bar.n)
            yield entry
