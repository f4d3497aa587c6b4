"""What all of Sheaf's commands share."""

from argparse import SUPPRESS
from typing import Any

from django.core.management import BaseCommand
from django.core.management.base import CommandParser, DjangoHelpFormatter

from searchui.management.catalogue import SUMMARIES


class SheafCommand(BaseCommand):
    requires_system_checks = []  # they would import every page

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """Django's flags still work, but the help shows only the command's own."""
        name = subcommand.replace("_", "-")
        self.help = SUMMARIES.get(name, self.help)
        parser = super().create_parser(prog_name, name, **kwargs)
        for action in parser._actions:
            if DjangoHelpFormatter.show_last.intersection(action.option_strings):
                action.help = SUPPRESS
        return parser
