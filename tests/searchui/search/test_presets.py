"""Versions, publishing and two admins at once."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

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


def edit(base, author, **options):
    return presets.save_draft(base, base.algorithm, base.options | options, author).version


def current():
    return Preset.objects.get(name="Woods").live


def live():
    return current().number


def publish(version):
    return presets.publish(version, version.author, replacing=live())


def test_a_draft_is_published_on_top_of_what_was_published_meanwhile(first):
    bobs = edit(first, "bob", max_clusters=5, stop_words=["oak", "elm", "yew"])
    publish(edit(first, "ann", title_boost=3, stop_words=["oak", "ash"]))
    assert presets.proposal(bobs, current()).conflicts == []
    assert publish(bobs).options == {"title_boost": 3, "max_clusters": 5, "stop_words": ["oak", "ash", "yew"]}
    assert first.preset.versions.get(number=2).options["stop_words"] == ["oak", "elm", "yew"]
    assert presets.waiting_drafts(current().preset) == []


def test_a_real_conflict_names_the_value_that_gives_way(first):
    publish(edit(first, "ann", title_boost=3, max_clusters=5))
    proposed = presets.proposal(edit(first, "bob", title_boost=4, max_clusters=5), current())
    assert (proposed.tuning.value("title_boost"), proposed.conflicts) == (4, [Conflict("title_boost", 3)])


def test_a_draft_carries_neither_anothers_draft_nor_what_was_rolled_back(first):
    mistake = publish(edit(first, "ann", title_boost=3))
    bobs = edit(mistake, "bob", max_clusters=5)
    edit(mistake, "cat", min_cluster_size=4)
    presets.roll_back(first.preset, replacing=live())
    assert publish(bobs).options == first.options | {"max_clusters": 5}


def test_the_order_in_which_another_admin_put_the_pins_stays(first):
    pinned = publish(edit(first, "ann", pinned_labels=["A", "B"]))
    bobs = edit(pinned, "bob", pinned_labels=["A", "B", "C"])
    publish(edit(pinned, "ann", pinned_labels=["B", "A"]))
    assert publish(bobs).options["pinned_labels"] == ["B", "A", "C"]


def test_thresholds_for_an_algorithm_that_was_replaced_get_a_warning(first):
    tuned, blocking = edit(first, "", candidate_label_threshold=0.5), edit(first, "bob", stop_labels=["A"])
    publish(presets.save_draft(first, "semantic-lingo", first.options).version)
    assert [presets.proposal(each, current()).suits_another_algorithm for each in (tuned, blocking)] == [
        True,
        False,
    ]


def test_no_save_or_merge_both_blocks_and_pins_a_label(first):
    with pytest.raises(PresetError, match=r"both blocked and pinned.*“Dens”"):
        edit(first, "ann", stop_labels=["dens"], pinned_labels=["Dens"])
    bobs = edit(first, "bob", stop_labels=["dens"])
    publish(edit(first, "ann", pinned_labels=["Dens", "Cubs"]))
    assert presets.proposal(bobs, current()).conflicts == [Conflict("pinned_labels", ["Dens"])]
    assert publish(bobs).options == first.options | {"stop_labels": ["dens"], "pinned_labels": ["Cubs"]}


def test_a_stored_version_that_blocks_and_pins_a_label_can_still_be_tuned_and_published(first):
    both = {"stop_labels": ["Dens"], "pinned_labels": ["Dens"]}
    stored = first.preset.versions.create(number=2, algorithm="lingo", options=both, based_on=first)
    assert publish(edit(stored, "", title_boost=3)).options == both | {"title_boost": 3}


def test_publishes_at_the_same_moment_lose_nothing(first):
    words = ["ash", "yew", "fir", "box", "bay", "fig"]

    def add(word):
        try:
            draft = edit(first, word, stop_words=["oak", "elm", word])
            for _ in words:
                with suppress(presets.PublishError):
                    return publish(draft)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(words)) as pool:
        list(pool.map(add, words))
    assert set(current().options["stop_words"]) == {"oak", "elm", *words}


def test_a_bad_or_repeated_save_adds_no_version(first):
    with pytest.raises(PresetError, match="title_boost"):
        edit(first, "ann", title_boost=99)
    with pytest.raises(PresetError, match="already"):
        presets.create("Woods", Tuning())
    assert presets.create("Woods", first.tuning) == first.preset
    assert edit(first, "ann", title_boost=3) == edit(first, "ann", title_boost=3)
    assert first.preset.latest.number == 2


def test_a_publish_or_rollback_on_top_of_an_unseen_publish_is_refused(first):
    presets.publish(edit(first, "ann", title_boost=3), "ann", replacing=1)
    with pytest.raises(presets.PublishError, match="ann has published version 2"):
        presets.publish(edit(first, "bob", max_clusters=5), "bob", replacing=1)
    with pytest.raises(presets.PublishError, match="ann has published version 2"):
        presets.roll_back(first.preset, "bob", replacing=1)
    assert live() == 2


def test_each_rollback_goes_one_publish_further_back(first):
    for boost in (2, 3):
        presets.publish(edit(current(), "ann", title_boost=boost), replacing=live())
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
