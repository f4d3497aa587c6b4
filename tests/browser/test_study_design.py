"""Set SCREENSHOTS to a folder to see the pages."""

import os
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import RULES


def check(page, state):
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            path = f"{folder}/design-{width}-{state}.png"
            page.screenshot(path=path, caret="initial", full_page=state != "task")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, state
    assert not Axe().run(page, options=RULES).response["violations"], state


def test_a_researcher_gets_from_nothing_to_a_link_for_participants(visit, server):
    page = visit(server.admin_link)
    for field, value in {"username": "admin", "password1": "tied-bundle", "password2": "tied-bundle"}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button").click()

    def press(name, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=name).click()

    page.goto("/admin/")
    press("User studies", "link")
    press("New task study")
    for query in ("jaguar", "mercury"):
        page.get_by_label("Search for").fill(query)
        page.select_option("[name=tab]", "sample")
        press("Search and add")
        page.fill("[name=prompt]", "Find the results about cars.")
        page.locator("[name=relevant]").nth(2).check()
        if query == "jaguar":
            check(page, "task")
        press("Save")
    press("Add a question", "link")
    page.fill("[name=text]", "How often do you search?")
    page.select_option("[name=kind]", "choice")
    page.fill("[name=choices]", "Daily\n\nWeekly\n")
    check(page, "question")
    press("Save")
    expect(page.locator("#questions")).to_contain_text("Daily / Weekly")
    press(re.compile("^How often"), "link")
    page.fill("[name=choices]", "Daily\nNever")
    press("Save")
    expect(page.locator("#questions")).to_contain_text("Daily / Never")
    page.get_by_label("Another condition").select_option(label="Lingo")
    press("Add the condition")
    press("Remove… Lingo", "link")
    check(page, "remove")
    press("Remove")
    expect(page.locator("#tasks")).to_contain_text("1 relevant")
    check(page, "draft")
    press("Edit the consent text", "link")
    page.fill("[name=text]", "May we record what you click?")
    press("Save")
    design = page.url
    press("Preview")
    expect(page.locator("main")).to_contain_text("May we record what you click?")
    page.goto(design)
    press("Launch", "link")
    press("Launch")
    check(page, "open")
    participant = visit(page.locator(".study-link").inner_text())
    expect(participant.locator("main")).to_contain_text("May we record what you click?")
    press("Results", "link")
    expect(page.locator("main")).to_contain_text("Finding things in search results")
    page.goto("/studies/manage/")
    press("Set up the demo")
    expect(page.locator(".study-link")).to_have_count(3)
    check(page, "list")
