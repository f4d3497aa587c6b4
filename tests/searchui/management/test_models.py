"""`sheaf models`, and how the commands and the server come by a model."""

import json
import os
import pty
import subprocess
import termios
import time
from contextlib import suppress

import pytest

from clustering import MODELS
from searchui.documents import bundled_sample
from tests.support.databases import sql
from tests.support.hub import mock_hub, tiny_model
from tests.support.people import Person, path_of
from tests.support.running import SHEAF, environment, serving, sheaf

pytestmark = pytest.mark.slow

JAGUAR = next(file for file in bundled_sample.files() if file.stem == "jaguar")


@pytest.fixture
def hub(tmp_path):
    with mock_hub(tmp_path) as running:
        yield running


def states(listing):
    return {line.split()[0]: line.split()[1] for line in listing.splitlines()[1:3]}


def test_a_model_is_listed_and_fetched_once_without_a_data_folder(hub, tmp_path):
    data = tmp_path / "data"
    listed = sheaf(data, "models", **hub.variables).stdout
    assert states(listed) == {"english": "missing", "multilingual": "missing"}
    assert "91 MB" in listed and hub.variables["SHEAF_MODELS_DIR"] in listed and not hub.downloads
    first, second = (sheaf(data, "models", "fetch", "english", **hub.variables) for _ in range(2))
    assert "(91 MB)" in first.stderr and second.stderr == ""
    assert states(first.stdout) == {"english": "ready", "multilingual": "missing"}
    assert sorted(hub.downloads) == sorted(MODELS["english"].files)
    assert not data.exists()


def test_offline_the_users_copy_is_taken_and_the_rest_fails(no_models, tmp_path):
    (copy := no_models / "all-MiniLM-L6-v2").mkdir(parents=True)
    for name, content in tiny_model().items():
        (copy / name).write_bytes(content)
    ran = sheaf(tmp_path, "models", "fetch")
    assert states(ran.stdout) == {"english": "ready", "multilingual": "missing"}
    assert ran.returncode == 1 and "HF_HUB_OFFLINE" in ran.stderr and "Traceback" not in ran.stderr
    assert "Use one of: english" in sheaf(tmp_path, "models", "fetch", "latin").stderr


def test_cluster_says_what_it_lacks(no_models, tmp_path):
    ran = sheaf(tmp_path, "cluster", JAGUAR, "--depth", "deep", "--format", "json")
    found = json.loads(ran.stdout)
    assert found["clusters"] and (found["depth"], found["missing_models"]) == ("quick", ["english"])
    assert "sheaf models fetch english" in ran.stderr


def test_cluster_has_a_progress_bar_on_a_terminal_only(models, tmp_path):
    arguments = ["cluster", str(JAGUAR), "--depth", "deep"]
    piped = sheaf(tmp_path, *arguments)
    assert "Semantic Lingo, deep" in piped.stdout and "Encoding" not in piped.stderr
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    # So short a run would end before its bar is due.
    at_once = "from clustering import progress\nprogress.DELAY_SECONDS, progress.TICK_SECONDS = 0, 0.005\n"
    command = [*SHEAF[:-1], at_once + SHEAF[-1], *arguments]
    shown = b""
    with subprocess.Popen(command, env=environment(tmp_path), stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):  # Linux's end of a terminal
            while more := output.read(10_000):
                shown += more
    assert b"Encoding" in shown


def test_the_sample_is_scored_without_a_download(hub, tmp_path):
    ran = sheaf(tmp_path, "evaluate", "sample", "--algorithm", "semantic-lingo", **hub.variables)
    assert ran.returncode == 0 and "sheaf models fetch multilingual" in ran.stderr
    assert not hub.downloads and not (tmp_path / "models").exists()


def upload(person):
    return person.post("/upload", files={"file": ("jaguar.jsonl", JAGUAR.read_bytes())})


def wait_for(person, path, words):
    deadline = time.monotonic() + 90
    while words not in (text := person.read(path)):
        assert time.monotonic() < deadline, text
        time.sleep(0.3)


@pytest.mark.database
def test_no_page_waits_for_a_download_and_the_better_folders_come(hub, tmp_path):
    hub.gate.clear()
    with serving(tmp_path, **hub.variables) as server:
        first, second = Person(server), Person(server)
        assert "lacks the model" in first.read(first.search("zamek"))
        assert not sql(tmp_path, "SELECT * FROM documents_job")

        paths = [path_of(upload(person)) for person in (first, second)]
        assert "on their way. Sheaf is fetching the model for deep folders in English (91 MB)" in first.read(
            paths[0]
        )
        hub.gate.set()
        wait_for(second, f"{paths[1]}/progress", "Better folders are ready")
        for person, path in zip((first, second), paths, strict=True):
            assert '<b aria-current="true">Deep</b>' in person.get(f"{path}/depth").text
    assert sorted(hub.downloads) == sorted(MODELS["english"].files)


@pytest.mark.database
def test_without_a_network_the_server_says_so_and_tries_once(hub, tmp_path):
    with serving(tmp_path, **hub.variables | {"HF_ENDPOINT": os.environ["HF_ENDPOINT"]}) as server:
        person = Person(server)
        wait_for(person, path_of(upload(person)), "cannot be fetched at present")
        tried = sql(tmp_path, "SELECT id FROM documents_job")
        assert "cannot be fetched at present" in upload(person).text
        assert sql(tmp_path, "SELECT id FROM documents_job") == tried
        assert "does not answer" in server.log.read_text()
