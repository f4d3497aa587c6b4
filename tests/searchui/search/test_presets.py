"""Versions, publishing and two admins at once."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from django.db import connections

from searchui.documents.preset_files import PresetError, Tuning
from searchui.search import presets
from searchui.search.models import Preset
from searchui.search.presets.merging import Conflict
from tests.support.databases import is_locked
from tests.support.running import serving, sheaf


@pytest.fixture
def first(data):
    return presets.create("Woods", Tuning("lingo", {"stop_words": ["oak", "elm"]})).live


def edit(base, author, seen=1, **options):
    return presets.save_draft(base, base.algorithm, base.options | options, author, seen=seen)


def live():
    return Preset.objects.get(name="Woods").live.number


def test_two_admins_changes_are_both_kept_and_merged(first):
    edit(first, "ann", title_boost=3, stop_words=["oak", "ash"])
    draft = edit(first, "bob", max_clusters=5, stop_words=["oak", "elm", "yew"])
    assert draft.version.options == {"title_boost": 3, "max_clusters": 5, "stop_words": ["oak", "yew", "ash"]}
    assert (draft.merged_with.author, draft.conflicts) == ("ann", [])
    assert first.preset.versions.get(number=3).options["stop_words"] == ["oak", "elm", "yew"]
    assert live() == 1


def test_a_real_conflict_is_shown_with_both_values(first):
    edit(first, "ann", title_boost=3, max_clusters=5)
    assert edit(first, "bob", title_boost=4, max_clusters=5).conflicts == [Conflict("title_boost", 4, 3)]


def test_a_draft_that_the_admin_saw_and_passed_over_is_not_merged(first):
    edit(first, "ann", title_boost=3)
    assert "title_boost" not in edit(first, "bob", seen=2, max_clusters=5).version.options


def test_a_merge_takes_in_every_unseen_version_also_those_on_separate_branches(first):
    edit(first, "ann", title_boost=3)
    edit(first, "cat", seen=2, min_cluster_size=4)
    assert {"title_boost", "min_cluster_size"} < set(edit(first, "bob", max_clusters=5).version.options)


def test_saves_at_the_same_moment_lose_nothing(first):
    words = ["ash", "yew", "fir", "box", "bay", "fig"]

    def add(word):
        try:
            edit(first, word, stop_words=["oak", "elm", word])
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(words)) as pool:
        list(pool.map(add, words))
    assert set(first.preset.latest.options["stop_words"]) == {"oak", "elm", *words}


def test_a_bad_or_repeated_save_adds_no_version(first):
    with pytest.raises(PresetError, match="title_boost"):
        edit(first, "ann", title_boost=99)
    with pytest.raises(PresetError, match="already"):
        presets.create("Woods", Tuning())
    assert edit(first, "ann", title_boost=3) == edit(first, "ann", title_boost=3)
    assert first.preset.latest.number == 2


def test_a_publish_or_rollback_on_top_of_an_unseen_publish_is_refused(first):
    presets.publish(edit(first, "ann", title_boost=3).version, "ann", replacing=1)
    with pytest.raises(presets.PublishError, match="ann has published version 2"):
        presets.publish(edit(first, "bob", max_clusters=5).version, "bob", replacing=1)
    with pytest.raises(presets.PublishError, match="ann has published version 2"):
        presets.roll_back(first.preset, "bob", replacing=1)
    assert live() == 2


def test_each_rollback_goes_one_publish_further_back(first):
    for boost in (2, 3):
        presets.publish(edit(first, "ann", seen=None, title_boost=boost).version, replacing=live())
    assert [presets.roll_back(first.preset, replacing=live()).number for _ in range(2)] == [2, 1]
    with pytest.raises(presets.PublishError, match="No version"):
        presets.roll_back(first.preset, replacing=1)


def pause(worker, data):
    """A worker also writes between requests, and must not be paused while it holds the database's lock."""
    for _ in range(50):
        os.kill(worker, signal.SIGSTOP)
        if not is_locked(data):
            return
        os.kill(worker, signal.SIGCONT)
        time.sleep(0.1)
    pytest.fail("The database stayed locked.")


@pytest.mark.slow
@pytest.mark.database
def test_a_publish_and_a_rollback_reach_both_workers_without_a_restart(tmp_path):
    def as_admin(code):
        start = "from searchui.search.presets import *; preset = default_preset(); "
        done = sheaf(tmp_path, "shell", "-c", start + code)
        assert done.returncode == 0, done.stderr

    with serving(tmp_path) as server:

        def algorithm():
            return requests.get(f"{server.url}/search?q=jaguar&format=json", timeout=60).json()["algorithm"]

        def by_each_worker():
            for other in map(int, subprocess.check_output(["pgrep", "-P", str(server.pid)]).split()):
                try:
                    pause(other, tmp_path)
                    yield algorithm()
                finally:
                    os.kill(other, signal.SIGCONT)

        as_admin("assert preset.live.number == 1")  # meanwhile, both workers start
        assert list(by_each_worker()) == ["semantic-lingo"] * 2
        as_admin("publish(save_draft(preset.live, 'stc', {}).version, replacing=1)")
        assert list(by_each_worker()) == ["stc"] * 2
        as_admin("roll_back(preset, replacing=2)")
        assert list(by_each_worker()) == ["semantic-lingo"] * 2
