"""Benchmarks, one module each: `python -m benchmarks [NAME...]`."""

import os

# The benchmarks fill scratch data folders, and must never write to a real database.
os.environ.pop("SHEAF_DATABASE_URL", None)
