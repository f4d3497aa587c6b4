import re

import pytest
from playwright.sync_api import expect

from clustering import ALGORITHMS
from tests.support.running import sheaf


def ranks(page):
    return [int(rank) for rank in page.locator(".rank").all_inner_texts()]


def choose(page, key):
    page.click(f"#folder-{key}")
    expect(page.locator(f"#folder-{key}")).to_have_attribute("aria-current", "true")


@pytest.mark.parametrize("javascript", [True, False])
def test_a_folder_filters_the_list_and_every_state_has_a_url(visit, javascript):
    page = visit("/", java_script_enabled=javascript)
    page.get_by_label("Search for", exact=True).fill("jaguar")
    page.keyboard.press("Enter")
    expect(page.locator(".hit")).to_have_count(20)
    folder = page.request.get("/search?q=jaguar&format=json").json()["clusters"][1]
    expected = [position + 1 for position in folder["documents"]][:20]

    with page.expect_request("**/results/**") as request:
        choose(page, "2")
    assert ("hx-request" in request.value.headers) == javascript
    expect(page.locator("#heading")).to_contain_text(folder["label"])
    expect(page.locator("mark").first).to_be_visible()
    assert ranks(page) == expected
    assert ranks(visit(page.url)) == expected

    page.go_back()
    expect(page.locator("#heading")).to_have_text("All results")
    page.wait_for_load_state()
    assert ranks(page) == list(range(1, 21))
    page.go_forward()
    expect(page.locator("#heading")).to_contain_text(folder["label"])
    page.reload()
    assert ranks(page) == expected

    choose(page, "all")
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.locator(".rank").first).to_have_text("21")
    title = page.locator(".hit h2").first.inner_text()
    page.locator(".hit a").first.click()
    expect(page.locator("h1")).to_have_text(title)


def test_more_stays_open_across_clicks(visit):
    page = visit("/search?q=jaguar&algorithm=lingo")
    expect(page.locator("#folder-11")).to_be_hidden()
    page.click("#more > summary")
    choose(page, "1")
    expect(page.locator("#folder-11")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_subfolders_open_and_filter(visit, javascript):
    page = visit("/search?q=jaguar", java_script_enabled=javascript)
    folders = page.request.get("/search?q=jaguar&format=json").json()["clusters"]
    number, parent = next((number, folder) for number, folder in enumerate(folders, 1) if folder["children"])
    child = parent["children"][0]
    expect(page.locator(f"#folder-{number}-1")).to_be_hidden()
    page.click(f"#children-{number} > summary")
    choose(page, f"{number}-1")
    expect(page.locator(f"#folder-{number}-1")).to_be_visible()
    expect(page.locator("#heading")).to_have_text(f"jaguar › {parent['label']} › {child['label']}")
    assert ranks(page) == [position + 1 for position in child["documents"]][:20]


def test_the_algorithm_switch_shows_each_algorithms_own_folders(visit):
    page = visit("/search?q=jaguar")
    for name in reversed(ALGORITHMS):
        page.get_by_role("link", name=ALGORITHMS[name].title, exact=True).click()
        expect(page.locator(".algorithm b")).to_have_text(ALGORITHMS[name].title)
        folders = page.request.get(f"/search?q=jaguar&format=json&algorithm={name}").json()["clusters"]
        expect(page.locator("#folder-1 .label")).to_have_text(folders[0]["label"])


def test_a_failed_click_says_so(visit):
    page = visit("/search?q=jaguar")
    page.context.set_offline(True)
    page.click("#folder-1")
    expect(page.locator("#request-failed[role=alert]:visible")).to_contain_text("did not answer")


def test_on_a_phone_the_folders_collapse_and_the_first_result_shows(visit):
    page = visit("/search?q=jaguar&algorithm=lingo", viewport={"width": 360, "height": 640})
    assert page.locator(".folder").count() > 20
    expect(page.locator("#folder-1")).to_be_hidden()
    expect(page.locator(".hit").first).to_be_in_viewport(ratio=1)
    page.click("label[for=show-folders]")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    choose(page, "1")
    expect(page.locator(".hit").first).to_be_in_viewport()


def test_the_first_start_link_leads_to_a_working_admin(visit, server):
    page = visit(server.admin_link)
    for field, value in {"username": "admin", "password1": "tied-bundle", "password2": "tied-bundle"}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("tied-bundle")
    page.get_by_role("button").click()
    page.get_by_role("link", name="Admin").click()
    page.get_by_role("link", name="Sources").last.click()
    page.get_by_role("link", name="Sample").click()
    expect(page.get_by_label("Public")).to_be_checked()


def test_jaguar_on_ambient_parts_the_cat_from_the_car(visit, server, shared):
    assert sheaf(server.data, "index", shared / "data/ambient", "--name=ambient", "--public").returncode == 0
    page = visit("/")
    page.get_by_title("ambient").click()
    page.get_by_label("Search for", exact=True).fill("jaguar")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_contain_text("jaguar.com")
    cat = page.locator(".folder:visible", has_text=re.compile(r"\b(cats?|panthera|animals?)\b", re.I)).first
    choose(page, cat.get_attribute("id").removeprefix("folder-"))
    expect(page.locator("#results")).to_contain_text("Panthera onca")
    expect(page.locator("#results")).not_to_contain_text("dealer")
