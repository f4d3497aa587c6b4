import json
import logging
import re
import socket
from urllib.parse import urlsplit

import pytest
import requests
from django.core.management import call_command, execute_from_command_line

from clustering import OPTIONS
from searchui.cli import usage
from searchui.management.catalogue import SUMMARIES
from searchui.serving.logs import PrivateFormatter
from tests.support.running import serving, sheaf

TITLES = ["red fox den", "red fox cubs", "oak bark beetle", "oak bark tea"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([{"title": title} for title in TITLES]))
    return tmp_path / "a.json"


def test_cluster_prints_folders_as_text_and_json(file, capsys):
    call_command("cluster", file)
    assert "red fox" in capsys.readouterr().out.lower()
    call_command("cluster", file, "--format=json", "--algorithm=lingo", "--candidate-label-threshold=0.9")
    folders = json.loads(capsys.readouterr().out)["clusters"]
    assert sorted(folder["documents"] for folder in folders) == [[0, 1], [2, 3]]


def test_the_help_names_each_algorithms_own_default(capsys):
    with pytest.raises(SystemExit):
        call_command("cluster", "--help")
    option = OPTIONS["label_similarity_threshold"]
    expected = f"Default: {option.default}; {option.default_for('lingo')} for lingo."
    assert expected in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_commands_help_shows_only_its_own_flags(name, capsys):
    with pytest.raises(SystemExit):
        execute_from_command_line(["sheaf", name.replace("-", "_"), "--help"])
    text = capsys.readouterr().out
    assert text.startswith(f"usage: sheaf {name} ")
    assert f"  {name} " in usage()
    assert SUMMARIES[name] in " ".join(text.split())
    assert not re.search("--(settings|pythonpath|traceback|verbosity|version|skip-checks|no-color)", text)


@pytest.mark.slow
@pytest.mark.database
def test_mistakes_get_a_message_and_no_traceback(tmp_path, file):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for arguments, message in [
            (["serve", "--port", busy.getsockname()[1]], "already in use"),
            (["cluster", tmp_path / "missing.xml"], "no such file"),
            (["cluster", file, "--candidate-label-threshold", "7"], "threshold"),
            (["index", file, "--name", "a", "--text-column", "body"], "no column “body”"),
            (["index", file, "--into", "a"], "no OpenSearch source"),
            (["index", file, "--name", "../a"], "A name has"),
        ]:
            done = sheaf(tmp_path / "data", *arguments)
            assert done.returncode == 1
            assert message in done.stderr
            assert "Traceback" not in done.stderr


@pytest.mark.slow
@pytest.mark.database
def test_a_running_server_sees_a_new_collection_only_if_it_is_public(server, file):
    url = f"{server.url}/search?q=fox&source=notes&format=json"
    assert "Indexed 4 documents" in sheaf(server.data, "index", file, "--name", "Notes").stdout
    assert requests.get(url).status_code == 400
    sheaf(server.data, "index", file, "--name", "Notes", "--public")
    assert len(requests.get(url).json()["results"]) == 2


@pytest.mark.slow
@pytest.mark.database
def test_login_link_prints_a_working_link(server):
    link = sheaf(server.data, "login-link", "--url", server.url).stdout.strip()
    assert "Create the admin" in requests.get(link).text


@pytest.mark.slow
@pytest.mark.database
def test_the_query_limit_counts_characters_in_any_script(server):
    assert requests.get(f"{server.url}/search", {"q": "寿" * 1000}).status_code == 200
    assert "1,000 characters" in requests.get(f"{server.url}/search", {"q": "寿" * 1001}).text


@pytest.mark.slow
@pytest.mark.database
def test_no_query_or_address_reaches_the_log(server):
    requests.get(f"{server.url}/search?q=hush")
    address = urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall(b"GET /search?q=very hush HTTP/1.1\r\n\r\n")  # as a script that forgot to quote
        assert b"400" in connection.recv(100)
    log = server.log.read_text()
    assert "hush" not in log and "127.0.0.1" not in log
    assert "hush" not in PrivateFormatter().format(logging.makeLogRecord({"msg": "GET /search?q=hush"}))


def test_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.slow
def test_only_commands_that_keep_data_need_a_data_folder(tmp_path):
    (file := tmp_path / "a.csv").write_text("title\nBig cats\nBig cats hunt\n")
    assert "2 documents" in sheaf(file / "data", "cluster", file).stdout
    assert sheaf(file / "data", "login-link").stderr.startswith("Cannot keep data in")
