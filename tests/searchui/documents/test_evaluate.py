import json

import pytest
from django.core.management import CommandError, call_command

from clustering import ALGORITHMS
from searchui.documents.labelled.judgments import read_collection

TITLES = ["", "red fox den", "red fox cubs", "oak bark beetle", "oak bark tea"]
FILES = {
    "topics.txt": "ID\tdescription\n1\tdeep_woods\n2\tunjudged\n",
    "subTopics.txt": "ID\tdescription\n1.1\tFoxes\n1.2\tOaks\n1.3\tOther meanings\n",
    "results.txt": "ID\turl\ttitle\tsnippet\n" + "".join(f"1.{n}\t\t{t}\t\n" for n, t in enumerate(TITLES)),
    "STRel.txt": "subTopicID\tresultID\n1.3\t1.0\n1.1\t1.1\n1.1\t1.2\n1.2\t1.2\n1.2\t1.3\n1.2\t1.4\n",
}


@pytest.fixture
def collection(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def evaluate(capsys):
    def run(*arguments):
        call_command("evaluate", *arguments)
        return capsys.readouterr().out

    return run


def test_leftovers_are_unjudged_and_a_results_first_judgment_counts(collection):
    [query] = read_collection(collection)
    assert (query.query, query.subtopics) == ("deep woods", {1: "1.1", 2: "1.1", 3: "1.2", 4: "1.2"})


def test_files_saved_by_a_spreadsheet_read_the_same(collection):
    clean = read_collection(collection)
    for name, text in FILES.items():
        (collection / name).write_text(f"Woods\t\n\n{text}\t\n", encoding="utf-16", newline="\r\n")
    assert read_collection(collection) == clean


def test_columns_are_found_by_their_header(collection):
    (collection / "STRel.txt").write_text("\tdocID\tsubTopicID\n\t1.3\t1.2\n\t1.4\t1.2\n")
    assert read_collection(collection)[0].subtopics == {3: "1.2", 4: "1.2"}


def test_every_algorithm_is_scored(collection, evaluate):
    scores = json.loads(evaluate(collection, "--format=json"))["algorithms"]
    assert list(scores) == list(ALGORITHMS)
    assert scores["stc"] == {"ari": 1, "best_f1": 1, "coverage": 0.8, "overlap": 0, "clusters": 2}


def test_the_run_file_follows_the_options_and_counts_empty_results(collection, evaluate):
    text = evaluate(collection, "--algorithm=stc", "--max-clusters=1", "--run", collection / "run.jsonl")
    assert text.splitlines()[-1].split() == ["stc", "1.000", "0.500", "0.400", "0.000", "1.0"]
    run = json.loads((collection / "run.jsonl").read_text())
    assert run == {"id": "1", "clusters": [{"label": "Oak Bark", "documents": [3, 4], "children": []}]}


@pytest.mark.parametrize("format", ["text", "json"])
def test_the_sample_says_that_it_is_model_labelled(evaluate, format):
    assert "model-labelled" in evaluate("sample", "--algorithm=stc", "--format", format)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("topics.txt", "ID,description\n1,woods\n", "topics.txt needs a header"),
        ("topics.txt", "ID\tdescription\n7\twoods\n", "does not start with an ID of topics.txt"),
        ("STRel.txt", "subTopicID\tresultID\n1.1 1.1\n", "line 2 of STRel.txt"),
        ("STRel.txt", "subTopicID\tresultID\n", "no query has two judged results"),
    ],
)
def test_a_faulty_file_is_named(collection, evaluate, name, text, message):
    (collection / name).write_text(text)
    with pytest.raises(CommandError, match=message):
        evaluate(collection)


def test_mistaken_arguments_get_a_message(collection, evaluate):
    for arguments, message in [
        ([collection / "missing"], "found no topics.txt"),
        ([collection, "--algorithm=stc", "--algorithm=lingo", "--run", collection / "r"], "once"),
        ([collection, "--algorithm=stc", "--run", collection], "Cannot write"),
        ([collection, "--title-boost=0"], "from 1 to 10"),
    ]:
        with pytest.raises(CommandError, match=message):
            evaluate(*arguments)
