import json
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from clustering import ALGORITHMS, DEFAULT_ALGORITHM, ClusteringError, cluster
from clustering.evaluation import LabelledQuery, Scores, as_json_lines, score_run
from clustering.evaluation.queries import Run
from searchui.documents.labelled.judgments import SAMPLE_NOTE, read_collection, read_sample
from searchui.documents.management.flags import add_option_flags, add_preset_flag, options_with_preset
from searchui.documents.missing_models import lacking
from searchui.documents.preset_files import OptionValues
from searchui.documents.readers import ReadError
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "collection", metavar="COLLECTION", help="a folder in AMBIENT's layout, or the word sample"
        )
        parser.add_argument(
            "--algorithm",
            action="append",
            choices=list(ALGORITHMS),
            help="may be repeated (default: the preset's, or all)",
        )
        add_preset_flag(parser)
        parser.add_argument(
            "--run",
            type=Path,
            metavar="FILE",
            help=f"write one algorithm's folders as JSON Lines (default: those of {DEFAULT_ALGORITHM})",
        )
        parser.add_argument("--format", choices=["text", "json"], default="text")
        add_option_flags(parser)

    def handle(self, *args: Any, collection: str, run: Path | None, **options: Any) -> None:
        preset = options["preset"]
        usual = [preset.algorithm] if preset else [DEFAULT_ALGORITHM] if run else ALGORITHMS
        names = list(dict.fromkeys(options["algorithm"] or usual))
        if run and len(names) > 1:
            raise CommandError("A run file holds one algorithm's folders. Give --algorithm once.")
        is_sample = collection == "sample"
        try:
            queries = read_sample() if is_sample else read_collection(Path(collection))
            runs = {
                name: self.run_of(queries, name, options_with_preset(options, name), is_sample)
                for name in names
            }
        except (ReadError, ClusteringError) as error:
            raise CommandError(error) from error
        if run:
            try:
                run.write_text(as_json_lines(runs[names[0]]), encoding="utf-8")
            except OSError as error:
                raise CommandError(f"Cannot write {run}: {error.strerror}.") from error

        scores = {name: score_run(queries, found) for name, found in runs.items()}
        if options["format"] == "json":
            report = {"queries": len(queries), "algorithms": {name: asdict(s) for name, s in scores.items()}}
            self.stdout.write(json.dumps(report | ({"note": SAMPLE_NOTE} if is_sample else {})))
            return
        self.stdout.write(
            f"Queries: {len(queries):,}\n\n{'':16}    ari  best_f1  coverage  overlap  clusters"
        )
        for name, each in scores.items():
            self.stdout.write(line(name, each))
        if is_sample:
            self.stdout.write(f"\n{SAMPLE_NOTE}")

    def run_of(
        self, queries: Sequence[LabelledQuery], name: str, given: OptionValues, is_sample: bool
    ) -> Run:
        """The sample starts no download unless it is to be deep."""
        fetch = not is_sample or given.get("depth") == "deep"
        found = {
            each.id: cluster(each.documents, query=each.query, algorithm=name, fetch=fetch, **given)
            for each in tqdm(queries, desc=name, unit=" queries", disable=None, leave=False)
        }
        for lack in lacking({model for each in found.values() for model in each.missing_models}):
            self.stderr.write(f"{name}: {lack}", style_func=str)
        return {key: each.clusters for key, each in found.items()}


def line(name: str, scores: Scores) -> str:
    fit = "-" if scores.best_f1 is None else f"{scores.best_f1:.3f}"
    quality = f"{scores.ari:7.3f}{fit:>9}"
    return f"{name:16}{quality}{scores.coverage:10.3f}{scores.overlap:9.3f}{scores.clusters:10.1f}"
