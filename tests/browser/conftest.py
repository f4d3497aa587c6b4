import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.running import serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="module")
def browser(require):
    path = require(next(filter(None, map(shutil.which, BROWSERS)), None), "needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser, server):
    """Open a path in a new profile. A script error or a breach of the security policy fails the test."""
    pages, errors = [], []

    def open_page(path, **options):
        page = browser.new_page(base_url=server.url, **options)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        pages.append(page)
        page.goto(path)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def upload(visit):
    """Open the folders of these rows."""

    def open_rows(rows, **options):
        page = visit("/", **options)
        content = json.dumps(rows).encode()
        page.set_input_files(
            "#file", {"name": "rows.json", "mimeType": "application/json", "buffer": content}
        )
        page.wait_for_url("**/results/**")
        return page

    return open_rows
