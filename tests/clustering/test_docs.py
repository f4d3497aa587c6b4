import re
from pathlib import Path

import pytest

from clustering import ALGORITHMS, ClusteringError, Document, cluster, reference

DOCS = Path(__file__).parents[2] / "docs"


def test_the_options_page_matches_the_declarations():
    assert (DOCS / "options.md").read_text("utf-8") == reference.page()


@pytest.mark.parametrize("page", ["algorithms.md", "small-world.md", "../README.md"])
def test_the_example_runs(page):
    exec(re.search(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1])


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
def test_each_algorithm_refuses_more_than_its_documented_limit(algorithm):
    limit = f"{algorithm.max_documents:,}"
    assert re.search(
        f"^\\| `{algorithm.name}` .* {limit} \\|$", (DOCS / "algorithms.md").read_text("utf-8"), re.M
    )
    advice = "Use semantic-lingo" if algorithm.max_documents < 200_000 else "No algorithm takes more"
    with pytest.raises(ClusteringError, match=f"at most {limit} documents.*{advice}"):
        cluster([Document("fox")] * (algorithm.max_documents + 1), algorithm=algorithm.name)
