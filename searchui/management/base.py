"""What all of Sheaf's commands share."""

import gc
from argparse import SUPPRESS
from typing import Any

from django.core.management import BaseCommand
from django.core.management.base import CommandParser, DjangoHelpFormatter

from searchui.management.catalogue import SUMMARIES

# Before a collection of garbage. With Python's 700 there are dozens in each request, and a long list's
# records are walked again and again, though nearly all objects go by themselves.
YOUNG_OBJECTS = 20_000


class SheafCommand(BaseCommand):
    requires_system_checks = []  # they would import every page

    def run_from_argv(self, argv: list[str]) -> None:
        gc.set_threshold(YOUNG_OBJECTS)
        super().run_from_argv(argv)

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """Django's flags still work, but the help shows only the command's own."""
        name = subcommand.replace("_", "-")
        self.help = SUMMARIES.get(name, self.help)
        parser = super().create_parser(prog_name, name, **kwargs)
        for action in parser._actions:
            if DjangoHelpFormatter.show_last.intersection(action.option_strings):
                action.help = SUPPRESS
        return parser
