import shutil

import pytest

from searchui.backups import indexes
from searchui.documents import index
from searchui.documents.index.building import RECORDS
from searchui.documents.record import Record
from searchui.sources.asking import ask_all
from searchui.sources.collections.builds import check_indexes, ensure_sample
from searchui.sources.collections.local import LocalCollection
from searchui.sources.models import Source

TITLES = [f"Red fox {number}" for number in range(30)]


def flip(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 0xFF
    path.unlink()
    path.write_bytes(content)


def ruin(folder):
    for path in folder.rglob("*.*"):
        path.write_bytes(b"ruined")


def found(name, query="fox"):
    [reply] = ask_all([Source.objects.get(name=name)], query, 100)
    return reply


@pytest.mark.parametrize(
    "pattern", ["*.idx", "*.pos", "*.term", "*.store", "meta.json", "sheaf.json", RECORDS]
)
@pytest.mark.parametrize("harm", [flip, lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_any_one_file_can_be_lost(tmp_path, pattern, harm):
    index.build(tmp_path, map(Record, TITLES))
    harm(next(tmp_path.glob(pattern)))
    assert [hit.title for hit in index.Index(tmp_path).search('"red fox"', 100).records] == TITLES


def test_damage_under_a_running_server_is_mended_also_in_the_mended_copy(collect, data):
    collect(TITLES)
    for pattern in ("indexes/notes/*/*.idx", "indexes/notes/*/rules-*/*.idx"):
        assert found("notes").outcome.count == 30
        flip(next(data.glob(pattern)))
    assert found("notes").outcome.count == 30


def test_a_ruined_index_is_called_damaged(collect, data, caplog):
    collect(TITLES)
    ruin(data / "indexes")
    assert (found("notes").outcome.status, found("notes").outcome.message) == (
        "failed",
        "Its index is damaged.",
    )
    check_indexes()
    assert "notes cannot be searched. Its index is damaged." in caplog.text


def test_a_panic_is_a_failure_and_no_timeout(collect, monkeypatch):
    class Panic(BaseException):
        pass

    def panic(*_):
        raise Panic

    collect(TITLES)
    monkeypatch.setattr(LocalCollection, "search", panic)
    assert found("notes").outcome.status == "failed"


def test_a_start_makes_a_ruined_sample_again(sample, data):
    before = found("sample", "jaguar").hits
    ruin(data / "indexes")
    ensure_sample()
    assert found("sample", "jaguar").hits == before != []


def test_a_ruined_copy_in_a_backup_never_replaces_a_sound_index(collect, data, tmp_path):
    collect(TITLES)
    unpacked = shutil.copytree(data, tmp_path / "unpacked")
    ruin(unpacked / "indexes")
    indexes.put_in_place(unpacked, *indexes.builds("default"))
    assert found("notes").outcome.count == 30
