import re

import pytest
from playwright.sync_api import expect

SEARCH = "/search?q=jaguar&source=sample"


def count_of(page, key):
    return int(page.locator(f"#folder-{key} .count").inner_text().split()[0])


@pytest.mark.parametrize("scripts", [True, False])
def test_a_visitor_renames_moves_merges_shares_and_goes_back(visit, scripts):
    page = visit(SEARCH, java_script_enabled=scripts)
    page.click("#folder-2")
    page.click("#organise")
    page.click("#rename")
    page.fill("#folder-name", "Other topics")
    page.press("#folder-name", "Enter")
    expect(page.locator(".question [role=alert]")).to_contain_text("already")
    page.fill("#folder-name", "Wild")
    page.press("#folder-name", "Enter")
    expect(page).to_have_title(re.compile("^Wild"))
    page.locator(".move").first.click()
    page.fill("#folder-name", "To read")
    page.press("#folder-name", "Enter")
    expect(page.locator(".tree")).to_contain_text("To read")
    page.click("#organise")
    page.click("#merge")
    page.locator(".targets").get_by_role("button", name="To read").click()
    expect(page.locator("#heading")).to_contain_text("To read")
    page.click("#your-folders")
    page.click("#share-folders")
    reader = visit(page.input_value("#folders-link"), java_script_enabled=scripts)
    expect(reader.locator("#heading")).to_contain_text("To read")
    reader.get_by_role("button", name="Keep a copy").click()
    expect(reader.locator("#your-folders")).to_contain_text("only you")
    page.click("#restore")
    expect(page.locator(".tree")).not_to_contain_text("To read")
    page.click("#undo")
    expect(page.locator(".tree")).to_contain_text("To read")


def test_a_result_and_a_folder_can_be_dragged_onto_a_folder(visit):
    page = visit(SEARCH)
    other = count_of(page, "other")
    page.click("#folder-1")
    expect(page.locator("#organise")).to_be_visible()
    page.locator(".hit h2").first.drag_to(page.locator("#folder-other"), source_position={"x": 9, "y": 9})
    expect(page.locator("#last-change")).to_contain_text("to Other topics")
    assert count_of(page, "other") == other + 1
    page.locator("#folder-3").drag_to(page.locator("#folder-2"))
    expect(page.locator("#last-change")).to_contain_text("Merged")
    expect(page.locator("#folder-3")).to_have_count(0)


def test_the_keys_do_it_all_and_the_focus_stays_in_place(visit):
    page = visit(SEARCH)

    def answer(*keys):
        expect(page.locator("#asking :focus")).to_be_visible()
        press(*keys)
        expect(page.locator("#asking")).to_be_hidden()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("f", "ArrowDown", "r")
    answer(*"xyz", "Enter")
    expect(page.locator("#folder-1")).to_contain_text("xyz")
    expect(page.locator("#folder-1")).to_be_focused()
    press("g")
    answer("Enter")
    expect(page.locator("#last-change")).to_contain_text("Merged “xyz”")
    expect(page.locator(".sidebar :focus")).to_be_visible()
    press("j", "m")
    answer(*"oth", "ArrowDown", "Enter")
    expect(page.locator("#last-change")).to_contain_text("to Other topics")
    expect(page.locator("#hit-0 h2 a")).to_be_focused()
    press("u")
    expect(page.locator("#last-change")).to_contain_text("Merged")
    press("a", "Enter")
    expect(page.locator("#show-left")).to_have_text("0 left")
    expect(page.locator("#mark-all")).to_be_focused()
    page.focus("#save")
    press("Enter", "Tab", *"Cats", "Enter")
    expect(page.locator("#save")).to_have_text("Saved as Cats")
    expect(page.locator("#save")).to_be_focused()
