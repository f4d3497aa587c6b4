"""Every state of the page, against WCAG 2.2 AA. Set SCREENSHOTS to a folder to see them."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_searching import ask, web  # noqa: F401

RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
LONG = "Donaudampfschifffahrtsgesellschaftskapitän Rindfleischetikettierungsüberwachung"
AWKWARD = [
    {
        "title": f"{title} {number}",
        "text": f"{title}. " * 9,
        "url": f"https://example.org/{'path' * 30}{number}",
    }
    for number in range(3)
    for title in ("النمر الأمريكي في الغابات المطيرة", LONG, "רכבת קלה בירושלים")
]


def searching(page, sources):
    yield "home"
    ask(page, "zzzz")
    expect(page.locator(".message")).to_be_visible()
    yield "empty"
    page.goto("/results/gone/gone?q=jaguar")
    yield "gone"
    page.goto("/sign-in")
    yield "sign-in"
    page.goto("/")
    sources.gate.clear()
    sources.status = 500
    ask(page, "jaguar", "Web")
    expect(page.locator("#progress .hit")).to_have_count(10)
    yield "loading"
    sources.gate.set()
    expect(page.locator(".report .notice")).to_be_visible()
    yield "failed-source"


def exploring(page):
    page.goto("/search?q=jaguar&source=sample")
    page.keyboard.type("f")
    page.click("#folder-1")
    expect(page.locator("#folder-1[aria-current]")).to_be_attached()
    yield "folder"
    page.keyboard.type("jyxf")
    expect(page.locator("#show-rejected")).to_have_text("1 rejected")
    yield "marked"
    for menu in ("export", "mark-all", "saving"):
        page.click(f".{menu} > summary")
        yield menu
        page.keyboard.press("Escape")
    page.click("#view-map")
    expect(page.locator(".map")).to_be_visible()
    yield "map"
    page.keyboard.press("?")
    yield "keys"
    page.goto("/saved")
    yield "saved"


def organising(page):
    page.goto("/search?q=jaguar&source=sample")
    page.keyboard.type("jm")
    expect(page.locator("#folder-name")).to_be_focused()
    yield "move"
    page.keyboard.type("To read\n")
    expect(page.locator("#your-folders")).to_be_attached()
    page.keyboard.type("f")
    page.click("#folder-2")
    page.click("#organise")
    yield "organise"
    page.keyboard.type("f")
    page.click("#your-folders")
    page.click("#share-folders")
    link = page.input_value("#folders-link")
    yield "own-folders"
    page.goto(page.get_attribute("#merge", "href"))
    yield "merge"
    page.context.clear_cookies()
    page.goto(link)
    yield "shared-folders"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [1280, 360])
def test_no_state_breaks_a_wcag_rule_or_scrolls_sideways(visit, upload, web, scheme, width):  # noqa: F811
    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 760}}
    faults = []

    def check(page, state):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{width}-{scheme}-{state}.png", caret="initial")
        for violation in Axe().run(page, options=RULES).response["violations"]:
            faults.extend((state, violation["id"], node["target"]) for node in violation["nodes"])
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((state, "scrolls sideways"))

    page = visit("/", **options)
    for states in (searching(page, web), exploring(page), organising(page)):
        for state in states:
            check(page, state)
    page = upload(AWKWARD, **options)
    page.keyboard.press("f")
    check(page, "long-and-right-to-left")
    page.goto(page.get_by_role("link", name="Delete…").get_attribute("href"))
    check(page, "delete-upload")
    assert not faults, "\n".join(map(str, faults))
