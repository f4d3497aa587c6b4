"""A search as `format=json` shows it."""

from typing import Any

from django.http import HttpRequest

from searchui.documents.record import DETAILS, Record
from searchui.search.models import Clustering
from searchui.search.sets import links
from searchui.search.sets.showing import IDENTIFIERS


def as_json(request: HttpRequest, clustering: Clustering) -> dict[str, Any]:
    result_set = clustering.result_set

    def result(hit: Record) -> dict[str, Any]:
        url = links.hit_url(hit)
        url = request.build_absolute_uri(url) if url.startswith("/") else url
        details = {name: getattr(hit, name) for name in ("date", *DETAILS)}
        details |= {name: hit.identifiers.get(name, "") for name in IDENTIFIERS}
        return {"title": hit.title, "snippet": hit.text, "url": url, "sources": hit.sources} | details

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
