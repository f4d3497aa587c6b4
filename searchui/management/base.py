"""What all of Sheaf's commands share."""

from argparse import SUPPRESS
from typing import Any

from django.core.management import BaseCommand
from django.core.management.base import CommandParser, DjangoHelpFormatter


class SheafCommand(BaseCommand):
    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """Django's flags still work, but the help shows only the command's own."""
        parser = super().create_parser(prog_name, subcommand.replace("_", "-"), **kwargs)
        for action in parser._actions:
            if DjangoHelpFormatter.show_last.intersection(action.option_strings):
                action.help = SUPPRESS
        return parser
