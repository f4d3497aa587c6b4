"""A run loads what it uses, and the server loads everything before it forks."""

import os
import subprocess
import sys

import pytest

TABLE = "title,date\nRed fox den,2020-01-02\nRed fox cubs,2021\nOak bark beetle,2022\nOak bark tea,2023\n"
NOT_FOR_QUICK_ENGLISH = """
clustering.clusterer clustering.filing clustering.lingo clustering.smallworld clustering.stc
filelock huggingface_hub icu4py narwhals nltk onnx onnxruntime rjieba scipy.sparse.csgraph scipy.stats
simplemma sknetwork textblob tqdm wordllama
""".split()
NOT_FOR_A_PLAIN_TABLE = """
bibtexparser chardet dateutil docx markdown_it pylatexenc pypdfium2 python_calamine rapidfuzz selectolax
""".split()
THE_SERVERS = "django.contrib django.db.models ninja searchui.config.settings tantivy".split()

IN_A_WORKER = """
import random, sys
from pathlib import Path
import clustering
from searchui.documents.duplicates import find_works
from searchui.documents.readers import read
from searchui.serving.warm_up import warm_up

warm_up()
before = set(sys.modules)
words = "fox oak tide card train piano bread glacier comet violin harbour pepper marble tulip".split()
texts = [" ".join(random.Random(seed).sample(words, 5)) for seed in range(1500)]
clustering.cluster(texts, progress=False)
clustering.Clusterer().fit(texts[:30]).file(texts[30:40])
clustering.similar_documents
Path("a.csv").write_text("title,date\\nCafé crème à la française,3 May 2020\\n", "cp1252")
Path("a.bib").write_text("@article{a, title={The $\\\\alpha$ fox \\\\ldots}, year=2020}")
find_works([*read(Path("a.csv")), *read(Path("a.bib"))])
late = {name for name in sys.modules.keys() - before if name.partition(".")[0] not in sys.stdlib_module_names}
assert not late, late
"""


def run(folder, code):
    environment = os.environ | {"SHEAF_DATA_DIR": str(folder / "data")}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def loaded_by(folder, code):
    return set(run(folder, f"import sys\n{code}\nprint(*sys.modules)").splitlines()[-1].split())


def command(*arguments):
    return f"from searchui.cli import main\nsys.argv[1:] = {arguments}\nmain()"


def test_importing_the_library_loads_nothing_that_quick_english_does_without(tmp_path):
    loaded = loaded_by(tmp_path, "import clustering")
    assert "clustering.algorithms" in loaded
    assert not loaded & {*NOT_FOR_QUICK_ENGLISH, "scipy.linalg", "scipy.spatial", "scipy.special"}


def test_clustering_a_table_loads_no_server_and_no_other_format_and_makes_no_data_folder(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    loaded = loaded_by(tmp_path, command("cluster", "a.csv"))
    assert "clustering.semantic" in loaded
    assert not loaded & {*NOT_FOR_QUICK_ENGLISH, *NOT_FOR_A_PLAIN_TABLE, *THE_SERVERS}
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_load_neither_django_nor_the_library(tmp_path, flag):
    assert not loaded_by(tmp_path, command(flag)) & {"django", "clustering", "numpy"}


@pytest.mark.slow
def test_after_warming_up_a_worker_imports_nothing(tmp_path):
    run(tmp_path, IN_A_WORKER)
