from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import CommandError

import clustering
from clustering import ALGORITHMS, DEFAULT_ALGORITHM, ClusteringError, cluster
from searchui.documents.duplicates import Works, find_works
from searchui.documents.management.file_list import read_files
from searchui.documents.management.flags import (
    add_file_flags,
    add_option_flags,
    add_preset_flag,
    given_columns,
    options_with_preset,
)
from searchui.documents.management.printing import PRINTERS, Sorted, review_counts
from searchui.documents.management.saved_folders import add_folder_flags, check_folder_flags
from searchui.documents.missing_models import lacking
from searchui.documents.preset_files import Tuning
from searchui.documents.readers import FORMATS, ReadError
from searchui.documents.record import as_documents
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=FORMATS)
        parser.add_argument("--query", help="the query behind the results (default: the files' own)")
        parser.add_argument(
            "--algorithm", choices=list(ALGORITHMS), help=f"default: the preset's, or {DEFAULT_ALGORITHM}"
        )
        add_preset_flag(parser)
        parser.add_argument(
            "--format", choices=list(PRINTERS), default="text", help="all but text hold the whole records"
        )
        parser.add_argument(
            "--keep-duplicates", action="store_true", help="do not merge the copies of a work"
        )
        add_folder_flags(parser)
        add_file_flags(parser)
        add_option_flags(parser)

    def handle(self, *args: Any, files: list[Path], query: str | None, **options: Any) -> None:
        algorithm = options["algorithm"] or (options["preset"] or Tuning()).algorithm
        check_folder_flags(options | {"query": query})
        given = options_with_preset(options, algorithm)
        most = max(known.max_documents for known in ALGORITHMS.values())
        try:
            saved = clustering.Clusterer.load(options["folders"]) if options["folders"] else None
            read = read_files(files, given_columns(options), options["encoding"] or "", most)
            self.tell(read.report())
            works = Works.apart(read.records) if options["keep_duplicates"] else find_works(read.records)
            self.tell(review_counts(read, works))
            merged = works.merged()
            query = read.query if query is None else query
            documents = as_documents(merged)
            if saved:
                found = saved.file(documents)
            elif options["save_folders"]:
                model = clustering.Clusterer(query=query, algorithm=algorithm, **given).fit(documents)
                model.save(options["save_folders"])
                found = model.result_
            else:
                found = cluster(documents, query=query, algorithm=algorithm, **given)
        except (ReadError, ClusteringError) as error:
            raise CommandError(error) from error
        self.tell(lacking(found.missing_models))
        text = PRINTERS[options["format"]](Sorted(query, works, merged, read.marks, found, read.own_columns))
        self.stdout.write(text, ending="")

    def tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.stderr.write(line, style_func=str)
