"""Command-line flags that several commands share."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from clustering import OPTIONS, Option
from searchui.documents.preset_files import OptionValues, PresetError, Tuning, read_preset
from searchui.documents.readers import PARTS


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
            metavar = "|".join(option.choices) or ("TEXT" if option.kind is str else "N")
            group.add_argument(flag, type=option.kind, metavar=metavar, help=text + defaults(option))


def add_preset_flag(parser: ArgumentParser) -> None:
    text = "a preset exported as JSON; other flags overrule its values and add to its word lists"
    parser.add_argument("--preset", type=preset, metavar="FILE", help=text)


def preset(path: str) -> Tuning:
    try:
        return read_preset(Path(path))[1]
    except PresetError as error:
        raise ArgumentTypeError(str(error)) from error


def options_with_preset(flags: Mapping[str, Any], algorithm: str) -> OptionValues:
    options = (flags["preset"] or Tuning()).options_for(algorithm)
    for name, value in given_options(flags).items():
        options[name] = [*options.get(name, []), *value] if OPTIONS[name].kind is list else value
    return options


def defaults(option: Option) -> str:
    if option.default in (None, ""):
        return ""
    own = [
        f"; {option.default_for(algorithm)} for {algorithm}"
        for algorithm in option.own_defaults
        if option.default_for(algorithm) != option.default
    ]
    return f" Default: {option.default}{''.join(own)}."


def add_file_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file", "Each is guessed unless given. '' means no column.")
    for part in PARTS:
        group.add_argument(f"--{part}-column", metavar="NAME", help=f"the column that holds the {part}")
    group.add_argument("--encoding", type=encoding, help="of a text file, such as cp1250")


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise ArgumentTypeError(f"there is no encoding named {name}") from error
    return codecs.lookup(name).name


def given_columns(flags: Mapping[str, Any]) -> dict[str, str]:
    return {part: flags[f"{part}_column"] for part in PARTS if flags[f"{part}_column"] is not None}


def given_options(flags: Mapping[str, Any]) -> OptionValues:
    return {name: flags[name] for name in OPTIONS if flags[name] is not None}
