import json

import pytest

from clustering import Cluster
from clustering.evaluation import Scores, average, score, score_run
from searchui.documents.labelled.judgments import read_collection

JUDGED = dict(enumerate("aaabbb"))


def test_the_true_groups_score_one():
    assert score([[3, 4, 5], [0, 1, 2]], JUDGED, 6) == Scores(1, 1, 1, 0, 2)


def test_a_worked_example():
    # The groups are 01, 23 and the unclustered 45. Of 15 pairs, 6 share a subtopic, 3 a group and 2 both.
    found = score([[0, 1, 6], [1, 2, 3]], JUDGED, 10)
    assert found.ari == pytest.approx((2 - 1.2) / (4.5 - 1.2))
    assert found.best_f1 == pytest.approx((4 / 5 + 2 / 6) / 2)
    assert (found.coverage, found.overlap, found.clusters) == pytest.approx((0.5, 0.2, 2))


def test_no_clusters_score_nothing():
    assert score([], JUDGED, 6) == Scores(0, 0, 0, 0, 0)


def test_a_query_of_lone_subtopics_stays_out_of_the_mean_f1():
    lone = score([[0, 1]], {0: "a", 1: "b"}, 2)
    mean = average([lone, score([[0, 1, 2], [3, 4, 5]], JUDGED, 6)])
    assert (lone.best_f1, mean.best_f1, mean.ari) == (None, 1, 0.5)


@pytest.mark.parametrize(
    ("collection", "algorithm", "figures"),
    [
        ("ambient", "lingo", (0.337, 0.706, 29.5)),
        ("ambient", "stc", (0.394, 0.600, 15.0)),
        ("semeval-odd", "lingo", (0.131, 0.593, 23.4)),
        ("semeval-odd", "stc", (0.231, 0.578, 14.9)),
    ],
)
def test_carrot2s_runs_get_the_reference_scorers_figures(shared, collection, algorithm, figures):
    lines = (shared / "peer" / "runs" / f"{collection}-{algorithm}.jsonl").read_bytes().splitlines()
    run = {row["id"]: [Cluster(**found) for found in row["clusters"]] for row in map(json.loads, lines)}
    found = score_run(read_collection(shared / "data" / collection), run)
    assert (round(found.ari, 3), round(found.best_f1, 3), round(found.clusters, 1)) == figures
