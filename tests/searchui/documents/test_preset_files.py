import json
import re
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from clustering import ALGORITHMS, Document, cluster
from searchui.documents.preset_files import MAX_BYTES, PresetError, Tuning, from_json, read_preset, to_json
from searchui.documents.record import as_documents
from searchui.search.presets.installation import BIOMEDICAL
from tests.support.abstracts import abstracts

NOISE = re.compile(r"^(patients?|results?)$|\b(cis?|95|confidence|intervals?|ratios?)\b", re.IGNORECASE)


def labels(clusters):
    return [label for each in clusters for label in (each.label, *labels(each.children))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_preset_is_imported_unchanged(encoding):
    tuning = Tuning("lingo", {"label_similarity_threshold": 0.7, "stop_words": ["żółw"]})
    assert from_json(to_json("Łódź", tuning).encode(encoding)) == ("Łódź", tuning)


def test_the_manuals_example_is_a_preset():
    manual = (Path(__file__).parents[3] / "docs/presets.md").read_text()
    assert from_json(manual.split("```json")[1].split("```")[0].encode())[1].algorithm == "lingo"


BAD = [
    ("", "file"),
    ("[1]", "file"),
    ("[" * 100_000, "file"),
    ('{"name": "x"}' + " " * MAX_BYTES, "file"),
    ('{"name": 5}', "name"),
    ('{"algorithm": ["lingo"]}', "algorithm"),
    ('{"options": []}', "options"),
    ('{"stop_words": ["a"]}', "stop_words"),
    ('{"options": {"title_bost": 2}}', "title_bost"),
    ('{"options": {"title_boost": NaN}}', "title_boost"),
    ('{"options": {"language": "xx"}}', "language"),
    ('{"options": {"topology": {}}}', "topology"),
    ('{"options": {"synonyms": [["a", "b"]]}}', "synonyms"),
    ('{"options": {"stop_words": ["\\u0000"]}}', "stop_words"),
    ('{"options": {"stop_words": ["\\ud800"]}}', "stop_words"),
    ('{"options": {"stop_words": ["a"], "stop_words": ["b"]}}', "stop_words"),
    (json.dumps({"options": {"max_clusters": "9" * 100_000}}), "max_clusters"),
    (json.dumps({"options": {"stop_words": ["a"] * 2001}}), "stop_words"),
    (json.dumps({"options": {"stop_labels": ["*a" * 100] * 11}}), "stop_labels"),
]


@pytest.mark.parametrize(("text", "field"), BAD, ids=[field for _, field in BAD])
def test_a_bad_file_gets_a_short_message_that_names_the_field(text, field):
    with pytest.raises(PresetError, match=field) as raised:
        from_json(text.encode())
    assert list(raised.value.errors) == [field]
    assert len(str(raised.value)) < 500


def test_every_bad_field_is_reported_at_once():
    with pytest.raises(PresetError) as raised:
        Tuning.checked("nope", {"title_boost": 0, "max_clusters": 3, "min_cluster_size": 1.5})
    assert list(raised.value.errors) == ["algorithm", "title_boost", "min_cluster_size"]


def test_patterns_that_would_make_a_regular_expression_backtrack_are_harmless():
    tuning = Tuning.checked("lingo", {"stop_labels": ["*a" * 40 + "*b", "(a+)+$*", "[*"]})
    documents = [Document(title, "") for title in ["a" * 39 + " " + "a" * 38, "oak bark"] * 3]
    assert len(cluster(documents, algorithm="lingo", **tuning.options).clusters) == 2


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_biomedical_preset_keeps_headings_and_statistics_out_of_the_folders(algorithm):
    documents, options = as_documents(abstracts(120)), read_preset(BIOMEDICAL)[1].options
    for size in (20, 50, 120):
        found = labels(cluster(documents[:size], query="sepsis", algorithm=algorithm, **options).clusters)
        assert found
        assert not [label for label in found if NOISE.search(label)]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("noise", ["Patients", "Results", "95% CI", "CI", "Confidence Interval"])
def test_the_biomedical_preset_blocks_a_label_that_is_all_that_some_results_share(algorithm, noise):
    documents = [Document(title, "") for title in [noise, "Kidney injury", "Blood cultures"] * 6]
    options = read_preset(BIOMEDICAL)[1].options
    found = labels(cluster(documents, algorithm=algorithm, **options).clusters)
    assert sorted(found) == ["Blood Cultures", "Kidney Injury"]


@pytest.fixture
def preset(tmp_path):
    path = tmp_path / "preset.json"
    path.write_text(to_json("Woods", Tuning("stc", {"stop_words": ["red", "fox"], "max_clusters": 1})))
    return path


def test_cluster_takes_a_preset_and_flags_go_on_top(preset, tmp_path, capsys):
    file = tmp_path / "a.json"
    titles = ["red fox", "oak bark", "pine cone", "elm leaf"] * 3
    file.write_text(json.dumps([{"title": title} for title in titles]))

    def run(*flags):
        call_command("cluster", file, "--preset", str(preset), "--format", "json", *flags)
        found = json.loads(capsys.readouterr().out)
        return found["algorithm"], sorted(each["label"] for each in found["clusters"])

    assert (run()[0], len(run()[1])) == ("stc", 1)
    assert run("--max-clusters", "9", "--stop-words", "elm", "leaf") == ("stc", ["Oak Bark", "Pine Cone"])
    assert run("--algorithm", "lingo") == ("lingo", ["Elm Leaf", "Oak Bark", "Pine Cone"])
    preset.write_text('{"options": {"title_boost": 99}}')
    with pytest.raises(CommandError, match="title_boost must be a number from 1 to 10"):
        run()


def test_evaluate_scores_a_preset(preset, capsys):
    call_command("evaluate", "sample", "--preset", str(preset), "--format", "json")
    scores = json.loads(capsys.readouterr().out)["algorithms"]
    assert {name: each["clusters"] for name, each in scores.items()} == {"stc": 1}
