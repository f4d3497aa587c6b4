"""The outside programs, installed on first use into a cache outside the checkout."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.report import progress

CACHE = user_cache_path("sheaf") / "benchmarks"
SCORER_PACKAGES = ["numpy", "scikit-learn", "onnxruntime", "tokenizers<1", "huggingface_hub"]


def solr() -> Path:
    """Return a conda environment with Java and Apache Solr, which ships Carrot2."""
    if given := named("SHEAF_BENCH_SOLR", "bin/java"):
        return given
    if not (CACHE / "solr" / "installed").exists() and not shutil.which("micromamba"):
        sys.exit(
            "Install micromamba, or set SHEAF_BENCH_SOLR to a conda environment with apache-solr 10.0.0."
        )
    folder = CACHE / "solr"
    return install(
        folder, ["micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", "apache-solr=10.0.0"]
    )


def scorer() -> Path:
    """Return a virtual environment with what the reference scorer needs."""
    folder = CACHE / "scorer"
    return named("SHEAF_BENCH_SCORER", "bin/python") or install(
        folder, [sys.executable, "-m", "venv", folder], [folder / "bin" / "pip", "install", *SCORER_PACKAGES]
    )


def named(variable: str, program: str) -> Path | None:
    if not os.environ.get(variable):
        return None
    folder = Path(os.environ[variable]).absolute()
    if not (folder / program).exists():
        sys.exit(f"{variable} names {folder}, which has no {program}.")
    return folder


def install(folder: Path, *commands: Sequence[str | Path]) -> Path:
    if not (folder / "installed").exists():
        progress(f"Installing into {folder}")
        shutil.rmtree(folder, ignore_errors=True)  # what an interrupted attempt left
        folder.parent.mkdir(parents=True, exist_ok=True)
        for command in commands:
            subprocess.run(command, stdout=sys.stderr, check=True)
        (folder / "installed").touch()
    return folder
