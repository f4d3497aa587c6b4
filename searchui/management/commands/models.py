from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from clustering import MODELS, ModelError
from clustering.meaning import models
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", nargs="?", choices=["fetch"], help="get the models ahead of need")
        parser.add_argument("names", nargs="*", metavar="NAME", help=f"{' or '.join(MODELS)} (default: all)")

    def handle(self, *args: Any, action: str | None, names: list[str], **options: Any) -> None:
        if unknown := [name for name in names if name not in MODELS]:
            raise CommandError(f"There is no model named {unknown[0]}. Use one of: {', '.join(MODELS)}.")
        failures = []
        for name in (names or MODELS) if action else ():
            try:
                models.fetch(MODELS[name])
            except ModelError as error:  # the next one may still be had
                failures.append(str(error))
        self.list_models()
        if failures:
            raise CommandError("\n".join(failures))

    def list_models(self) -> None:
        self.stdout.write(f"{'Model':14}{'State':9}{'Download':>8}  For")
        for model in MODELS.values():
            state = "ready" if model.is_ready else "missing"
            self.stdout.write(
                f"{model.name:14}{state:9}{model.megabytes:5} MB  {model.purpose} ({model.repository})"
            )
        self.stdout.write(f"\nFolder: {models.models_folder()}")
