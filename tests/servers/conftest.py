"""Real OpenSearch, Solr and searx, which .ci/with-servers starts, behind a running Sheaf."""

import json
import os
import sqlite3
from contextlib import closing
from itertools import islice
from types import SimpleNamespace
from uuid import uuid4

import pytest
import requests

from searchui.documents import bundled_sample
from tests.support.running import serving, sheaf


@pytest.fixture(scope="module")
def urls(require):
    reason = "needs OpenSearch, Solr and searx: make test-servers"
    names = ("opensearch", "solr", "searx")
    return {name: require(os.environ.get(f"TEST_{name.upper()}_URL"), reason) for name in names}


@pytest.fixture(scope="module")
def documents():
    """60 texts with one word in common. OpenSearch holds 0-39, Solr 20-59 and searx 30-54."""
    return [
        {"title": record.title, "text": f"{record.text} See jaguar", "url": f"https://example.org/{number}"}
        for number, record in enumerate(islice(bundled_sample.records(), 60))
    ]


@pytest.fixture(scope="module")
def app(urls, documents, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with serving(data, SHEAF_SEARXNG_URL=urls["searx"], SHEAF_SEARCH_SECONDS="60") as server:
        admin = requests.Session()

        def submit(url, form):
            admin.get(url).raise_for_status()
            return admin.post(url, form | {"csrfmiddlewaretoken": admin.cookies["sheaf_csrf"]})

        def add(name, kind, **config):
            """Add a source in the admin, and return the page of its test."""
            form = {"name": name, "title": name, "weight": 1, "public": "on", "test_query": "jaguar"}
            form |= {f"config_{key}": value for key, value in (config | {"url": urls[kind]}).items()}
            page = submit(f"{server.url}/admin/sources/source/add/?kind={kind}", form | {"_test": "1"}).text
            assert "The source is saved" in page
            return page

        def load(name, rows, tail=""):
            file = data / "rows.jsonl"
            file.write_text("".join(json.dumps(row) + "\n" for row in rows) + tail)
            return sheaf(data, "index", file, "--into", name)

        def search(query, *sources):
            return requests.get(
                f"{server.url}/search", {"q": query, "source": sources, "format": "json"}
            ).json()

        password = uuid4().hex
        submit(server.admin_link, {"username": "admin", "password1": password, "password2": password})
        index = f"docs-{uuid4().hex}"
        add("os", "opensearch", index=index)
        loaded = load("os", documents[:40])
        assert loaded.returncode == 0, loaded.stderr
        fill_solr(urls["solr"], documents[20:])
        add("solr", "solr", collection="docs", **SOLR_FIELDS)
        fill_searx(documents[30:55])
        yield SimpleNamespace(add=add, load=load, search=search, index=index, solr_fields=SOLR_FIELDS)


SOLR_FIELDS = {"title_field": "title_t", "text_field": "text_t", "url_field": "url_s"}


def fill_solr(url, documents):
    rows = [
        {"id": str(number), "title_t": row["title"], "text_t": row["text"], "url_s": row["url"] + "/"}
        for number, row in enumerate(documents)
    ]
    requests.post(f"{url}/solr/docs/update?commit=true", json=rows).raise_for_status()


def fill_searx(documents):
    with closing(sqlite3.connect(os.environ["TEST_SEARX_DATABASE"])) as database, database:
        database.execute("DELETE FROM docs")
        database.executemany("INSERT INTO docs VALUES (:url || '?utm_source=x', :title, :text)", documents)
