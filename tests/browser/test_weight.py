import gzip
from urllib.parse import urlsplit


def test_a_results_page_loads_under_100_kb_of_compressed_styles_and_scripts_all_from_sheaf(visit, server):
    page = visit("/search?q=jaguar")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert all(url.startswith(server.url) for url in loaded)
    assets = [url for url in loaded if urlsplit(url).path.endswith((".css", ".js"))]
    assert any("htmx" in url for url in assets)
    assert sum(len(gzip.compress(page.request.get(url).body())) for url in assets) < 100_000
