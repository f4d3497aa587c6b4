"""The workbench in a browser. Set SCREENSHOTS to a folder to see its states."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import RULES

JAGUAR = "/search?q=jaguar&source=sample"


@pytest.fixture(scope="module")
def signed_in(browser, server):
    page = browser.new_page()
    page.goto(server.admin_link)
    page.fill("[name=username]", "ada")
    for box in page.locator("[type=password]").all():
        box.fill("a long enough phrase")
    page.click(".card button")
    expect(page.locator(".card")).to_have_count(0)
    state = page.context.storage_state()
    page.close()
    return state


@pytest.fixture
def editor(visit, signed_in):
    page = visit(JAGUAR, storage_state=signed_in)
    page.get_by_role("link", name="Tune these folders").click()
    settled(page)
    return page


def settled(page):
    expect(page.locator("#preview:not([aria-busy]) #draft")).to_be_visible(timeout=30_000)


def labels(page, side="draft"):
    settled(page)
    return page.locator(f"#{side} .tree > li > div .label").all_inner_texts()


def sidebar(page):
    return page.locator(".folder .label").all_text_contents()


def slide(page, name, value):
    page.get_by_label(f"{name}, slider").fill(str(value))


def mend(page, action, label):
    page.locator("#draft").get_by_text(label, exact=True).first.hover()
    page.locator("#draft").get_by_label(f"{action} {label}", exact=True).first.click()


def test_an_admin_sees_a_change_publishes_it_and_rolls_it_back(editor, visit):
    visitor = visit(JAGUAR)
    before = sidebar(visitor)
    visitor.click(".saving > summary")
    with visitor.expect_response(lambda response: response.request.method == "POST"):
        visitor.locator(".saving button").first.click()

    def saved():
        visitor.goto("/saved")
        visitor.click(".stored h2 a")
        visitor.wait_for_url("**/results/**")
        return sidebar(visitor)

    def searched():
        visitor.goto(JAGUAR)
        return sidebar(visitor)

    published = labels(editor, "published")
    assert labels(editor) == published
    assert set(published) <= set(before)

    editor.select_option("#id_algorithm", "lingo")
    expect(editor.locator("#id_snippet_assignment_threshold")).to_have_value("0.1")
    of_lingo = labels(editor)
    slide(editor, "Candidate label threshold", 0.4)
    assert len(labels(editor)) < len(of_lingo)

    editor.select_option("#id_algorithm", "semantic-lingo")
    slide(editor, "Candidate label threshold", 0.8)
    assert labels(editor) == published
    slide(editor, "Snippet assignment threshold", 0.7)
    expect(editor.locator("#moves")).to_be_visible()
    assert labels(editor, "published") == published
    slide(editor, "Snippet assignment threshold", 0.25)

    blocked = labels(editor)[0]
    mend(editor, "Block", blocked)
    draft = labels(editor)
    assert blocked not in draft
    expect(editor.locator("#published .entry-row.worse .label").first).to_have_text(blocked)
    expect(editor.locator("#pending ins")).to_contain_text(blocked.split(", ")[0])
    assert searched() == before

    editor.get_by_role("button", name="Publish").click()
    expect(editor.locator(".notice.success")).to_contain_text("Version 2 is published")
    after = searched()
    assert blocked not in after
    assert set(draft) <= set(after)
    assert saved() == before

    editor.get_by_role("link", name="Roll back").click()
    expect(editor.locator(".changes del")).to_contain_text(blocked.split(", ")[0])
    editor.get_by_role("button", name="Roll back to version 1").click()
    expect(editor.locator("#version-1 .badge")).to_have_text("Published")
    expect(editor.locator("#version-2 ins")).to_have_text(f"+ {blocked}")
    assert searched() == saved() == before

    expect(visitor.get_by_role("link", name="Tune")).to_have_count(0)
    visitor.goto(editor.url)
    assert "/sign-in" in visitor.url


def test_any_folder_can_be_pinned_or_made_a_synonym(editor):
    first, second, *_, last = labels(editor)
    mend(editor, "Pin", last)
    assert labels(editor)[0] == last
    mend(editor, "Same as… for", second)
    editor.select_option("#shown", first)
    editor.get_by_role("button", name="Make synonyms").click()
    expect(editor.locator("#id_synonyms")).to_have_value(f"{first}, {second}")
    assert second not in labels(editor)


def sizes(page):
    """Of the draft's folders at both levels, by label."""
    settled(page)
    rows = page.locator("#draft .entry-row:has(.label)").all()
    return {row.locator(".label").inner_text(): int(row.locator(".count").inner_text()) for row in rows}


@pytest.mark.parametrize("depth", ["auto", "deep"])
def test_pin_keeps_a_folders_results_and_same_as_has_those_of_both(editor, models, depth):
    editor.select_option("#id_depth", depth)
    before, top = sizes(editor), labels(editor)
    expect(editor.locator("#draft h2").get_by_text("Deep")).to_have_count(int(depth == "deep"))
    for label in (top[-1], next(each for each in before if each not in top)):
        mend(editor, "Pin", label)
        assert labels(editor)[0] == label and sizes(editor)[label] == before[label]
        editor.fill("#id_pinned_labels", "")
        settled(editor)
    mend(editor, "Same as… for", top[1])
    editor.select_option("#shown", top[0])
    editor.get_by_role("button", name="Make synonyms").click()
    after = sizes(editor)
    assert top[1] not in after and before[top[0]] < after[top[0]] <= before[top[0]] + before[top[1]]


def test_a_label_of_several_phrases_is_blocked_by_each_and_pinned_whole(editor):
    def press(action):
        editor.locator("#draft .mend").first.evaluate("buttons => buttons.dataset.label = 'Dens, Cubs'")
        editor.locator(f"#draft .mend [value={action}]").first.dispatch_event("click")
        settled(editor)
        return [editor.input_value(f"#id_{name}_labels") for name in ("stop", "pinned")]

    assert press("block") == ["Dens\nCubs", ""]
    assert press("pin") == ["", "Dens, Cubs"]


def test_a_bad_value_is_named_at_its_field_and_the_folders_stay(editor):
    before = labels(editor)
    editor.fill("#id_title_boost", "11")
    expect(editor.locator("#id_title_boost_error")).to_contain_text("from 1 to 10")
    expect(editor.locator("#id_title_boost")).to_have_attribute("aria-invalid", "true")
    assert labels(editor) == before
    editor.fill("#id_title_boost", "2")
    expect(editor.locator("#id_title_boost_error")).to_be_empty()
    expect(editor.locator("#problem")).to_be_hidden()


def test_a_bad_value_shows_also_where_the_algorithm_has_no_use_for_it(editor):
    field = editor.locator("#id_candidate_label_threshold")
    field.fill("7")
    editor.locator("#id_algorithm").focus()
    editor.select_option("#id_algorithm", "stc")
    error = editor.locator("#id_candidate_label_threshold_error")
    expect(error).to_be_in_viewport()
    editor.get_by_role("button", name="Save draft").click()
    editor.wait_for_url("**/save")
    expect(error).to_be_in_viewport()
    field.fill("0.5")
    settled(editor)
    expect(field).to_be_focused()


def test_edits_are_still_there_after_signing_in_again(editor):
    editor.context.clear_cookies(name="sheaf_session")
    editor.fill("#id_stop_words", "oak\nelm")
    expect(editor.locator("#problem")).to_contain_text("Your sign-in has ended")
    editor.get_by_role("button", name="Save draft").click()
    editor.get_by_label("Username").fill("ada")
    editor.get_by_label("Password").fill("a long enough phrase")
    editor.keyboard.press("Enter")
    editor.get_by_role("button", name="Send it again").click()
    expect(editor.locator(".notice.success")).to_contain_text("Saved as version")
    expect(editor.locator("#id_stop_words")).to_have_value("oak\nelm")
    editor.fill("#id_stop_words", "")  # or the other tests would resume this draft
    editor.get_by_role("button", name="Save draft").click()
    expect(editor.locator("#pending")).to_be_hidden()


def test_a_late_preview_never_replaces_a_newer_one(editor):
    held = []
    editor.route("**/preview", lambda route: held.append(route), times=1)
    with editor.expect_request("**/preview"):
        editor.fill("#id_max_clusters", "1")
    with editor.expect_event("requestfailed"):
        editor.fill("#id_max_clusters", "3")
    assert len(labels(editor)) == 3
    held[0].continue_()
    assert len(labels(editor)) == 3


def test_another_query_is_previewed_with_the_unsaved_draft(editor):
    editor.fill("#id_max_clusters", "2")
    before = labels(editor)
    editor.fill("[name=q]", "python")
    editor.select_option("[name=tab]", "sample")
    editor.press("[name=q]", "Enter")
    expect(editor.locator("#results :checked")).to_contain_text("python")
    after = labels(editor)
    assert len(after) == 2
    assert after != before


def states(page):
    yield "presets"
    page.get_by_role("link", name="History of Default").click()
    yield "history"
    page.goto(page.url.replace("history", "1/publish"))
    yield "review"
    page.go_back()
    page.get_by_role("link", name="Default", exact=True).click()
    mend(page, "Block", labels(page)[1])
    settled(page)
    yield "editor"
    page.select_option("#id_algorithm", "lingo")
    page.fill("#id_candidate_label_threshold", "0.4")
    page.check("[name=inside]")
    settled(page)
    expect(page.locator("#inside .plot").first).to_contain_text("Retained norm")
    yield "inside"
    page.get_by_role("link", name="membership strengths").click()
    yield "strengths"
    page.goto(JAGUAR)
    yield "staff-results"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_state_breaks_a_wcag_rule_or_scrolls_sideways(visit, signed_in, scheme, width):
    size = {"width": width, "height": 900}
    page = visit("/tuning/", storage_state=signed_in, color_scheme=scheme, viewport=size)
    page.on("dialog", lambda unsaved: unsaved.accept())
    faults = []
    for state in states(page):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{width}-{scheme}-tuning-{state}.png", caret="initial")
        for violation in Axe().run(page, options=RULES).response["violations"]:
            faults.extend((state, violation["id"], node["target"]) for node in violation["nodes"])
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((state, "scrolls sideways"))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("width", [320, 360])
def test_an_admins_links_leave_the_name_whole_on_a_phone(visit, signed_in, width):
    page = visit(JAGUAR, storage_state=signed_in, viewport={"width": width, "height": 700})
    brand, account = (page.locator(each).bounding_box() for each in (".brand", ".account"))
    assert brand["height"] < 40
    assert brand["x"] + brand["width"] <= account["x"] < account["x"] + account["width"] <= width
