"""The clustering options as command-line flags."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from clustering import OPTIONS


def add_option_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("clustering options")
    for option in OPTIONS.values():
        flag = "--" + option.name.replace("_", "-")
        text = option.help.replace("%", "%%")
        if option.range:
            text += f" From {option.range[0]} to {option.range[1]}."
        if option.kind is list:
            group.add_argument(flag, action="extend", nargs="+", metavar="TEXT", help=text)
        else:
            default = "" if option.default is None else f" Default: {option.default}."
            metavar = "TEXT" if option.kind is str else "N"
            group.add_argument(flag, type=option.kind, metavar=metavar, help=text + default)


def given_options(flags: Mapping[str, Any]) -> dict[str, Any]:
    return {name: flags[name] for name in OPTIONS if flags[name] is not None}
