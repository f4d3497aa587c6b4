import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import RULES

START = "/search?q=jaguar&source=sample&algorithm=small-world"
UNREADABLE = """svg => {
    const boxes = [...svg.querySelectorAll("text")].map(text => text.getBoundingClientRect());
    const edge = svg.getBoundingClientRect().right;
    return boxes.filter((box, at) => box.right > edge || box.bottom > boxes[at + 1]?.top).length;
}"""


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_the_graph_is_readable_accessible_and_scrolls_in_its_own_box(visit, width, scheme):
    page = visit(START, viewport={"width": width, "height": 800}, color_scheme=scheme)
    page.click("#view-graph")
    page.click("#shape-3")
    expect(page.locator("#shape-3")).to_have_attribute("aria-current", "true")
    page.click("#related")
    expect(page.locator(".related a").first).to_be_visible()
    assert page.locator("#graph svg").evaluate(UNREADABLE) == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    found = Axe().run(page, options=RULES)
    assert not found.violations_count, found.generate_report()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_node_leads_to_its_result_then_to_similar_ones_and_a_related_search(visit, scripts):
    page = visit(START, java_script_enabled=scripts)
    page.click("#view-graph")
    node = page.locator("#graph a .number").last
    rank = node.text_content()
    node.click()
    hit = page.locator(f"#hit-{int(rank) - 1}")
    expect(hit).to_be_in_viewport()
    hit.locator(".similar").click()
    expect(page.locator(".filters")).to_contain_text("Similar to")
    expect(page.locator(".hit .rank").first).to_have_text(rank)
    page.click(".filters a")
    expect(page.locator(".filters")).to_have_count(0)
    page.click("#related")
    page.locator(".related a").first.click()
    expect(page.locator("#search [name=q]")).not_to_have_value("jaguar")
