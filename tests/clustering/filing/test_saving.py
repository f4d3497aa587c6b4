import json
import pickle
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from clustering import Clusterer, ClusteringError
from clustering.clusterer.archive import HEADER
from tests.support.subjects import FITTED, FOREIGN, NEW

TEXTS = [*NEW.values(), FOREIGN, FITTED[0]]


@pytest.fixture
def saved(model, tmp_path):
    model.save(tmp_path / "saved.folders")
    return tmp_path / "saved.folders"


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, header=(), **arrays):
    members = members_of(path)
    members[HEADER] = json.dumps(json.loads(members[HEADER]) | dict(header))
    for name, array in arrays.items():
        np.save(packed := BytesIO(), array)
        members[f"{name}.npy"] = packed.getvalue()
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    "parameters",
    [{}, {"algorithm": "lingo", "query": "help", "stop_words": ["ink"], "max_clusters": np.int64(9)}],
)
def test_a_loaded_model_is_the_saved_one(parameters, tmp_path):
    model = Clusterer(**parameters).fit(FITTED)
    model.save(str(tmp_path / "a"))
    loaded = Clusterer.load(str(tmp_path / "a"))
    assert loaded.get_params() == model.get_params()
    assert loaded.labels_.tolist() == model.labels_.tolist()
    assert loaded.result_.table() == model.result_.table()
    assert loaded.file(TEXTS) == model.file(TEXTS)
    loaded.save(tmp_path / "b")
    assert (tmp_path / "b").read_bytes() == (tmp_path / "a").read_bytes()


def test_a_file_of_format_1_keeps_filing_as_it_did():
    """Never write this file again. A new format gets a new one."""
    model = Clusterer.load(Path(__file__).with_name("format-1.folders"))
    table = model.file(TEXTS).table()
    assert table["folder"] == ["Credit Card", "Password", "Parcel", "Printer", "Other topics", "Credit Card"]
    assert table["strength"] == pytest.approx([0.661, 0.801, 0.84, 0.894, 0.0, 1.0], abs=0.02)


def test_a_file_holds_no_sentence_and_no_number(tmp_path):
    Clusterer().fit([*FITTED, "Ring 5550123 or ann@example.org"]).save(tmp_path / "a")
    content = b"".join(members_of(tmp_path / "a").values()).decode("latin-1")
    assert "courier" in content
    assert not any(secret in content for secret in [*FITTED, "5550123", "example"])


@pytest.mark.parametrize("content", [b"", b"title\nfox\n", pickle.dumps({}), b"PK\x05\x06" + bytes(18)])
def test_a_foreign_file_is_refused(content, tmp_path):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(ClusteringError, match="not a file of saved folders"):
        Clusterer.load(tmp_path / "a")


def test_a_file_that_was_cut_or_changed_is_refused_or_still_the_same(model, saved):
    whole, wanted = saved.read_bytes(), model.file(TEXTS)
    for at in range(60, len(whole), len(whole) // 25):
        saved.write_bytes(whole[:at])
        with pytest.raises(ClusteringError, match="damaged"):
            Clusterer.load(saved)
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :])
        try:
            loaded = Clusterer.load(saved)
        except ClusteringError:
            continue
        assert loaded.file(TEXTS) == wanted


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"header": {"format": 2}}, "newer Sheaf"),
        ({"header": {"text_model": "some/other"}}, "model some/other"),
        ({"header": {"terms": []}}, "damaged"),
        ({"kinds": np.zeros((2, 3))}, "damaged"),
        ({"piles": np.array([{}], object)}, "damaged"),
    ],
)
def test_a_newer_or_inconsistent_file_is_refused(saved, change, message):
    rewrite(saved, **change)
    with pytest.raises(ClusteringError, match=message):
        Clusterer.load(saved)


def test_a_failed_save_leaves_the_earlier_file_and_nothing_else(model, saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    saved.write_bytes(b"earlier")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ClusteringError, match="No space left"):
        model.save(saved)
    assert [(file, file.read_bytes()) for file in saved.parent.iterdir()] == [(saved, b"earlier")]


def test_a_path_that_cannot_be_is_named(model, tmp_path):
    for path in (tmp_path, tmp_path / "no" / "a"):
        with pytest.raises(ClusteringError, match="cannot be saved as"):
            model.save(path)
        with pytest.raises(ClusteringError, match="cannot be read"):
            Clusterer.load(path)
