import pytest

from tests.support.office import folder_of, pdf
from tests.support.running import sheaf

HOSTILE = b"""<!doctype html><title>Badger</title><meta http-equiv="refresh" content="0; url=/saved">
<p id="text" style="color: red">Badger sett</p><script>text.textContent = "ran"</script>
<img src="/health" onerror="text.textContent = 'ran'"><svg onload="text.textContent = 'ran'"></svg>
<iframe srcdoc="<script>parent.text.textContent = 'ran'</script>"></iframe>
<a id="link" href="javascript:void(text.textContent = 'ran')">Go</a>
<form action="/search"><button name="q" value="sent">Send</button></form>"""


@pytest.fixture(scope="module")
def search(server, browser, tmp_path_factory):
    """Not `visit`, to which a file that is held back by its policy would be a failure."""
    files = {"a.html": HOSTILE, "b.pdf": HOSTILE, "c.pdf": pdf(["Rivers"], ["An otter dives."])}
    folder = folder_of(tmp_path_factory.mktemp("files"), files)
    assert sheaf(server.data, "index", folder, "--name", "files", "--public").returncode == 0

    def results(query):
        page = browser.new_page(base_url=server.url)
        page.goto(f"/search?q={query}&source=files")
        return page

    return results


@pytest.mark.parametrize("name", ["a.html", "b.pdf"])
def test_a_hostile_page_is_shown_but_runs_sends_and_loads_nothing(search, name):
    page = search("badger")
    page.locator(".hit", has_text=name).locator("h2 a").click()
    page.wait_for_url("**/file")
    page.click("#link")
    page.click("button")
    page.wait_for_timeout(300)
    assert (page.inner_text("#text"), page.url.endswith("/file")) == ("Badger sett", True)
    assert page.evaluate("[origin, getComputedStyle(text).color]") == ["null", "rgb(255, 0, 0)"]
    assert page.evaluate("performance.getEntriesByType('resource').every((each) => !each.responseStatus)")


def test_a_pdf_opens_in_the_browsers_viewer_at_its_page(search):
    page = search("otter")
    with page.expect_event("framenavigated", lambda frame: frame.url.startswith("chrome-extension:")):
        page.click(".hit h2 a")
    assert page.url.endswith("/file#page=2")
