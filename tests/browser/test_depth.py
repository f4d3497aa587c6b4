"""Going deep in a browser."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clustering import MODELS
from searchui.documents.record import as_documents
from searchui.search.sets.depth import FILE_SECONDS, SEARCH_SECONDS
from tests.browser.test_accessibility import RULES
from tests.support.abstracts import abstracts
from tests.support.databases import sql
from tests.support.running import sheaf

pytestmark = [pytest.mark.usefixtures("models"), pytest.mark.database]

LONG = 90_000  # milliseconds


@pytest.fixture(scope="module")
def rows():
    """Too many for a request, and few enough to go deep unasked."""
    records = abstracts(700)
    assert SEARCH_SECONDS < MODELS["english"].seconds_for(as_documents(records)) < FILE_SECONDS
    return [{"title": record.title, "snippet": record.text} for record in records]


def depth(page):
    return page.locator("form[aria-label=Depth] b")


@pytest.mark.parametrize("scripts", [True, False])
def test_deep_is_one_click_away_and_so_is_the_way_back(visit, scripts):
    page = visit("/search?q=jaguar&source=sample", java_script_enabled=scripts)
    expect(page.locator("#depth-notice")).to_have_count(0)
    page.locator(".folder", has_text="Car").first.click()
    expect(page.locator("#heading")).to_contain_text("Car")
    quick = page.url
    page.get_by_role("button", name="Deep").click()
    expect(depth(page)).to_have_text("Deep", timeout=LONG)
    expect(page.locator("#heading")).to_contain_text("Car")
    page.get_by_role("button", name="Quick").click()
    expect(depth(page)).to_have_text("Quick")
    assert page.url.partition("?")[0] == quick.partition("?")[0]


def test_a_file_goes_deep_by_itself_and_its_vectors_are_backed_up(upload, rows, server, tmp_path):
    page = upload(rows)
    expect(page.locator("#depth-notice progress")).to_be_visible()
    assert not Axe().run(page, options=RULES).response["violations"]
    expect(depth(page)).to_have_text("Deep", timeout=LONG)
    expect(page.locator("#depth-notice")).to_have_count(0)

    assert sheaf(server.data, "backup", tmp_path / "all.zip").returncode == 0
    assert sheaf(tmp_path, "restore", tmp_path / "all.zip").returncode == 0
    before, after = (sql(data, "SELECT * FROM search_vectors ORDER BY 1") for data in (server.data, tmp_path))
    assert before and after == before


def test_folders_do_not_change_under_a_reader(upload, rows):
    page = upload(rows)
    page.locator(".hit .marking button").first.click()
    expect(page.locator(".tally")).to_contain_text("1 kept")
    page.locator(".folder").nth(1).click()
    link = page.get_by_role("link", name="Show them")
    expect(link).to_be_visible(timeout=LONG)
    expect(depth(page)).to_have_text("Quick")
    link.click()
    expect(depth(page)).to_have_text("Deep", timeout=LONG)
    assert "folder=" in page.url
    page.locator(".folder", has_text="All results").click()
    expect(page.locator(".tally")).to_contain_text("1 kept")


def test_a_job_is_cancelled_and_asked_for_again_without_javascript(visit, rows):
    page = visit("/", java_script_enabled=False)
    file = {"name": "rows.json", "mimeType": "application/json", "buffer": json.dumps(rows).encode()}
    page.set_input_files("#file", file)
    page.locator(".upload button").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#depth-notice")).to_have_count(0)
    page.get_by_role("button", name="Deep").click()
    expect(page.locator("#depth-notice progress")).to_be_visible()
    expect(depth(page)).to_have_text("Deep", timeout=LONG)
