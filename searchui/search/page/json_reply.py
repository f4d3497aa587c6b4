"""A search as `format=json` shows it."""

from typing import Any

from django.http import HttpRequest

from searchui.documents.record import Record
from searchui.search.models import Clustering
from searchui.search.sets import links


def as_json(request: HttpRequest, clustering: Clustering) -> dict[str, Any]:
    result_set = clustering.result_set

    def result(hit: Record) -> dict[str, Any]:
        url = links.hit_url(hit)
        url = request.build_absolute_uri(url) if url.startswith("/") else url
        return {"title": hit.title, "snippet": hit.text, "url": url, "sources": hit.sources}

    return {
        "query": result_set.query,
        "results": [result(hit) for hit in result_set.records],
        **clustering.found.as_dict(),
        "sources": [
            {
                key: value
                for key, value in outcome.items()
                if key not in ("fix", "kind") or request.user.is_staff
            }
            for outcome in result_set.outcomes
        ],
    }
