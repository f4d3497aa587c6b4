import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, Cluster, ClusteringError, cluster
from searchui.documents import model_downloads
from searchui.documents.management.flags import (
    add_file_flags,
    add_option_flags,
    add_preset_flag,
    given_columns,
    options_with_preset,
)
from searchui.documents.management.progress import encoding_bar
from searchui.documents.preset_files import Tuning
from searchui.documents.readers import FORMATS, Notes, ReadError, read
from searchui.documents.record import as_documents
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    help = "Print the folders of a file of results."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help=FORMATS)
        parser.add_argument("--query", help="the query behind the results (default: the file's own)")
        parser.add_argument(
            "--algorithm", choices=list(ALGORITHMS), help=f"default: the preset's, or {DEFAULT_ALGORITHM}"
        )
        add_preset_flag(parser)
        parser.add_argument("--format", choices=["text", "json"], default="text")
        add_file_flags(parser)
        add_option_flags(parser)

    def handle(self, *args: Any, file: Path, query: str | None, **options: Any) -> None:
        algorithm = options["algorithm"] or (options["preset"] or Tuning()).algorithm
        given = options_with_preset(options, algorithm)
        most = max(known.max_documents for known in ALGORITHMS.values())
        notes = Notes(encoding=options["encoding"] or "")
        try:
            documents = as_documents(islice(read(file, notes, given_columns(options)), most + 1))
            if len(documents) > most:
                raise CommandError(f"{file} holds more than the limit of {most:,} documents.")
            query = notes.query if query is None else query
            with encoding_bar() as progress:
                found = cluster(documents, query=query, algorithm=algorithm, progress=progress, **given)
        except (ReadError, ClusteringError) as error:
            raise CommandError(error) from error
        for line in [
            notes.describe_columns(),
            *notes.report(),
            *model_downloads.lacking(found.missing_models),
        ]:
            self.stderr.write(line, style_func=str)
        if options["format"] == "json":
            self.stdout.write(json.dumps(found.as_dict(), ensure_ascii=False))
            return
        how = ALGORITHMS[algorithm].title + (", deep" if found.depth == "deep" else "")
        self.stdout.write(f"{len(documents):,} documents, {how}\n\n   Size    Score  Folder")
        for line in outline(found.clusters):
            self.stdout.write(line)
        if found.other:
            self.stdout.write(f"{len(found.other):7}{'':11}Other topics")


def outline(clusters: Sequence[Cluster], depth: int = 0) -> Iterator[str]:
    for folder in clusters:
        yield f"{len(folder.documents):7}{folder.score:9.1f}  {'    ' * depth}{folder.label}"
        yield from outline(folder.children, depth + 1)
