from types import SimpleNamespace

import pytest

from searchui.limits import clustering_slot, slots, workings
from searchui.search.sets import json_cache


def is_kept(key, size=1):
    first, second = (workings.kept(key, lambda: SimpleNamespace(bytes=size)) for _ in range(2))
    return first is second


def test_what_is_kept_stays_within_its_room():
    assert is_kept("one", workings.MAX_BYTES // 2 + 1)
    assert is_kept("two", workings.MAX_BYTES // 2 + 1)
    assert not is_kept("three", workings.MAX_BYTES + 1)
    assert "one" not in workings.cache


@pytest.mark.django_db
def test_a_large_job_gets_the_memory_back():
    assert is_kept("small")
    json_cache.remembered("hits", json_cache.MAX_CHARACTERS + 1, list)
    with clustering_slot(slots.LARGE.above):
        assert "small" in workings.cache and "hits" in json_cache.wide
    with clustering_slot(slots.LARGE.above + 1):
        assert not workings.cache and not json_cache.wide
