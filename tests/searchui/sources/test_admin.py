import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from searchui.sources import registry
from searchui.sources.asking import ask_all
from searchui.sources.models import Source, Tab

pytestmark = pytest.mark.usefixtures("sample")

SOURCES = "/admin/sources/source/"
TABS = "/admin/sources/tab/"


@pytest.fixture
def service():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.logins.append(self.headers["Authorization"])
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(json.dumps(server.body).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.logins = f"http://127.0.0.1:{server.server_port}", []
        server.status, server.body = 200, {"results": [{"title": "Tides, 3 < 5", "url": "https://x.org/"}]}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def add(admin_client, service):
    def post(**changes):
        form = {"name": "Mine", "title": "Mine", "weight": 1, "config_url": service.url, "_test": "1"}
        return admin_client.post(f"{SOURCES}add/?kind=searxng", form | changes)

    return post


def test_every_remote_kind_can_be_added_with_a_field_for_each_setting(admin_client):
    choice = admin_client.get(f"{SOURCES}add/").text
    assert "kind=local" not in choice
    for kind in set(registry.BUILT_IN) - {"local"}:
        assert f"?kind={kind}" in choice
        page = admin_client.get(f"{SOURCES}add/?kind={kind}").text
        assert all(f'name="config_{setting.name}"' in page for setting in registry.settings_of(kind))


def test_the_test_button_saves_a_private_source_and_shows_its_hits(add):
    assert "Tides, 3 &lt; 5" in add(tabs=Tab.objects.get(name="web").pk).text
    source = Source.objects.get(name="mine")
    assert (source.kind, source.public, source.tabs.get().name) == ("searxng", False, "web")


def test_the_test_button_shows_what_was_sent(add):
    page = add(test_query="!!tides OR waves").text
    assert "<code>tides OR waves</code>" in page and "may ignore OR" in page


def test_the_test_button_names_the_fix(add, service):
    service.status = 403
    assert "add json to search.formats" in add().text


def test_a_secret_is_sent_but_never_shown_stored_or_logged(add, service, monkeypatch, caplog):
    monkeypatch.setenv("SHEAF_MINE_SECRET", "hunter2")
    service.status, service.body = 401, {"error": "bad key hunter2"}
    page = add(config_auth="bearer", config_secret_variable="SHEAF_MINE_SECRET").text
    assert service.logins == ["Bearer hunter2"]
    assert "bad key" in page
    assert "hunter2" not in page + caplog.text + str(Source.objects.get(name="mine").config)


@pytest.mark.parametrize("variable", ["HOME", "SHEAF_SECRET_KEY", "SHEAF_DATABASE_URL", "SHEAF_DATA_DIR"])
def test_other_variables_cannot_be_named_as_secrets(add, service, monkeypatch, variable):
    monkeypatch.setenv(variable, "value")
    page = add(config_auth="bearer", config_secret_variable=variable)
    assert list(page.context["adminform"].form.errors) == ["config_secret_variable"]
    config = {"url": service.url, "auth": "bearer", "secret_variable": variable}
    assert ask_all([Source(name="mine", kind="searxng", config=config)], "tides", 5)[0].outcome.failed
    assert not service.logins


@pytest.mark.parametrize(
    "wrong", [{"config_url": ""}, {"config_url": "localhost"}, {"weight": 0}, {"name": "Sample"}]
)
def test_a_wrong_entry_is_marked_and_nothing_is_saved(add, wrong):
    before = Source.objects.count()
    assert list(add(**wrong).context["adminform"].form.errors) == list(wrong)
    assert Source.objects.count() == before


def test_editing_a_collection_keeps_its_index(admin_client):
    url = f"{SOURCES}{Source.objects.get(name='sample').pk}/change/"
    page = admin_client.post(url, {"title": "Demo", "weight": 2, "test_query": "jaguar", "_test": "1"})
    assert "gave 5 hits" in page.text


def test_a_new_default_tab_replaces_the_old_and_cannot_be_deleted(admin_client):
    web = Tab.objects.get(name="web")
    form = {"title": "Web", "name": "web", "position": 2, "sources": web.sources.first().pk, "default": "on"}
    admin_client.post(f"{TABS}{web.pk}/change/", form)
    admin_client.post(f"{TABS}{web.pk}/delete/", {"post": "yes"})
    admin_client.post(TABS, {"action": "delete_selected", "_selected_action": web.pk, "post": "yes"})
    assert Tab.objects.get(default=True) == web


def test_the_admin_is_told_why_visitors_cannot_see_a_new_tab(admin_client, collect):
    notes = collect(["Red fox"], public=False)
    form = {"title": "Help desk", "name": "help", "sources": notes.pk, "position": 5}
    page = admin_client.post(f"{TABS}add/", form, follow=True).text
    assert f'do not see this tab. To let them, tick Public on: <a href="{SOURCES}{notes.pk}/change/"' in page
    assert "none of its sources is public" in page
    Source.objects.update(public=True)
    page = admin_client.post(f"{TABS}add/", form | {"name": "open"}, follow=True).text
    assert "tick Public" not in page and "none of its sources" not in page
