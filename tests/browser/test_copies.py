"""Several files go in, and their copies are looked at and decided."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import RULES

HEADER = "title,abstract,year,doi,authors,journal,remark\n"
FOX = 'Where the red fox digs its dens,The red fox digs,2020,10.1000/fox,"Vix, A.",Mammals,hush\n'
FILES = {
    "one.csv": HEADER
    + FOX
    + 'How the red fox cubs learn to hunt voles,Red fox play,2019,,"Vix, B.",Mammals,\n',
    "two.csv": HEADER
    + FOX
    + 'How the red fox cubs learn to hunt voles,Red fox play,2017,,"Vix, B.",Wildlife,\n',
}
DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def check(page, javascript):
    if javascript:
        faults = Axe().run(page, options=RULES).response["violations"]
        assert [(fault["id"], node["target"]) for fault in faults for node in fault["nodes"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("javascript", [True, False])
def test_files_go_in_together_and_their_copies_are_decided_without_losing_the_place(visit, javascript):
    page = visit("/", java_script_enabled=javascript, viewport={"width": 360, "height": 640})
    if javascript:
        page.evaluate(DROP, FILES)
    else:
        files = [{"name": name, "mimeType": "text/csv", "buffer": FILES[name].encode()} for name in FILES]
        page.set_input_files("#file", files)
        page.get_by_role("button", name="Upload", exact=True).click()
    counts = page.locator("#counts")
    expect(counts).to_contain_text("1 duplicate removed 3 works 0 kept", timeout=30_000)
    page.click("#keep-0")
    expect(counts).to_contain_text("1 kept")
    page.click("#show-left")
    expect(page.locator(".hit")).to_have_count(2)

    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_text("Choose what others see").click()
    page.get_by_label("remark").check()
    check(page, javascript)
    page.keyboard.press("Enter")
    expect(page.locator(".reading")).to_contain_text("and “remark”")
    expect(page.locator(".hit")).to_have_count(2)

    page.click("#doubtful")
    page.get_by_label("Same work").check()
    check(page, javascript)
    page.get_by_role("button", name="Apply decisions").click()
    expect(counts).to_contain_text("2 duplicates removed 2 works 1 kept")
    expect(page.locator(".hit")).to_have_count(1)

    page.get_by_role("link", name="2 copies").click()
    check(page, javascript)
    page.get_by_role("button", name="Split the two").click()
    expect(page.locator(".hit")).to_have_count(2)
    expect(page.locator(".news")).to_have_text("Split into 2 results.")
