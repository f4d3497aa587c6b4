"""Two whole uses of the page, and the small cases that such pages get wrong."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pubmed import serving_pubmed
from tests.support.databases import sql
from tests.support.running import sheaf

pytestmark = pytest.mark.database


def open_folder(page, label):
    page.locator(".folder:visible", has_text=re.compile(label, re.I)).first.click()
    expect(page.locator("#heading")).to_contain_text(re.compile(label, re.I))
    return int(page.locator("#results header .help").inner_text().split()[0])


def test_one_click_finds_the_right_jaguar(visit):
    page = visit("/")
    page.keyboard.type("jaguar\n")
    open_folder(page, r"\b(cats?|panthera|prey|wild\w*)\b")
    expect(page.locator(".hits")).to_contain_text("Panthera onca")
    expect(page.locator(".hits")).not_to_contain_text(re.compile("dealer|Atari|guitar", re.I))


def test_300_pubmed_hits_are_sorted_over_two_days(visit, server):
    with serving_pubmed(server) as asked:
        page = visit("/")
        page.locator(".choices").get_by_text("Science").click()
        page.get_by_label("Results from each source").select_option("500")
        page.get_by_role("searchbox").fill("sepsis")
        page.keyboard.press("Enter")
        expect(page.locator("#results header")).to_contain_text("300 results", timeout=30_000)
        requests = len(asked)
        labels = page.locator(".label").all_text_contents()
        rejected = open_folder(page, "m(ouse|ice)")
        page.click("#mark-all")
        page.get_by_role("button", name="Reject all").click()
        expect(page.locator("#show-rejected")).to_have_text(f"{rejected} rejected")
        open_folder(page, "kidney|renal")
        kept = page.locator(".hit h2").all_inner_texts()[:3]
        page.keyboard.type("jyyy")
        expect(page.locator("#show-kept")).to_have_text("3 kept")
        unsaved = visit("/search?q=jaguar").url
        cookies = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]

        sql(server.data, "UPDATE search_resultset SET created = '2020-01-01 00:00:00'")
        sweep = "from searchui.search.sets.expiry import delete_expired; delete_expired()"
        assert sheaf(server.data, "shell", "-c", sweep).returncode == 0
        page = visit("/search?q=python")
        page.goto(unsaved)
        expect(page.locator("h1")).to_have_text("These results are no longer kept")

        page.context.add_cookies(cookies)
        page.get_by_role("link", name="Saved").click()
        page.get_by_role("link", name="sepsis").click()
        expect(page.locator("#show-left")).to_have_text(f"{297 - rejected} left")
        shown = page.locator(".label").all_text_contents()
        assert [re.sub(r" \d+ left$", "", label) for label in shown] == labels
        page.click("#show-left")
        expect(page.locator("#results header")).to_contain_text(f"{297 - rejected} results")
        kept.append(page.locator(".hit h2").first.inner_text())
        page.keyboard.type("jy")
        expect(page.locator("#show-kept")).to_have_text("4 kept")
        page.click("#export-menu")
        with page.expect_download() as download:
            page.get_by_role("group", name="Kept").get_by_role("link", name="CSV").click()
        with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
            assert sorted(row["title"] for row in csv.DictReader(file)) == sorted(kept)
        assert len(asked) == requests


def test_sites_are_counted_and_combine_with_a_topic(upload):
    titles = {
        "a.example.org/1": "Red fox den",
        "a.example.org/2": "Oak bark tea",
        "example.net/1": "Red fox cubs",
    }
    page = upload([{"title": title, "url": f"https://{url}"} for url, title in titles.items()])
    assert open_folder(page, "fox") == 2
    page.get_by_role("link", name="Sites").click()
    page.locator(".folder", has_text="example.org").click()
    expect(page.locator(".hit h2")).to_have_text(["Red fox den"])
    page.get_by_role("link", name="rows.json").click()
    expect(page.locator(".folder .count")).to_have_text(["3 results", "2 results", "1 result"])


def test_text_shows_as_typed_and_only_web_addresses_are_links(upload):
    titles = ["ŁÓDŹ tram map, 3 < 5", "Łódź trams in the night", "Łódź trams and their depots"]
    titles += ["What is oak bark for?", "How to make a tea of oak bark"]
    page = upload([{"title": title, "url": f"javascript:alert({len(title)})"} for title in titles])
    open_folder(page, "Łódź Trams")
    expect(page.locator(".hit h2").first).to_have_text(titles[0])
    assert " ".join(page.locator("#hit-0 mark").all_inner_texts()) == "ŁÓDŹ tram"
    expect(page.locator(".hit h2 a")).to_have_count(0)
    page.keyboard.type("jy")
    expect(page.locator("#show-kept")).to_have_text("1 kept")
    expect(page.locator("#hit-1 h2")).to_be_focused()


def test_a_right_to_left_result_starts_at_the_right(upload):
    page = upload([{"title": "النمر الأمريكي (Panthera onca)", "text": "يعيش في الغابات"}, {"title": "Cat"}])
    for part, direction in {"#hit-0 h2": "rtl", "#hit-0 .snippet": "rtl", "#hit-1 h2": "ltr"}.items():
        expect(page.locator(part)).to_have_css("direction", direction)
        expect(page.locator(part)).to_have_css("text-align", "start")
