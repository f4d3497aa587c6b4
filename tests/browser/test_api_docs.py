import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/api/v1/", "/service/docs"])
def test_the_docs_page_clusters_its_example_and_loads_nothing_from_other_hosts(visit, server, path):
    page, asked = visit("/"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path)
    page.locator(".opblock-post .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Habitat")
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []
