import random

import numpy as np
import pytest

from clustering import ALGORITHMS, Cluster, ClusteringError, Document, Filer, ModelError, cluster, encode
from clustering.filing import lexicon
from clustering.filing.tree import walk
from tests.support.subjects import FITTED, FOREIGN, NEW, SUBJECTS


def folder(label, *subjects, children=()):
    members = [FITTED.index(text) for subject in subjects for text in SUBJECTS[subject]]
    return Cluster(label, 1.0, sorted(members), list(children))


def filed(filer, text, **keywords):
    return [each.label for each in walk(filer.file([text], **keywords).clusters) if each.documents]


def rows(found, size):
    """What is said of each document."""
    said = [[] for _ in range(size)]
    for each in walk(found.clusters):
        for position, strength, words in zip(each.documents, each.strengths, each.words, strict=True):
            said[position].append((each.label, pytest.approx(strength, abs=0.0011), words))
    return said


TREE = [folder(subject, subject) for subject in SUBJECTS]


@pytest.fixture(scope="module")
def filer():
    return Filer.learn(FITTED, TREE)


def test_new_documents_go_to_the_folder_of_their_subject(filer):
    found = filer.file([*NEW.values(), FOREIGN, "", "  ", None, "the of 42"])
    assert [(each.label, each.documents) for each in found.clusters] == [
        (subject, [number]) for number, subject in enumerate(NEW)
    ]
    assert found.other == [4, 5, 6, 7, 8]
    assert all(0 < each.strengths[0] <= 1 for each in found.clusters)


def test_matching_words_and_label_forms_are_spelled_as_in_the_new_document(filer):
    parcels = filer.file([NEW["parcel"]]).clusters[2]
    assert "parcels" in parcels.words[0]
    assert parcels.label_forms == ["parcels"]
    assert filer.file([]).clusters[2].label_forms == []


def test_company_and_order_change_nothing(filer, monkeypatch):
    texts = [*NEW.values(), FOREIGN, "", FITTED[3], "Die Karte ist weg", "クレジットカード", "信用卡 card"]
    alone = [rows(filer.file([text]), 1)[0] for text in texts]
    monkeypatch.setattr(lexicon, "BATCH", 7)
    order = random.Random(0).choices(range(len(texts)), k=40)
    assert rows(filer.file([texts[each] for each in order]), 40) == [alone[each] for each in order]


def test_the_order_of_the_fitted_documents_changes_nothing(filer):
    last = len(FITTED) - 1
    turned = [Cluster(each.label, 1.0, sorted(last - at for at in each.documents)) for each in TREE]
    assert Filer.learn(FITTED[::-1], turned).file(NEW.values()) == filer.file(NEW.values())


def test_folders_as_a_person_left_them_are_followed():
    mine = [
        Cluster("Empty", 0, []),
        folder("Money and post", "card", "parcel"),
        folder("Computers", "password", children=[folder("Printing", "printer")]),
        folder("Post too", "parcel"),
    ]
    filer = Filer.learn(FITTED, mine)
    assert filed(filer, NEW["card"]) == ["Money and post"]
    assert filed(filer, NEW["parcel"]) == ["Money and post", "Post too"]
    assert filed(filer, NEW["password"]) == ["Computers"]
    assert filed(filer, NEW["printer"]) == ["Computers", "Printing"]
    assert [each.label for each in walk(filer.file([]).clusters)] == [each.label for each in walk(mine)]


def test_what_is_like_the_documents_in_no_folder_goes_to_none():
    assert filed(Filer.learn(FITTED, TREE[:3]), NEW["printer"]) == []


def test_a_folder_of_one_document_takes_its_like():
    filer = Filer.learn([*FITTED, FOREIGN], [*TREE, Cluster("Geology", 1.0, [len(FITTED)])])
    assert filed(filer, "A volcanic eruption in the Jurassic") == ["Geology"]


def test_a_copy_goes_where_its_original_was_moved():
    moved = [Cluster("card", 1.0, [*range(7)]), Cluster("password", 1.0, [*range(7, 12)])]
    assert filed(Filer.learn(FITTED, moved), FITTED[6]) == ["card"]


def test_many_copies_do_not_make_folders_take_only_copies():
    tree = [
        Cluster(each.label, 1.0, [at + 24 * n for n in range(5) for at in each.documents]) for each in TREE
    ]
    assert filed(Filer.learn(FITTED * 5, tree), NEW["card"]) == ["card"]


@pytest.mark.parametrize(
    ("documents", "tree"),
    [([], []), ([], [Cluster("A", 1, [])]), (FITTED, []), (["", "the"], [Cluster("A", 1, [0, 1])])],
)
def test_with_nothing_to_learn_from_nothing_is_filed(documents, tree):
    assert Filer.learn(documents, tree).file([NEW["card"], ""]).other == [0, 1]


def test_a_position_beyond_the_documents_is_refused():
    with pytest.raises(ClusteringError, match="none of the 2 documents"):
        Filer.learn(FITTED[:2], TREE)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_any_algorithms_folders_can_be_learned(algorithm):
    filer = Filer.learn(FITTED, cluster(FITTED, algorithm=algorithm).clusters)
    assert any("Parcel" in label for label in filed(filer, NEW["parcel"]))


def test_stop_words_and_synonyms_hold_for_new_documents():
    filer = Filer.learn(FITTED, TREE, stop_words=["printer"], synonyms=["parcel, zorp, brown box"])
    assert filed(filer, "Printers") == []
    assert filed(filer, "Where is my zorp now?") == filed(filer, "Where is my brown box now?") == ["parcel"]


def test_the_callers_vectors_decide_and_are_then_required():
    own = np.eye(4).repeat(6, axis=0) + np.random.default_rng(0).normal(0, 0.2, (24, 4))
    filer = Filer.learn(FITTED, TREE, embeddings=own)
    text = "The password of my credit card"
    assert [filed(filer, text, embeddings=[row]) for row in np.eye(4)[:2]] == [["card"], ["password"]]
    for wrong, message in [(None, "embeddings="), ([[1, 0]], "have 2"), (own, "a row for each")]:
        with pytest.raises(ClusteringError, match=message):
            filer.file(["Help"], embeddings=wrong)


def test_vectors_that_the_folders_were_not_made_with_are_refused(filer):
    with pytest.raises(ClusteringError, match="give none"):
        filer.file(["Help"], embeddings=[[1, 0]])


def test_deep_folders_use_their_own_model_or_none(models, request):
    filer, new = Filer.learn(FITTED, TREE, depth="deep"), [Document("", text) for text in NEW.values()]
    found, encoding = filer.file(new), encode(new)
    assert (found.depth, [each.documents for each in found.clusters]) == ("deep", [[0], [1], [2], [3]])
    assert filer.file(new, embeddings=type(encoding)("multilingual", encoding.vectors[::-1])) == found
    request.getfixturevalue("no_models")
    assert filer.file(new, embeddings=encoding) == found
    with pytest.raises(ModelError, match="sheaf models fetch english"):
        filer.file(new)


def test_one_document_alone_is_filed_in_each_language_of_the_list(models, request):
    cats = [
        "Die Katze jagt eine Maus",
        "Unsere Katze schläft",
        "Кошка ловит мышь",
        "Наша кошка спит",
        "猫在睡觉",
    ]
    cars = [
        "Das Auto braucht Benzin",
        "Ein neues Auto",
        "Автомобиль на дороге",
        "Новый автомобиль",
        "汽车很快",
    ]
    filer = Filer.learn(cats + cars, [Cluster("Cats", 1, [*range(5)]), Cluster("Cars", 1, [*range(5, 10)])])
    assert [filed(filer, text) for text in ("Katzen", "кошки", "我的猫")] == [["Cats"]] * 3
    assert [filed(filer, text) for text in ("Autos", "автомобили", "我的汽车")] == [["Cars"]] * 3
    request.getfixturevalue("no_models")
    with pytest.raises(ModelError, match="sheaf models fetch multilingual"):
        filer.file(["Katzen"])
