"""What a participant sees when the connection fails, the study closes, or somebody else sits down."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.test_taking_part import PHONE, check, choose, press, rows_of, who
from tests.support.participants import demo_paths, stored

pytestmark = pytest.mark.database


@pytest.fixture(scope="module")
def studies(server):
    return dict(zip(("rating", "tasks"), demo_paths(server.data), strict=True))


@pytest.fixture
def searching(visit, studies):
    """A page at the practice task. Its `link` has a panel id."""
    link = f"{studies['tasks']}?PROLIFIC_PID={uuid4().hex}"
    page = visit(link)
    press(page, "I agree")
    press(page, "Start")
    page.link = link
    return page


def lose_posts(page):
    page.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())


def trial_of(server, pseudonym):
    query = (
        "SELECT marks, gave_up, finished IS NOT NULL FROM studies_trial JOIN studies_participant p "
        "ON p.id = participant_id WHERE pseudonym = ? AND number = 1"
    )
    [(marks, gave_up, finished)] = stored(server.data, query, pseudonym)
    return json.loads(marks), bool(gave_up), bool(finished)


def test_a_finish_that_was_not_delivered_survives_a_reload_and_ends_the_task_once(searching, server):
    page, searcher = searching, who(searching)
    lose_posts(page)
    page.click("#hit-2 .relevant")
    page.get_by_role("button", name="Finish task").click()
    expect(page.locator("#connection")).to_be_visible()
    page.reload()
    expect(page.locator("main")).to_have_attribute("inert", "")
    expect(page.locator("#marked")).to_have_text("1")
    page.unroute_all(behavior="wait")
    expect(page.locator("h1")).to_have_text("Task 1 of 4")
    assert rows_of(server, searcher, "kind", "event", "client_time") == [("start",), ("mark",), ("end",)]
    assert trial_of(server, searcher) == ([2], False, True)


def test_answers_on_their_way_cannot_be_changed_on_the_screen(visit, server, studies):
    page = visit(studies["rating"])
    for button in ("I agree", "Continue", "Start"):
        press(page, button)
    rater = who(page)
    choose(page, "yes")
    lose_posts(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#connection")).to_be_visible()
    for _ in range(2):
        page.locator("[name=useful][value=no]").click(force=True)
        expect(page.locator("[name=useful][value=yes]")).to_be_checked()
        page.reload()
    page.unroute_all(behavior="wait")
    expect(page.locator(".rating header")).to_contain_text("folder 2 of")
    assert rows_of(server, rater, "useful", "judgment", "x.id") == [(1,)]


def test_a_page_follows_what_was_done_on_another_device(searching, visit):
    with searching.expect_response(lambda reply: '"mark"' in (reply.request.post_data or "")):
        searching.click("#hit-2 .relevant")
    other = visit(searching.link)
    with other.expect_response(lambda reply: '"unmark"' in (reply.request.post_data or "")):
        other.get_by_role("button", name="Relevant", pressed=True).click()
    searching.reload()
    expect(searching.locator("#marked")).to_have_text("0")
    press(other, "Finish task")
    searching.click("#hit-3 .relevant")
    expect(searching.locator("h1")).to_have_text("Task 1 of 4")


def test_giving_up_asks_first(searching, server):
    page, searcher = searching, who(searching)
    page.get_by_role("button", name="Give up").click()
    expect(page.get_by_role("dialog")).to_contain_text("cannot come back")
    page.keyboard.press("Enter")  # the safe answer has the focus
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.click("#hit-2 .relevant")
    assert trial_of(server, searcher)[1:] == (False, False)
    page.get_by_role("button", name="Give up").click()
    press(page, "Yes, give up")
    assert trial_of(server, searcher) == ([2], True, True)


def test_the_prompt_and_finish_stay_in_sight_and_cover_nothing(searching):
    page = searching
    page.locator(".pages").scroll_into_view_if_needed()
    for part in (".prompt", "#task .buttons", "#folder-all"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    check(page, "scrolled")
    page.get_by_role("button", name="Give up").focus()
    expect(page.locator(".pages")).to_be_in_viewport()
    page.locator("#hit-3").evaluate("hit => hit.scrollIntoView()")  # as Back to the results does
    header = page.locator("header.top").bounding_box()["height"]
    assert all(page.locator(part).bounding_box()["y"] >= header for part in ("#hit-3 h2 a", "#folder-all"))


def test_the_next_person_starts_afresh_and_finds_nothing_of_the_last(searching):
    page, last = searching, who(searching)
    page.set_viewport_size(PHONE["viewport"])
    page.get_by_role("link", name="Not you?").click()
    expect(page.locator("h1")).to_have_text("Is this you?")
    check(page, "returning")
    press(page, "start as someone else")
    assert last not in page.evaluate("Object.keys(localStorage).join()")
    press(page, "I agree")
    assert who(page) != last


@pytest.mark.parametrize("acts", [True, False])
def test_a_participant_is_told_when_the_study_closes(searching, server, acts):
    page = searching
    page.clock.install()
    page.reload(wait_until="networkidle")
    stored(server.data, "UPDATE studies_study SET state = 'closed'")
    try:
        page.click("#hit-2 .relevant") if acts else page.clock.run_for(21_000)
        expect(page.locator("main")).to_contain_text("closed it before you finished")
        check(page, "closed")
    finally:
        stored(server.data, "UPDATE studies_study SET state = 'open'")
    page.reload()
    expect(page.locator("#marked")).to_have_text(str(int(acts)))
