"""The flags of `sheaf cluster` that save folders, and file into saved ones."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clustering import OPTIONS, ClusteringError

SETTLED = ["query", "algorithm", "preset", *OPTIONS]  # when the folders were made


def add_folder_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("folders that last")
    group.add_argument("--save-folders", type=Path, metavar="FILE", help="also save the folders in this file")
    group.add_argument(
        "--folders", type=Path, metavar="FILE", help="make no folders, but file into these saved ones"
    )


def check_folder_flags(flags: Mapping[str, Any]) -> None:
    """Refuse now what would otherwise be ignored, fail after the run, or overwrite somebody's data."""
    if flags["folders"]:
        if given := [name for name in [*SETTLED, "save_folders"] if flags[name] is not None]:
            names = ", ".join("--" + name.replace("_", "-") for name in given)
            raise CommandError(f"--folders takes the folders as they were saved. Leave out {names}.")
    elif path := flags["save_folders"]:
        from clustering.clusterer.archive import check_writable, is_archive  # brings all of filing with it

        try:
            check_writable(path)
        except ClusteringError as error:
            raise CommandError(error) from error
        if path.exists() and path.stat().st_size and not is_archive(path):
            raise CommandError(f"{path} exists, and is not a file of saved folders. Choose another name.")
