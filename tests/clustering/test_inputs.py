from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from clustering import (
    ClusteringError,
    Document,
    cluster,
    model_for,
    outline,
    related_terms,
    similar_documents,
)
from clustering.explanation import explain
from clustering.inputs import as_documents

TEXTS = ["My card is lost", None, "Where is my refund?"]
ROWS = [
    {"id": "T-1", "Subject": "Lost card", "Body": "My card is lost"},
    {"id": "T-2", "Subject": None, "Body": "Where is my refund?"},
]
TABLES = [list, iter, pd.DataFrame, pl.DataFrame, pl.LazyFrame]


@pytest.mark.parametrize(
    "holder",
    [
        list,
        tuple,
        iter,
        np.array,
        pd.Series,
        pd.Index,
        pl.Series,
        lambda texts: pd.Series(texts, index=[7, 7, 2], dtype="string"),
        lambda texts: pd.Series(texts, dtype="string").array,
        lambda texts: pd.Series(texts, dtype="category"),
        lambda texts: pd.DataFrame(texts),
        lambda texts: pl.DataFrame({"n": [1, 2, 3], "tag": ["a", "b", "c"], "message": texts}),
        lambda texts: dict(enumerate(texts)).values(),
        lambda texts: [{"text": texts[0]}, {}, {"snippet": texts[2]}],
        lambda texts: [{"text": texts[0]}, None, texts[2]],
    ],
)
def test_texts_are_read_in_order_whatever_holds_them(holder):
    assert as_documents(holder(TEXTS)) == [Document("", text or "") for text in TEXTS]


@pytest.mark.parametrize("gap", [None, np.nan, np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT", "s")])
def test_a_missing_value_is_empty_text(gap):
    assert as_documents([gap, Document(gap, gap), {"title": gap, "text": gap}]) == [Document("", "")] * 3


@pytest.mark.parametrize("table", TABLES)
def test_columns_are_found_by_their_usual_names(table):
    expected = [Document("Lost card", "My card is lost"), Document("", "Where is my refund?")]
    assert as_documents(table(ROWS)) == expected


@pytest.mark.parametrize("table", TABLES)
def test_only_the_named_columns_are_read(table):
    assert as_documents(table(ROWS), title="id") == [Document("T-1"), Document("T-2")]
    assert as_documents(table(ROWS), text="Subject") == [Document("", "Lost card"), Document("")]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"Subject": "Lost card", "Message": "I lost my card", "Status": "In progress"}, "I lost my card"),
        ({"Summary": "Lost card", "Description": "I lost my card"}, "I lost my card"),
        ({"title": "Lost card", "text": None, "note": "我的卡丢了"}, "我的卡丢了"),
        ({"title": "Lost card", "url": "https://example.org/", "content": 3}, ""),
    ],
)
def test_a_title_gets_the_text_beside_it(row, expected):
    assert as_documents([row]) == [Document("Lost card", expected)]


@pytest.mark.parametrize("empty", [[], pd.DataFrame(), pl.DataFrame({"a": [], "b": []}), pd.Series([])])
def test_nothing_gives_no_documents(empty):
    assert as_documents(empty) == []


@pytest.mark.parametrize(
    ("data", "named", "advice"),
    [
        ("tickets.csv", {}, "one string. Pass a list"),
        (b"card", {}, "bytes. Pass a list"),
        (Path("tickets.csv"), {}, "a path. Pass a list"),
        ({"text": TEXTS}, {}, "one dict. Pass a list of dicts"),
        (Document("Lost card"), {}, "Pass a list"),
        (None, {}, "Pass a list"),
        (7, {}, "Pass a list"),
        (["card", 7], {}, r"Document 1 has 7 \(int\)"),
        ([False], {}, "not text"),
        (np.arange(3.0), {}, "not text"),
        ([b"card"], {}, "Decode it"),
        ([["lost", "card"]], {}, "Join words"),
        ([np.zeros(3)], {}, "embeddings="),
        (np.zeros((3, 4)), {}, "embeddings="),
        ([Document(7)], {}, "not text"),
        (TEXTS, {"text": "Body"}, "Leave them out"),
        (ROWS, {"text": "body"}, "no column 'body'.*'id', 'Subject', 'Body'"),
        (pd.DataFrame(ROWS), {"text": pd.Series(TEXTS)}, "a column's name"),
        (pl.DataFrame({"n": [1]}), {"text": "n"}, "in the column 'n'"),
        (pl.DataFrame({"n": [1]}), {}, "which column"),
        (pd.DataFrame({"asked": ["Is it lost?"], "said": ["It is not."]}), {}, "text=.*'asked', 'said'"),
        (pd.DataFrame([["a", "b"]], columns=["text", "text"]), {}, "one name"),
    ],
)
def test_anything_else_is_told_what_to_pass(data, named, advice):
    with pytest.raises(ClusteringError, match=advice):
        as_documents(data, **named)


def test_every_function_that_takes_documents_takes_a_frame():
    titles = ["Red fox den", "Red fox cubs", "Oak bark beetle", "Oak bark tea"]
    frame, documents = pl.DataFrame({"a": titles, "b": titles}), list(map(Document, titles))
    for function in (
        cluster,
        explain,
        model_for,
        outline,
        related_terms,
        partial(similar_documents, position=0),
    ):
        assert function(frame, title="a") == function(documents)
