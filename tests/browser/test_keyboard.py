"""Keys, and what must survive a swap."""

from playwright.sync_api import expect

JAGUAR = "/search?q=jaguar"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def title(page, position):
    return page.locator(f"#hit-{position} h2 a")


def test_slash_goes_to_the_box_where_keys_are_only_text(visit):
    page = visit(JAGUAR)
    press(page, "/", "j", "x", "?", "/")
    expect(page.get_by_label("Search for", exact=True)).to_have_value("jx?/")


def test_j_and_k_walk_the_results_across_pages(visit):
    page = visit(JAGUAR)
    press(page, *"jjjk")
    expect(title(page, 1)).to_be_focused()
    press(page, *"j" * 19)
    expect(title(page, 20)).to_be_focused()
    press(page, "k")
    expect(title(page, 19)).to_be_focused()
    expect(title(page, 19)).to_be_in_viewport()


def test_arrows_walk_the_tree_and_a_swap_keeps_its_focus_and_branches(visit):
    page = visit(JAGUAR)
    press(page, "f", "ArrowDown", "ArrowRight", "ArrowRight")
    expect(page.locator("#folder-1-1")).to_be_focused()
    press(page, "ArrowLeft", "ArrowLeft", "ArrowDown")
    expect(page.locator("#folder-1-1")).to_be_hidden()
    expect(page.locator("#folder-2")).to_be_focused()
    press(page, "ArrowUp", "ArrowRight", "End", "Enter")
    last = page.locator(".folder").last
    expect(page.locator("#announcer")).to_contain_text(last.locator(".label").inner_text())
    expect(last).to_be_focused()
    expect(page.locator("#folder-1-1")).to_be_visible()


def test_marks_typed_ahead_of_the_server_all_count_and_undo_takes_the_last(visit):
    page = visit(JAGUAR)
    press(page, *"jyxy")
    expect(page.locator(".tally")).to_contain_text("2 kept")
    expect(page.locator(".tally")).to_contain_text("1 rejected")
    press(page, *"xu")
    expect(title(page, 4)).to_be_focused()
    page.wait_for_timeout(1000)
    expect(page.locator("#explorer.htmx-request")).to_have_count(0)
    page.reload()
    marks = page.locator(".hit").evaluate_all("(hits) => hits.slice(0, 4).map((hit) => hit.dataset.mark)")
    assert marks[:3] == ["kept", "rejected", "kept"]
    assert marks[3] in (None, "left")


def test_marks_and_undos_reach_a_slow_server_in_the_order_typed(visit):
    page = visit(JAGUAR)
    held = []
    page.route("**/mark?*", lambda route: route.continue_() if held else held.append(route))
    press(page, *"jyxuyyyuu")
    while not held:
        page.wait_for_timeout(20)
    press(page, "x")
    held[0].continue_()
    expect(page.locator("#hit-5")).to_have_attribute("data-mark", "rejected")
    marked = page.locator(".hit:not([data-mark=left])").evaluate_all("(hits) => hits.map((hit) => hit.id)")
    assert marked == ["hit-0", "hit-2", "hit-5"]


def test_a_mark_leaves_the_result_where_it_was_on_the_screen(visit):
    page = visit(JAGUAR)
    page.locator("#hit-12").scroll_into_view_if_needed()
    top = page.locator("#hit-12").bounding_box()["y"]
    page.locator("#keep-12").press("Enter")
    expect(page.locator("#keep-12[aria-pressed=true]")).to_be_focused()
    assert abs(page.locator("#hit-12").bounding_box()["y"] - top) < 2


def test_the_help_opens_and_can_turn_the_keys_off_for_good(visit):
    page = visit(JAGUAR)
    press(page, "?")
    page.get_by_label("Use single-key shortcuts").uncheck()
    page.reload()
    press(page, "j")
    expect(page.locator(":focus")).to_have_count(0)
    page.get_by_role("button", name="Keys").click()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_late_reply_never_overwrites_a_newer_one(visit):
    page = visit(JAGUAR)
    held = []
    page.route(lambda url: url.endswith("folder=1"), lambda route: held.append((route, route.fetch())))
    page.click("#folder-1")
    while not held:
        page.wait_for_timeout(20)
    page.click("#folder-2")
    expect(page.locator("#folder-2[aria-current]")).to_be_visible()
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(300)
    assert page.locator(".folder[aria-current]").get_attribute("id") == "folder-2"
    assert page.url.endswith("folder=2")


def test_a_mark_that_fails_after_its_button_is_gone_still_says_so(visit):
    page = visit(JAGUAR)
    held = []
    page.route("**/mark?*", lambda route: held.append(route))
    page.click("#keep-0")
    page.click("#folder-2")
    expect(page.locator("#folder-2[aria-current]")).to_be_visible()
    held[0].abort()
    expect(page.locator("#request-failed")).to_contain_text("may not be saved")
    page.click("#folder-1")
    expect(page.locator("#request-failed")).to_be_hidden()


def test_a_menu_closes_on_escape_and_on_a_click_elsewhere(visit):
    page = visit(JAGUAR)
    for leave in (lambda: press(page, "Escape"), lambda: page.click("#heading")):
        page.click("#export-menu")
        expect(page.get_by_role("link", name="CSV")).to_be_visible()
        leave()
        expect(page.get_by_role("link", name="CSV")).to_be_hidden()


def marks_on(page):
    return page.locator(".hit").evaluate_all("(hits) => hits.map((hit) => hit.dataset.mark)")


def test_marking_goes_on_to_the_next_page_and_never_back_over_the_last_result(visit):
    page = visit(JAGUAR)
    title(page, 19).focus()
    press(page, *"yx")  # the second comes before the page has turned, or after: either way not for result 20
    expect(page.locator("#hit-20")).to_be_visible()
    expect(page.locator(".hit :focus")).to_have_count(1)
    page.go_back()
    expect(page.locator("#hit-19")).to_have_attribute("data-mark", "kept")


def test_at_the_end_of_the_list_a_further_key_marks_nothing(visit):
    page = visit(JAGUAR)
    page.goto(f"{page.url}&page=99")
    page.locator(".hit h2 a").last.focus()
    press(page, *"yx")
    expect(page.locator("#show-kept")).to_have_text("1 kept")
    press(page, *"xk")
    expect(page.locator(".hit h2 a").last).to_be_focused()
    page.reload()
    assert marks_on(page)[-1] == "kept"


def test_among_what_is_left_marking_goes_on_with_the_result_that_moved_up(visit):
    page = visit(JAGUAR)
    page.goto(f"{page.url}&show=left")
    title(page, 19).focus()
    press(page, "y")
    expect(title(page, 20)).to_be_focused()


def test_undo_in_a_stale_tab_says_so_and_then_undoes_what_it_names(visit):
    page = visit(JAGUAR)
    page.click("#keep-0")
    expect(page.locator("#show-kept")).to_have_text("1 kept")
    token = page.locator("#undo-ahead [name=csrfmiddlewaretoken]").input_value()
    page.request.post(page.url.replace("?", "/mark?"), form={"rejected": 1, "csrfmiddlewaretoken": token})
    page.click("#undo")
    expect(page.locator("#request-failed")).to_contain_text("Nothing was undone")
    expect(page.locator("#last-change")).to_contain_text("Rejected")
    assert marks_on(page)[:2] == ["kept", "rejected"]
    press(page, "u")
    expect(page.locator("#show-rejected")).to_have_text("0 rejected")
    expect(page.locator("#show-kept")).to_have_text("1 kept")
