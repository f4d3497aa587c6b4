"""Tabs, progress, failures and uploads. Every remote source is pointed at a server on loopback."""

import json
import os
import signal
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from defusedxml.ElementTree import fromstring
from playwright.sync_api import expect

from searchui.documents import bundled_sample
from tests.support.databases import sql

pytestmark = pytest.mark.database

HITS = [
    {"title": record.title, "content": record.text, "url": f"https://example.org/{number}"}
    for number, record in enumerate(record for record in bundled_sample.records() if "Jaguar" in record.title)
]


@pytest.fixture(autouse=True)
def web(server):
    """Wikipedia answers at once. Mwmbl waits for `gate`, then answers with `status`."""
    state = SimpleNamespace(asked=[], gate=threading.Event(), status=200)
    state.gate.set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            slow = self.path.startswith("/mwmbl")
            if slow:
                state.gate.wait(30)
            with suppress(ConnectionError):
                self.send_response(state.status if slow else 200)
                self.end_headers()
                self.wfile.write(json.dumps({"results": HITS[5:] if slow else HITS[:10]}).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        for (name,) in sql(server.data, "SELECT name FROM sources_source WHERE kind != 'local'"):
            config = json.dumps({"url": f"http://127.0.0.1:{service.server_port}/{name}"})
            sql(
                server.data,
                "UPDATE sources_source SET kind = 'mwmbl', config = ? WHERE name = ?",
                [config, name],
            )
        threading.Thread(target=service.serve_forever, args=[0.01]).start()
        yield state
        state.gate.set()
        service.shutdown()


def ask(page, query, tab=None):
    if tab:
        page.locator(".choices").get_by_text(tab).click()
    page.get_by_label("Search for", exact=True).fill(query)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("javascript", [True, False])
def test_no_query_leaves_until_the_web_is_picked_and_the_pick_is_remembered(visit, web, javascript):
    page = visit("/", java_script_enabled=javascript)
    ask(page, "zzzz")
    offer = page.get_by_role("link", name="Search the Web tab")
    expect(offer).to_be_visible()
    assert not web.asked
    offer.click()
    expect(page.locator("#results header")).to_contain_text(f"{len(HITS)} results")
    expect(page.locator(".place").first).to_contain_text("Mwmbl, Wikipedia")
    page.goto("/")
    expect(page.get_by_role("radio", name="Web")).to_be_checked()
    page.get_by_role("link", name="jaguar").click()
    expect(page.locator(".outcomes")).to_contain_text("Sample")
    assert len(web.asked) == 2


def test_the_first_hits_show_while_a_source_is_slow(visit, web):
    web.gate.clear()
    page = visit("/")
    ask(page, "jaguar", "Web")
    expect(page.locator("#progress .outcomes")).to_have_text("Wikipedia 10 Mwmbl searching…")
    expect(page.locator(".hit h2").first).to_have_text(HITS[0]["title"])
    web.gate.set()
    expect(page.locator("#folder-1")).to_be_visible()
    page.go_back()
    expect(page.locator(".home")).to_be_visible()
    assert len(web.asked) == 2


def test_a_tab_searches_for_what_the_box_holds_now(visit, web):
    page = visit("/search?q=jaguar")
    page.get_by_label("Search for", exact=True).fill("ocelot")
    page.get_by_role("link", name="Web", exact=True).click()
    expect(page).to_have_title("ocelot · Sheaf")
    expect(page.locator(".report")).to_contain_text("Mwmbl")
    assert all("q=ocelot" in path for path in web.asked)


def test_a_failed_source_is_named_and_a_retry_asks_it_again(visit, web):
    web.status = 500
    page = visit("/")
    ask(page, "jaguar", "Web")
    expect(page.locator(".report .notice[role=alert]")).to_contain_text("Mwmbl could not be searched")
    expect(page.locator(".hit")).to_have_count(10)
    web.status = 200
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#results header")).to_contain_text(f"{len(HITS)} results")
    expect(page.locator(".report .notice[role=alert]")).to_have_count(0)


def test_a_search_whose_worker_is_killed_ends_with_what_had_come(visit, web, server):
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children")
    if not children.exists():
        pytest.skip("needs /proc to find the workers")
    web.gate.clear()
    page = visit("/")
    ask(page, "jaguar", "Web")
    expect(page.locator("#progress .hit")).to_have_count(10)
    for worker in children.read_text().split():
        os.kill(int(worker), signal.SIGKILL)
    expect(page.locator(".report")).to_contain_text("The search was interrupted", timeout=30_000)
    expect(page.locator("#results .hit")).to_have_count(10)


@pytest.mark.parametrize("javascript", [True, False])
def test_an_upload_gets_folders_and_its_columns_can_be_changed(visit, web, javascript):
    rows = [hit | {"remark": f"Remark {number}"} for number, hit in enumerate(HITS)]
    page = visit("/", java_script_enabled=javascript, viewport={"width": 360, "height": 640})
    file = {"name": "hits.json", "mimeType": "application/json", "buffer": json.dumps(rows).encode()}
    page.set_input_files("#file", file)
    if not javascript:
        page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.locator(".reading")).to_contain_text(f"Read {len(HITS)} records")
    expect(page.locator("#folder-1")).to_be_attached()
    page.get_by_text("Change columns").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Title", exact=True).select_option(label="remark")
    page.get_by_role("button", name="Read again").click()
    expect(page.locator(".hit h2").first).to_have_text("Remark 0")
    assert not web.asked


def test_a_file_past_the_limit_is_refused_before_it_is_sent(visit, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(50_000_001)
    page = visit("/")
    page.set_input_files("#file", file.name)
    expect(page.locator(".upload .notice")).to_contain_text("50 MB")


def test_a_query_from_the_browsers_address_bar_stays_here_until_the_web_is_picked(visit, web):
    page = visit("/")
    reply = page.request.get(page.locator("link[rel=search]").get_attribute("href"))
    assert reply.headers["content-type"] == "application/opensearchdescription+xml"
    [url] = fromstring(reply.body()).findall("{http://a9.com/-/spec/opensearch/1.1/}Url")
    address = url.get("template").replace("{searchTerms}", "jaguar")
    page.goto(address)
    expect(page.locator(".outcomes")).to_contain_text("Sample")
    assert not web.asked
    page.get_by_role("link", name="Web", exact=True).click()
    expect(page.locator(".report")).to_contain_text("Mwmbl")
    page.goto(address)
    expect(page.locator(".report")).to_contain_text("Mwmbl")
