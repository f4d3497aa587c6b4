"""The outside programs, installed on first use into a cache outside the checkout."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.inputs import CHECKOUT
from benchmarks.report import progress

CACHE = user_cache_path("sheaf") / "benchmarks"
SCORER_PACKAGES = ["numpy", "scikit-learn", "onnxruntime", "tokenizers<1", "huggingface_hub"]
BERTOPIC_PACKAGES = ["torch==2.13.0", "bertopic==0.17.4"]
RELEASE = "7155952"
SHEAF = Path(sys.executable).with_name("sheaf")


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
    return named("SHEAF_BENCH_SCORER", "bin/python") or environment(CACHE / "scorer", SCORER_PACKAGES)


def bertopic() -> Path:
    """Return a virtual environment with BERTopic."""
    return named("SHEAF_BENCH_BERTOPIC", "bin/python") or environment(CACHE / "bertopic", BERTOPIC_PACKAGES)


def released_sheaf() -> Path:
    """Return the command of release 0.1.0, in a checkout and an environment of its own."""
    folder, program = CACHE / f"release-{RELEASE}", ".venv/bin/sheaf"
    checkout = named("SHEAF_BENCH_RELEASE", program) or install(
        folder,
        ["git", "clone", "--quiet", "--no-checkout", CHECKOUT, folder],
        ["git", "-C", folder, "checkout", "--quiet", "--detach", RELEASE],
        [sys.executable, "-m", "venv", folder / ".venv"],
        [folder / ".venv/bin/pip", "install", "-r", folder / "requirements.txt", "-e", folder],
    )
    return checkout / program


def environment(folder: Path, packages: Sequence[str]) -> Path:
    return install(folder, [sys.executable, "-m", "venv", folder], [folder / "bin/pip", "install", *packages])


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
