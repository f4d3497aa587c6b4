import shutil

import pytest
from cachetools import TTLCache

from searchui.documents import index
from searchui.documents.index import kept_open
from searchui.documents.record import Record


def test_an_index_stays_open_for_a_while_but_not_once_it_is_deleted(tmp_path, monkeypatch):
    now = [0]
    monkeypatch.setattr(kept_open, "kept", TTLCache(1, kept_open.SECONDS, lambda: now[0]))
    index.build(tmp_path, [Record("Red fox")])
    first = index.opened(tmp_path)
    index.Index(tmp_path)  # as another worker opens it
    assert index.opened(tmp_path) is first
    now[0] += kept_open.SECONDS
    assert index.opened(tmp_path) is not first
    shutil.rmtree(tmp_path)
    with pytest.raises(FileNotFoundError):
        index.opened(tmp_path)
