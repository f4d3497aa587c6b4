"""Two servers that share a PostgreSQL database, an OpenSearch index and the secret key, and no file."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from uuid import uuid4

import pytest

from tests.support.databases import postgresql_url
from tests.support.people import Person, path_of
from tests.support.running import serving, sheaf

pytestmark = pytest.mark.slow

ONLY_OPENSEARCH = """
from searchui.sources.models import Source
Source.objects.exclude(kind="local").delete()
Source.objects.create(name="docs", title="Docs", kind="opensearch", config={config!r})
"""


def test_two_servers_start_at_once_and_serve_each_others_links(require, documents, tmp_path):
    opensearch = require(os.environ.get("TEST_OPENSEARCH_URL"), "needs OpenSearch: make test-servers")
    require(os.environ.get("TEST_POSTGRESQL_URL"), "needs PostgreSQL: make test-servers")
    shared = {"SHEAF_DATABASE_URL": postgresql_url(tmp_path), "SHEAF_SEARCH_SECONDS": "60"}
    folders, key = [tmp_path / "one", tmp_path / "two"], uuid4().hex
    for folder in folders:
        folder.mkdir()
        (folder / "secret-key").write_text(key)
    (tmp_path / "rows.json").write_text(json.dumps(documents))

    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            one, two = pool.map(lambda folder: stack.enter_context(serving(folder, **shared)), folders)
        config = {"url": opensearch, "index": f"shared-{uuid4().hex}"}
        for command in (
            ["shell", "-c", ONLY_OPENSEARCH.format(config=config)],
            ["index", tmp_path / "rows.json", "--into", "docs"],
        ):
            ran = sheaf(one.data, *command, **shared)
            assert ran.returncode == 0, ran.stderr

        admin = Person(two).become_admin()
        for here, there in ((one, two), (two, one)):
            admin.server = here
            private, sample = admin.search("jaguar", "docs"), admin.search("jaguar")
            admin.post(f"{private}/mark", kept=0)
            upload = path_of(admin.post("/upload", files={"file": ("rows.json", json.dumps(documents))}))
            exports = [f"{path}/export.csv" for path in (private, upload)]
            made = [admin.get(path).text for path in exports]
            assert all(text.count("https://example.org/") == 60 for text in made)

            admin.server = there
            assert [admin.get(path).text for path in exports] == made
            assert "1 kept" in admin.read(private)
            assert "Panthera" in admin.get(f"{sample}/export.csv").text
            assert path_of(Person(there).get(private)) == "/sign-in"
