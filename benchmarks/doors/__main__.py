"""Measure all the features, or only some."""

import os
import tempfile
from argparse import ArgumentParser

import django

from benchmarks.doors import USUAL

parser = ArgumentParser(prog="python -m benchmarks.doors", description=__doc__)
parser.add_argument("features", nargs="*", metavar="FEATURE", help="a part of its name (default: all)")
parser.add_argument("--list", default="", help="a part of the name of the only table to print")
parser.add_argument("--size", type=int, default=USUAL, help=f"of the shorter list (default: {USUAL})")
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as data:
    os.environ.pop("SHEAF_DATABASE_URL", None)
    os.environ.update(
        DJANGO_SETTINGS_MODULE="searchui.config.settings", SHEAF_DATA_DIR=data, SHEAF_RATE_FACTOR="1000"
    )
    django.setup()

    from benchmarks.doors.measuring import report  # It needs Django.

    for line in report(arguments.size, arguments.list, arguments.features or [""]):
        print(line, flush=True)
