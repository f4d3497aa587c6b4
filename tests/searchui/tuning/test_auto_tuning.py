import json
import os
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from scipy.stats import ttest_rel

from clustering import ClusteringError
from clustering.evaluation import run_queries, score_run
from searchui.documents.labelled.judgments import read_collection, read_sample
from searchui.documents.preset_files import Tuning
from searchui.search import presets
from searchui.tuning.evidence import optimiser
from searchui.tuning.evidence.quality import gain

POOR = {
    "term_frequency_threshold": 15,
    "candidate_label_threshold": 0.3,
    "label_similarity_threshold": 0.05,
    "snippet_assignment_threshold": 0.7,
}


@pytest.fixture
def tune(data, capsys, monkeypatch):
    """The command, without its lowering the priority of the tests that follow."""
    monkeypatch.setattr(os, "nice", lambda increment: 0)

    def run(*arguments):
        call_command("tune", *map(str, arguments))
        return capsys.readouterr().out

    return run


@pytest.mark.slow
def test_from_poor_thresholds_tuning_recovers_the_defaults_quality_on_ambient(shared, tmp_path, tune):
    ambient, preset = shared / "data/ambient", tmp_path / "poor.json"
    preset.write_text(json.dumps({"algorithm": "lingo", "options": POOR}))
    found = json.loads(tune(ambient, "--preset", preset, "--trials", 80, "--format", "json"))
    held_out = [each for each in read_collection(ambient) if each.id in found["held_out"]["queries"]]
    assert (len(held_out), len({*found["searched"]["queries"], *found["held_out"]["queries"]})) == (15, 44)

    def quality(options):
        scores = score_run(held_out, run_queries(held_out, "lingo", **options))
        return (scores.ari + scores.best_f1) / 2

    assert quality(found["options"]) >= quality({}) > 2 * quality(POOR)
    assert found["held_out"]["after"] == pytest.approx(quality(found["options"]))
    assert found["searched"]["after"] > found["searched"]["before"]
    assert found["options"], "the search must do more than fall back on the defaults"
    default = presets.default_preset()
    assert (default.live.number, default.latest.options) == (1, found["options"])


def test_the_held_out_judgments_have_no_say_in_the_search():
    queries, start = read_sample()[:3], Tuning("lingo", POOR | {"stop_labels": ["news"]})
    found = optimiser.tune(queries, start, 20, 0, lambda progress: None)
    spoiled = [
        replace(each, subtopics={n: str(n % 2) for n in each.subtopics})
        if each.id in found["held_out"]["queries"]
        else each
        for each in queries
    ]
    again = optimiser.tune(spoiled, start, 20, 0, lambda progress: None)
    assert again["options"] == found["options"] != start.options
    assert again["options"]["stop_labels"] == ["news"]
    assert again["held_out"]["after"] < found["held_out"]["after"]
    assert found["held_out"]["verdict"] == "Too few queries to tell"


def test_a_repeated_query_is_never_both_searched_and_held_out():
    first = read_sample()[0]
    with pytest.raises(ClusteringError, match="two different queries"):
        optimiser.split([first, replace(first, id="again", query=first.query.upper())], 0)


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        ([0.6, 0.7, 0.6, 0.65, 0.6], "Better"),
        ([0.4, 0.3, 0.4, 0.35, 0.4], "Worse"),
        ([0.9, 0.3, 0.6, 0.4, 0.6], "No clear difference"),
    ],
)
def test_a_gain_is_claimed_only_where_its_interval_excludes_zero(after, verdict):
    found = gain([0.5] * 5, after)
    assert found["verdict"] == verdict
    assert found["interval"] == pytest.approx(list(ttest_rel(after, [0.5] * 5).confidence_interval()))


def test_without_a_gain_the_command_says_so_and_saves_no_draft(tmp_path, tune):
    titles = {"red fox den": "fox", "red fox cubs": "fox", "oak bark tea": "oak", "oak bark beetle": "oak"}
    rows = [{"query": q, "title": title, "category": c} for q in "xyz" for title, c in titles.items()]
    file = tmp_path / "easy.json"
    file.write_text(json.dumps(rows))
    said = tune(file, "--trials", 20)
    assert "No difference on the held-out queries" in said
    assert "no draft was saved" in said
    assert presets.default_preset().versions.count() == 1
    with pytest.raises(CommandError, match="no preset or file named nope"):
        tune(file, "--preset", "nope")


def test_the_command_says_that_its_preset_was_deleted_meanwhile(tune, tuning_that_deletes):
    with pytest.raises(CommandError, match="The preset has been deleted"):
        tune("sample", "--preset", tuning_that_deletes.name)
