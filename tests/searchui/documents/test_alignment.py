import io
import json

import pytest
from django.core.management import CommandError, call_command

from searchui.documents.labelled.categories import read_labelled

CSV = """Title;Text;Topic
Cats;"The cat purrs.

It sleeps.";Cats|pets
Kittens;A cat purrs loudly;cats
Dogs;The dog barks;dogs
Puppies;A dog barks loudly;DOGS
Stray;No topic here;
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "pets.csv").write_text(CSV)
    return tmp_path / "pets.csv"


def alignment(*arguments):
    out = io.StringIO()
    call_command("alignment", *map(str, arguments), "--format", "json", stdout=out, stderr=io.StringIO())
    return {row.pop("method"): row for row in json.loads(out.getvalue())}


def test_categories_and_paragraphs_are_read(file):
    found = read_labelled(file)
    assert [each.categories for each in found] == [["cats", "pets"], ["cats"], ["dogs"], ["dogs"]]
    assert found[0].paragraphs == ["The cat purrs.", "It sleeps."]


def test_the_json_has_a_row_for_each_method(file):
    rows = alignment(file)
    assert len(rows) == 21
    assert rows["constant"] == {"alignment": round(0.5**0.5, 4), "std": 0, "centred": 0}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--category-column", "genre"], "no column “genre”, only Title, Text, Topic"),
        (["--size", "1"], "2 or more"),
    ],
)
def test_bad_input_gets_a_clear_error(file, flags, message):
    with pytest.raises(CommandError, match=message):
        alignment(file, *flags)


@pytest.mark.slow
def test_cosine_is_not_beaten_on_reuters_as_the_docs_say(shared):
    rows = alignment(shared / "data" / "reuters21578.jsonl", "--samples", "2")
    trees = [row["alignment"] for method, row in rows.items() if "tree" in method]
    assert rows["random"]["alignment"] < rows["constant"]["alignment"] < min(trees)
    assert max(trees) < rows["cosine"]["alignment"]
