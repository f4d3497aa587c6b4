import json
import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from clustering import ALGORITHMS, ClusteringError
from searchui.config.data_folder import migrate
from searchui.documents.labelled.judgments import SAMPLE_NOTE, read_sample
from searchui.documents.management.flags import add_option_flags, options_with_preset
from searchui.documents.missing_models import lacking
from searchui.documents.preset_files import PresetError, Tuning, read_preset
from searchui.documents.readers import ReadError
from searchui.management.base import SheafCommand
from searchui.search import presets
from searchui.search.models import Preset, PresetVersion
from searchui.tuning.evidence import optimiser, runs
from searchui.tuning.evidence.encoded_queries import encoded
from searchui.tuning.evidence.judged_files import read_judged
from searchui.tuning.evidence.quality import changed


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = (
            "a folder or ZIP in AMBIENT's layout, a file with query and category columns, or the word sample"
        )
        parser.add_argument("collection", metavar="COLLECTION", help=kinds)
        parser.add_argument("--preset", help="a preset's name, or its file (default: the default preset)")
        parser.add_argument("--algorithm", choices=list(ALGORITHMS), help="default: the preset's")
        parser.add_argument(
            "--trials",
            type=int,
            default=optimiser.DEFAULT_TRIALS,
            help="settings to try (default: %(default)s)",
        )
        parser.add_argument("--seed", type=int, default=0, help="decides the search and what is held out")
        parser.add_argument("--category-column", default="", metavar="NAME")
        parser.add_argument("--query-column", default="", metavar="NAME")
        parser.add_argument("--format", choices=["text", "json"], default="text")
        add_option_flags(parser)

    def handle(self, *args: Any, collection: str, trials: int, seed: int, **options: Any) -> None:
        if not optimiser.MIN_TRIALS <= trials <= optimiser.MAX_TRIALS:
            raise CommandError(f"--trials must be from {optimiser.MIN_TRIALS} to {optimiser.MAX_TRIALS}.")
        if not 0 <= seed < 2**32:
            raise CommandError(f"--seed must be from 0 to {2**32 - 1}.")
        migrate()
        os.nice(19)
        try:
            base, tuning = starting_point(options["preset"])
            algorithm = options["algorithm"] or tuning.algorithm
            given = options_with_preset(options | {"preset": tuning}, algorithm)
            start = presets.checked(algorithm, given, base.tuning)
            columns = options["category_column"], options["query_column"]
            queries, notes = (
                (read_sample(), [SAMPLE_NOTE])
                if collection == "sample"
                else read_judged(Path(collection), collection, *columns)
            )
            # A command goes deep only when it is told to.
            run_as = changed(start, depth="deep" if start.depth == "deep" else "quick")
            queries, missing = encoded(queries, [run_as], collection != "sample", lambda: None)
            notes = [*notes, *lacking(missing)]
            layout = "{percentage:3.0f}% {bar} {remaining} left"
            with tqdm(total=1, bar_format=layout, disable=None, leave=False) as bar:  # only on a terminal
                found = optimiser.tune(queries, start, trials, seed, lambda done: bar.update(done - bar.n))
            drafted = runs.with_draft(found, base, "")
        except (ReadError, ClusteringError, PresetError, presets.PublishError) as error:
            raise CommandError(error) from error
        as_json = options["format"] == "json"
        self.stdout.write(json.dumps({**drafted, "notes": notes}) if as_json else as_text(drafted, notes))


def starting_point(name: str | None) -> tuple[PresetVersion, Tuning]:
    """The version that the draft will be based on, and the values to start from."""
    default = presets.default_preset()
    preset = Preset.objects.filter(name__iexact=name).first() if name else default
    if preset:
        return preset.live, preset.live.tuning
    if not Path(str(name)).is_file():
        known = ", ".join(map(str, Preset.objects.all()))
        raise CommandError(f"There is no preset or file named {name}. The presets are: {known}.")
    own_name, tuning = read_preset(Path(str(name)))
    return (Preset.objects.filter(name=own_name).first() or default).live, tuning


def as_text(found: runs.Drafted, notes: list[str]) -> str:
    lines = [f"Quality of {found['algorithm']}", f"{'':10}queries  before   after"]
    for title, part in (("Searched", found["searched"]), ("Held out", found["held_out"])):
        lines.append(f"{title:10}{len(part['queries']):7}{part['before']:8.3f}{part['after']:8.3f}")
    held_out, draft = found["held_out"], found["draft"]
    lines += [
        "",
        f"{held_out['verdict']} on the held-out queries: {held_out['summary']}",
        f"The algorithm's defaults reach {held_out['defaults']:.3f} on them.",
        "",
        *(f"{name}: {change['before']} → {change['after']}" for name, change in found["changes"].items()),
        f"Saved as a draft: {draft['preset']}, version {draft['number']}. Publish it under /tuning/."
        if draft
        else "Nothing tried was better than the start, so no draft was saved.",
    ]
    return "\n".join([*lines, *notes])
