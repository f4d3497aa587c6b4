"""A participant's way from consent to the code. Set SCREENSHOTS to a folder to see it."""

import json
import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import RULES
from tests.support.participants import demo_paths, stored

pytestmark = pytest.mark.database

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def studies(server):
    return dict(zip(("rating", "tasks"), demo_paths(server.data), strict=True))


def check(page, state):
    width = page.viewport_size["width"]
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/study-{width}-{scheme}-{state}.png", caret="initial")
        violations = Axe().run(page, options=RULES).response["violations"]
        assert [(each["id"], each["nodes"][0]["target"]) for each in violations] == [], state
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def choose(page, value):
    page.locator(f"input[value='{value}']").evaluate_all("inputs => inputs.forEach((each) => each.click())")


def who(page):
    return page.locator("#connection").get_attribute("data-who")


def rows_of(server, pseudonym, columns, table, order):
    return stored(
        server.data,
        f"SELECT {columns} FROM studies_{table} x JOIN studies_trial t ON t.id = x.trial_id "
        f"JOIN studies_participant p ON p.id = t.participant_id WHERE pseudonym = ? ORDER BY {order}",
        pseudonym,
    )


def test_a_rater_gets_from_consent_to_the_code_on_a_phone_and_can_withdraw(visit, server, studies):
    page = visit(studies["rating"], **PHONE)
    check(page, "consent")
    press(page, "I agree")
    rater = who(page)
    page.get_by_label("A little").tap()
    press(page, "Continue")
    press(page, "Start")
    choose(page, "yes")
    page.get_by_label("Partly").first.tap()
    page.reload()
    expect(page.get_by_label("Partly").first).to_be_checked()
    check(page, "rating")
    page.set_viewport_size({"width": 1280, "height": 760})
    check(page, "rating")
    page.set_viewport_size(PHONE["viewport"])
    page.context.set_offline(True)
    page.get_by_role("button", name="Continue").tap()
    expect(page.locator("#connection")).to_be_visible()
    with page.expect_navigation():
        page.context.set_offline(False)
    rated = 1
    while not page.locator("#completion-code").count():
        rated += page.locator(".rating").count()
        choose(page, "no")
        press(page, "Continue" if page.locator(".rating").count() else "Start")
    check(page, "done")
    (meaningful, useful, belongs), *rest = rows_of(
        server, rater, "meaningful, useful, belongs", "judgment", "x.id"
    )
    assert (meaningful, useful, list(json.loads(belongs).values())[:2]) == (1, 1, ["partly", "yes"])
    sheets = stored(
        server.data, "SELECT sheet FROM studies_stimulus s JOIN studies_trial ON s.id = stimulus_id"
    )
    assert rated == sum(len(json.loads(sheet)) for (sheet,) in sheets)
    assert [row[:2] for row in rest] == [(0, 0)] * (rated - 1)

    elsewhere = visit(f"{studies['rating']}withdraw", **PHONE)
    elsewhere.get_by_label("personal code").fill(page.inner_text("#completion-code"))
    check(elsewhere, "withdraw")
    press(elsewhere, "Delete the data")
    expect(elsewhere.locator("h1")).to_have_text("You have withdrawn")
    assert stored(server.data, "SELECT count(*) FROM studies_judgment") == [(0,)]


def test_a_searcher_gets_from_consent_to_the_code_and_each_action_is_stored_once(visit, server, studies):
    page = visit(studies["tasks"])
    press(page, "I agree")
    searcher = who(page)
    check(page, "begin")
    press(page, "Start")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#hit-20")).to_be_visible()
    page.locator(".children:not([open]) > summary").first.click()
    page.click("#folder-2")
    expect(page.locator("#folder-2")).to_have_attribute("aria-current", "true")
    first, second = (int(page.locator(".hit").nth(at).get_attribute("data-position")) for at in (0, 1))

    page.route("**/events?*", lambda route: (route.fetch(), route.abort()))  # stored, but the reply is lost
    page.click(f"#hit-{first} .relevant")
    page.click(f"#hit-{second} .relevant")
    expect(page.locator("#connection")).to_be_visible()
    page.reload()
    expect(page.locator("#marked")).to_have_text("2")
    page.unroute_all(behavior="wait")
    expect(page.locator("#connection")).to_be_hidden()
    check(page, "task")

    with page.expect_navigation():
        page.click(f"#hit-{first} h2 a")
    page.get_by_role("button", name="Relevant", pressed=True).click()
    check(page, "result")
    page.go_back()
    expect(page.locator(f"#hit-{first} .relevant")).to_have_attribute("aria-pressed", "false")
    page.fill("#find", "the")
    page.press("#find", "Enter")
    expect(page.locator(".filters")).to_be_visible()
    for hidden in (True, False):  # a headless tab is never really hidden
        page.evaluate(SET_HIDDEN, hidden)
    press(page, "Finish task")

    events = rows_of(server, searcher, "kind, folder, result, shown_rank", "event", "client_time, sequence")
    assert events[2][0] == "expand"
    assert events[:2] + events[3:] == [
        ("start", "", None, None),
        ("page", "", None, None),
        ("select", "2", None, None),
        ("mark", "2", first, 1),
        ("mark", "2", second, 2),
        ("open", "2", first, 1),
        ("unmark", "2", first, 1),
        ("filter", "2", None, None),
        ("hidden", "2", None, None),
        ("shown", "2", None, None),
        ("end", "2", None, None),
    ]

    sidebars = []
    for block in range(2):
        for ending in ("Finish task", "Yes, give up"):
            press(page, "Start")
            sidebars.append(min(page.locator(".sidebar meter").count(), 1))
            if ending != "Finish task":
                page.set_viewport_size(PHONE["viewport"] if block else page.viewport_size)
                check(page, f"block-{block}")
                page.get_by_role("button", name="Give up").click()
                check(page, f"giving-up-{block}")
            press(page, ending)
        choose(page, "3")
        check(page, "sus")
        press(page, "Continue")
    page.get_by_role("textbox").fill("Nothing.")
    press(page, "Continue")
    assert sidebars == [0, 0, 1, 1]
    [(code,)] = stored(server.data, "SELECT code FROM studies_participant WHERE pseudonym = ?", searcher)
    expect(page.locator("#completion-code")).to_have_text(code)
    trials = rows_of(server, searcher, "DISTINCT number, marks, gave_up", "event", "number")
    assert trials == [(1, f"[{second}]", 0), (2, "[]", 0), (3, "[]", 1), (4, "[]", 0), (5, "[]", 1)]
    page.wait_for_function("() => localStorage.length === 0")
