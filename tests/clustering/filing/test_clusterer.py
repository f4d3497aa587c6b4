import inspect
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone, is_clusterer
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted

from clustering import ALGORITHMS, OPTIONS, Cluster, Clusterer, Clustering, ClusteringError, cluster
from clustering.clusterer.numbering import labels_of, numbered
from tests.support.subjects import FITTED, FOREIGN, NEW

TEXTS = [*NEW.values(), FOREIGN]


def test_a_new_document_gets_the_label_of_its_subject(model):
    assert model.predict(TEXTS).tolist() == [*model.labels_[::6], -1]
    assert len(set(model.labels_[::6]) - {-1}) == 4
    assert "Parcel" in model.folders_[model.predict([NEW["parcel"]])[0]].label
    assert model.predict([]).dtype == model.labels_.dtype == int


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_labels_agree_with_cluster_its_table_and_predict(algorithm):
    texts = [*FITTED, "", FOREIGN, FITTED[0]]
    model = Clusterer(algorithm=algorithm)
    labels, table = model.fit_predict(texts), cluster(texts, algorithm=algorithm).table()
    assert model.result_ == cluster(texts, algorithm=algorithm)
    assert [model.folders_[label].label if label >= 0 else "Other topics" for label in labels] == [
        subfolder or folder for folder, subfolder in zip(table["folder"], table["subfolder"], strict=True)
    ]
    assert model.predict(texts).tolist() == labels.tolist()
    assert model.file(texts).table() == table


def test_leaves_are_numbered_first_and_then_parents_with_documents_of_their_own():
    tree = [
        Cluster("A", 1, [0, 1], [Cluster("A1", 1, [0])]),
        Cluster("B", 1, [2], [Cluster("B1", 1, [2])]),
        Cluster("C", 1, [3]),
    ]
    assert [folder.label for folder in numbered(tree).values()] == ["A1", "B1", "C", "A"]
    assert labels_of(Clustering(tree, [4], "stc", []), tree).tolist() == [0, 3, 1, 2, -1]


def test_every_option_is_a_parameter():
    model = Clusterer(max_clusters=3)
    assert [*model.get_params()] == ["algorithm", "query", "title", "text", *OPTIONS]
    assert [*inspect.signature(Clusterer).parameters] == [*model.get_params()]
    assert repr(model.set_params(query="fox")) == "Clusterer(query='fox', max_clusters=3)"
    with pytest.raises(ClusteringError, match="Did you mean depth"):
        Clusterer(dept="deep")
    with pytest.raises(ClusteringError, match="max_clusters must be"):
        Clusterer(max_clusters=-1).fit(FITTED)


def test_a_clone_has_the_parameters_and_no_folders(model):
    check_is_fitted(model)
    assert is_clusterer(model)
    assert clone(Clusterer(stop_words=["ink"])).get_params()["stop_words"] == ["ink"]
    with pytest.raises(NotFittedError):
        check_is_fitted(clone(model))
    with pytest.raises(ClusteringError, match="not fitted yet"):
        clone(model).predict(TEXTS)


@pytest.mark.parametrize(
    "step",
    [
        FunctionTransformer(lambda frame: frame["note"].str.strip()),
        ColumnTransformer([("note", "passthrough", ["note"])]),
    ],
)
def test_it_ends_a_pipeline(model, step):
    pipeline = make_pipeline(step, Clusterer())
    assert pipeline.fit_predict(pd.DataFrame({"note": FITTED, "n": 1})).tolist() == model.labels_.tolist()
    assert pipeline.predict(pd.DataFrame({"note": TEXTS, "n": 1})).tolist() == model.predict(TEXTS).tolist()


def test_a_grid_search_finds_the_better_option():
    folds = KFold(2, shuffle=True, random_state=0)
    search = GridSearchCV(Clusterer(), {"max_clusters": [1, 0]}, scoring="adjusted_rand_score", cv=folds)
    assert search.fit(FITTED, np.arange(4).repeat(6)).best_params_ == {"max_clusters": 0}


@pytest.mark.parametrize("names", [{}, {"text": "message"}])
def test_new_rows_are_read_by_the_fitted_columns(model, names):
    fitted = Clusterer(**names).fit(pl.DataFrame({"id": "T-1", "message": FITTED}))
    wanted = model.predict(["passwords"]).tolist()
    assert wanted != [-1]
    row = {"id": "T-2", "message": "passwords"}
    for new in ([row], pd.DataFrame([row]), ["passwords"], iter([row])):
        assert fitted.predict(new).tolist() == wanted


def test_a_named_column_that_new_rows_lack_is_an_error():
    fitted = Clusterer(text="message").fit(pd.DataFrame({"message": FITTED}))
    with pytest.raises(ClusteringError, match="no column 'message'"):
        fitted.predict(pd.DataFrame({"text": TEXTS}))


def test_without_the_model_deep_folders_stay_quick_ones(no_models):
    model = Clusterer(depth="deep").fit(FITTED, fetch=False)
    assert (model.result_.missing_models, model.file(TEXTS).depth) == (["english"], "quick")


def test_a_fit_on_nothing_files_nothing():
    model = Clusterer(depth="deep")
    assert (model.fit_predict([]).tolist(), model.predict(["fox"]).tolist()) == ([], [-1])


@pytest.mark.slow
def test_a_pickle_is_small_and_works_in_a_process_without_scikit_learn(models):
    model = Clusterer(depth="deep").fit(FITTED)
    labels, pickled = model.predict(TEXTS).tolist(), pickle.dumps(model)
    assert len(pickled) < 100_000
    code = f"print(pickle.load(sys.stdin.buffer).predict({TEXTS}).tolist(), 'sklearn' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", f"import pickle, sys; {code}"], input=pickled, capture_output=True, check=True
    )
    assert done.stdout.decode() == f"{labels} False\n"
