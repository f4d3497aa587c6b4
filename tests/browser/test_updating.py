"""A saved search is updated, and files are added to an upload."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_copies import DROP, check
from tests.support.updating import FIRST, about, table

PHONE = {"width": 360, "height": 640}


def as_file(name, records):
    return {"name": name, "mimeType": "text/csv", "buffer": table(records)}


@pytest.mark.parametrize("javascript", [True, False])
def test_added_rows_are_flagged_and_the_earlier_state_is_a_link_away(visit, javascript):
    page = visit("/", java_script_enabled=javascript, viewport=PHONE)
    page.set_input_files("#file", as_file("one.csv", FIRST))
    if not javascript:
        page.get_by_role("button", name="Upload", exact=True).click()
    page.click("#keep-0")
    expect(page.locator("#show-kept")).to_contain_text("1 kept")
    more = [*FIRST, *about("cats", [6]), *about("stars")]
    if javascript:
        page.evaluate(DROP, {"two.csv": table(more).decode()})
    else:
        page.get_by_text("Add files").click()
        page.set_input_files("#file", as_file("two.csv", more))
        page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#update-line")).to_contain_text("7 new results", timeout=30_000)
    page.click("#show-new")
    expect(page.locator(".hit")).to_have_count(7)
    expect(page.locator(".hit .new")).to_have_count(7)
    check(page, javascript)
    page.get_by_role("link", name="Earlier state").click()
    expect(page.locator("#keep-0")).to_be_disabled()
    check(page, javascript)


def test_update_appears_with_the_first_mark_and_in_the_list(visit):
    page = visit("/search?q=jaguar&source=sample", viewport=PHONE)
    update = page.get_by_role("button", name="Update")
    expect(update).to_have_count(0)
    page.click("#keep-0")
    update.click()
    expect(page.locator(".news")).to_have_text("Nothing new was found.")
    check(page, True)
    page.goto("/saved")
    check(page, True)
    update.click()
    expect(page.locator(".news")).to_have_text("Nothing new was found.")
