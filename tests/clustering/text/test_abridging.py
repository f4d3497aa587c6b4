"""What is read of a very large list, shown with small limits."""

import numpy as np
import pytest

from clustering import Document, cluster
from clustering.options import Options
from clustering.text import abridging, tokens
from clustering.text.corpus import preprocess


@pytest.mark.parametrize(("total", "share"), [(3, 1), (12, 5), (30, 20), (112, 112)])
def test_the_longest_texts_give_up_the_most(total, share):
    assert abridging.fair_share(np.array([100, 2, 8]), total) == share


@pytest.mark.parametrize(
    ("limits", "count"), [(("MAX_CHARACTERS", "LEAST_CHARACTERS"), 50), (("MAX_TOKENS", "LEAST_TOKENS"), 9)]
)
def test_long_texts_lose_their_ends_and_short_ones_and_the_query_nothing(monkeypatch, limits, count):
    for name in limits:
        monkeypatch.setattr(abridging, name, count)
    query = "red " * 20 + "jaguar"
    corpus = preprocess([("Big cats", "hunts " * 500), ("Jaguar", "Small cats purr")], query, Options())
    written = " ".join(corpus.vocabulary.written(corpus.tokens)).split(tokens.END)
    assert [len(text.split()) for text in written] == [2, 8, 1, 3, 0]
    assert len(corpus.query_terms) == 21


def test_of_too_many_different_words_the_rare_ones_go(monkeypatch):
    monkeypatch.setattr(tokens, "MAX_FORMS", 100)
    monkeypatch.setattr(tokens, "BATCH_CHARACTERS", 200)
    topics = sorted(["Big Cats", "Jet Planes", "Old Guitars", "Fast Cars"] * 100)
    texts = [f"{topic}. x{number}a x{number}b" for number, topic in enumerate(topics)]
    assert len(tokens.tokenize(texts)[0]) < 150
    found = cluster(map(Document, texts), algorithm="stc").clusters
    assert {each.label: len(each.documents) for each in found} == dict.fromkeys(topics, 100)
