import pytest
from playwright.sync_api import expect

SEARCH = "/search?q=jaguar&source=sample"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_visitor_marks_undoes_saves_and_deletes(visit, scripts):
    page = visit(SEARCH, java_script_enabled=scripts)
    page.click("#keep-0")
    expect(page.locator("#save")).to_have_text("Saved as jaguar")
    page.click("#mark-all")
    page.get_by_role("button", name="Reject all").click()
    expect(page.locator("#show-left")).to_have_text("0 left")
    page.click("#undo")
    expect(page.locator("#show-kept")).to_have_text("1 kept")
    page.click("#save")
    page.fill("#save-name", "Cats")
    page.press("#save-name", "Enter")
    expect(page.locator("#save")).to_have_text("Saved as Cats")
    page.goto("/saved")
    page.locator("summary", has_text="Delete").click()
    page.get_by_role("button", name="Delete it and its marks").click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()


def test_quick_marks_all_count_and_a_late_one_does_not_leave_the_open_folder(visit):
    page = visit(SEARCH)
    held = []
    page.route("**/mark?*", lambda route: held.append(route))
    for position in range(4):
        page.click(f"#keep-{position}")
    page.click("#folder-2")
    expect(page.locator("#folder-2")).to_have_attribute("aria-current", "true")
    assert len(held) == 1
    page.unroute("**/mark?*")  # which lets it go
    expect(page.locator("#show-kept")).to_be_visible()
    expect(page.locator("#folder-2")).to_have_attribute("aria-current", "true")
    page.click("#folder-all")
    expect(page.locator("#show-kept")).to_have_text("4 kept")


@pytest.mark.parametrize("width", [360, 1200])
def test_a_marked_result_stays_in_view(visit, width):
    page = visit(SEARCH, viewport={"width": width, "height": 640})
    for count, button in enumerate(["#keep-5", "#keep-9"], 1):
        page.click(button)
        expect(page.locator("#show-kept")).to_have_text(f"{count} kept")
        expect(page.locator(button)).to_be_in_viewport()
        expect(page.locator("#undo")).to_be_in_viewport()


def test_asking_for_more_results_keeps_the_marks(visit):
    page = visit(SEARCH, java_script_enabled=False)
    page.click("#keep-0")
    page.select_option("[name=limit]", "200")
    page.get_by_label("Search for", exact=True).press("Enter")
    expect(page.locator("#handover")).to_contain_text("Brought along 1 mark")
    expect(page.locator("#hit-0")).to_have_attribute("data-mark", "kept")


def test_an_upload_keeps_its_marks_with_other_columns_and_asks_before_it_goes(upload):
    page = upload([{"title": f"Red fox {number}", "remark": f"Seen in den {number}"} for number in range(4)])
    page.click("#keep-2")
    expect(page.locator("#show-kept")).to_have_text("1 kept")
    page.get_by_text("Change columns").click()
    page.select_option("#part-0-title", label="remark")
    page.get_by_role("button", name="Read again").click()
    expect(page.locator(".hit[data-mark=kept] h2")).to_have_text("Seen in den 2")
    page.get_by_role("link", name="Delete…").click()
    expect(page.locator("main")).to_contain_text("2 saved searches")
    page.get_by_role("button", name="Delete the file").click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()
