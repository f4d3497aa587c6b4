"""Set SCREENSHOTS to a folder to see the pages."""

import os

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import RULES

LONG = 90_000  # milliseconds: runs have the lowest priority


def check(page, state):
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/evidence-{width}-{state}.png", caret="initial")
        assert not Axe().run(page, options=RULES).response["violations"], state
        assert page.evaluate("document.documentElement.scrollWidth") <= width, state


def test_an_admin_corrects_a_search_then_tunes_scores_and_plots(visit, server):
    page = visit(server.admin_link)
    for field, value in {"username": "admin", "password1": "tied-bundle", "password2": "tied-bundle"}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button").click()
    for query in ("jaguar", "python"):
        page.goto(f"/search?q={query}&source=sample")
        page.click(".saving > summary")
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.locator(".saving button").first.click()
        page.goto("/tuning/evidence/")
        page.get_by_role("link", name=query, exact=True).click()
        page.fill("[name=result-0]", "Mine")
        if query == "python":
            check(page, "correct")
            page.get_by_label("Add to").select_option(label="jaguar")
        page.get_by_role("button", name="Keep these groups").click()
    expect(page.locator(".lead")).to_contain_text("2 queries")
    check(page, "set")

    page.get_by_label("Trials").fill("2000")
    page.get_by_role("button", name="Auto-tune").click()
    page.wait_for_selector("progress:not([value='0.000'])", timeout=LONG)
    expect(visit("/search?q=mercury&source=sample").locator("#folder-1")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("It was cancelled.")).to_be_visible(timeout=LONG)

    page.goto("/tuning/evidence/")
    check(page, "index")
    page.get_by_role("link", name="Sample", exact=True).click()
    sample = page.url
    page.get_by_label("Trials").fill("40")
    page.get_by_role("button", name="Auto-tune").click()
    expect(page.get_by_text("Saved as a draft: Default, version 2")).to_be_visible(timeout=LONG)
    check(page, "tuned")

    page.goto(sample)
    page.get_by_role("checkbox", name="Default, version 2 (semantic-lingo)").check()  # not published
    page.get_by_role("button", name="Score").click()
    expect(page.locator("#by-query tbody tr")).to_have_count(10, timeout=LONG)
    expect(page.get_by_text("Default, version 2 was auto-tuned")).to_be_visible()
    check(page, "scores")

    page.goto(sample)
    page.get_by_role("button", name="Plot").click()
    expect(page.get_by_text("This version: 0.25")).to_be_visible(timeout=LONG)
    check(page, "plot")
    assert "/sign-in" in visit(page.url).url
