import contextlib
import inspect
import io
import re
from pathlib import Path

import pytest

import clustering

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)


@pytest.mark.parametrize("page", ["library.md", "library-reference.md", "filing.md"])
def test_each_example_prints_what_the_page_shows(page, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, names = EXAMPLE.findall((DOCS / page).read_text("utf-8")), {}
    assert any(shown for _, shown in examples)
    for code, shown in examples:
        if '"deep"' in code:
            request.getfixturevalue("models")
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)
        assert list(map(str.rstrip, printed.getvalue().splitlines())) == shown.splitlines(), code


def test_the_reference_misses_no_public_name():
    page = re.sub(r"```.*?```", "", (DOCS / "library-reference.md").read_text("utf-8"), flags=re.DOTALL)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", page))))
    public = set(clustering.__all__)
    for kind in (clustering.Cluster, clustering.Clustering, clustering.Clusterer, clustering.Encoding):
        public |= {*vars(kind), *kind.__annotations__}
    for function in filter(inspect.isfunction, map(vars(clustering).get, clustering.__all__)):
        public |= inspect.signature(function).parameters.keys() - {"options"}
    assert {name for name in public - named if not name.startswith("_")} == set()
