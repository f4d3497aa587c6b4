import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clustering import ClusteringError, Document
from clustering.smallworld.experiment import Row, run_experiment
from searchui.documents.labelled.categories import Labelled, read_labelled
from searchui.documents.readers import Notes, ReadError
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="documents with a column of categories")
        parser.add_argument(
            "--category-column", default="", help="default: category, topic, label or the like"
        )
        parser.add_argument("--samples", type=int, default=10, help="how many samples (%(default)s)")
        parser.add_argument("--size", type=int, default=100, help="documents in a sample (%(default)s)")
        parser.add_argument("--seed", type=int, default=0, help="chooses the samples (%(default)s)")
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, file: Path, samples: int, size: int, seed: int, **options: Any) -> None:
        if samples < 1 or size < 2 or seed < 0:
            raise CommandError("--samples must be 1 or more, --size 2 or more, and --seed 0 or more.")
        notes = Notes()
        try:
            rows = measure(read_labelled(file, options["category_column"], notes=notes), samples, size, seed)
        except (ReadError, ClusteringError) as error:
            raise CommandError(error) from error
        for line in notes.report():
            self.stderr.write(line)
        if options["format"] == "json":
            self.stdout.write(json.dumps([asdict(row) for row in rows]))
            return
        self.stdout.write(f"{'method':62}alignment     std  centred")
        for row in rows:
            self.stdout.write(f"{row.method:62}{row.alignment:9.4f}{row.std:8.4f}{row.centred:9.4f}")


def measure(labelled: list[Labelled], samples: int = 10, size: int = 100, seed: int = 0) -> list[Row]:
    documents = [Document(each.record.title, "\n\n".join(each.paragraphs)) for each in labelled]
    return run_experiment(
        documents, [each.categories for each in labelled], samples=samples, size=size, seed=seed
    )
