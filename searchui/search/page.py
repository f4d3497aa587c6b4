"""What the templates and the JSON reply show of a stored search."""

import re
from typing import Any
from urllib.parse import unquote

from django.core.paginator import Paginator
from django.http import HttpRequest

from clustering import ALGORITHMS
from searchui.documents.record import Record
from searchui.search import links
from searchui.search.folders import Tree
from searchui.search.models import Clustering

PAGE_SIZE = 20


def explorer(clustering: Clustering, tree: Tree, page_number: str | None) -> dict[str, Any]:
    result_set = clustering.result_set
    folder = tree.trail[-1]
    page = Paginator(folder.positions, PAGE_SIZE).get_page(page_number)
    titles = {outcome["name"]: outcome["title"] for outcome in result_set.outcomes}
    base_url = links.results_url(clustering)
    return {
        "result_set": result_set,
        "retry_url": links.search_url(result_set.query, result_set.source_names, result_set.limit),
        "clustering": clustering,
        "tree": tree,
        "folder": folder,
        "marked_words": [word for step in tree.trail for word in step.words],
        "page": page,
        "page_numbers": list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)),
        "rows": [row(position, Record(**result_set.hits[position]), titles) for position in page],
        "base_url": base_url,
        "folder_url": f"{base_url}&folder={folder.key}" if folder.key else base_url,
        "algorithm": ALGORITHMS[clustering.algorithm],
        "other_algorithms": [
            (algorithm, links.recluster_url(result_set, name))
            for name, algorithm in ALGORITHMS.items()
            if name != clustering.algorithm and len(result_set.hits) <= algorithm.max_documents
        ],
    }


def row(position: int, hit: Record, source_titles: dict[str, str]) -> dict[str, Any]:
    sources = ", ".join(source_titles[name] for name in hit.sources) if len(source_titles) > 1 else ""
    return {
        "rank": position + 1,
        "hit": hit,
        "url": links.hit_url(hit),
        "place": place(hit.web_url),
        "sources": sources,
    }


def place(url: str) -> str:
    """Shorten https://www.example.org/animals/cats?id=1 to: example.org › animals › cats."""
    address = re.split("[?#]", url.partition("://")[2])[0]
    host, *steps = re.split(r"[/\\]", address)
    host = host.rpartition("@")[2].removeprefix("www.")
    return " › ".join([host, *(unquote(step) for step in steps if step)][:3])


def as_json(request: HttpRequest, clustering: Clustering) -> dict[str, Any]:
    result_set = clustering.result_set

    def result(hit: Record) -> dict[str, Any]:
        url = links.hit_url(hit)
        url = request.build_absolute_uri(url) if url.startswith("/") else url
        return {"title": hit.title, "snippet": hit.text, "url": url, "sources": hit.sources}

    return {
        "query": result_set.query,
        "results": [result(hit) for hit in result_set.records],
        **clustering.folders,
        "sources": [
            {key: value for key, value in outcome.items() if key != "fix" or request.user.is_staff}
            for outcome in result_set.outcomes
        ],
    }
