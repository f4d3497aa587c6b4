import re

import pytest
from django.utils.text import slugify
from playwright.sync_api import expect

SPILLING = """tiles => tiles.filter(tile => [...tile.querySelectorAll("text")].some(
    text => text.getBBox().width > tile.querySelector("rect").getBBox().width
)).map(tile => tile.textContent)"""


@pytest.mark.parametrize(("width", "scripts"), [(1280, True), (360, True), (1280, False)])
def test_a_tile_selects_its_folder_which_then_exports(visit, width, scripts):
    screen = {"width": width, "height": 800}
    page = visit("/search?q=jaguar&source=sample", viewport=screen, java_script_enabled=scripts)
    page.click("#view-map")
    tile = page.locator(".map svg a:visible").filter(has_not_text="Other topics").last
    label, count = re.fullmatch(r"(.+): (\d+) results?", tile.locator("title").text_content()).groups()
    assert page.locator(".map svg a:visible").evaluate_all(SPILLING) == []
    page.evaluate("window.sameDocument = true")
    tile.click()
    expect(page.locator("#heading")).to_contain_text(label)
    expect(tile).to_have_attribute("aria-current", "true")
    assert "folder=" in page.url
    assert bool(page.evaluate("window.sameDocument")) == scripts
    page.click("#export-menu")
    with page.expect_download() as download:
        page.locator("#export").get_by_role("link", name="RIS").first.click()
    assert download.value.suggested_filename == f"jaguar-{slugify(label)}.ris"
    text = download.value.path().read_text()
    assert (
        text.count("TY  - ")
        == len(re.findall(rf"KW  - Folder: (.* > )?{re.escape(label)}\n", text))
        == int(count)
    )
