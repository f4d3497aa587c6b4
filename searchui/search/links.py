"""The URLs of searches and hits."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.http import urlencode

from searchui.documents.record import Record
from searchui.search.models import Clustering, ResultSet


def query_string(query: str, sources: Sequence[str], **more: str) -> str:
    return urlencode({"q": query, "source": sources, **more}, doseq=True)


def search_url(query: str, sources: Sequence[str]) -> str:
    return f"{reverse('search')}?{query_string(query, sources)}"


def results_url(clustering: Clustering) -> str:
    """The query rides along, so that the link can offer the search again once the set is gone."""
    result_set = clustering.result_set
    path = reverse("results", args=[result_set.pk, clustering.pk])
    return f"{path}?{query_string(result_set.query, result_set.source_names)}"


def recluster_url(result_set: ResultSet, algorithm: str) -> str:
    path = reverse("recluster", args=[result_set.pk])
    return f"{path}?{query_string(result_set.query, result_set.source_names, algorithm=algorithm)}"


def hit_url(hit: Record) -> str:
    """A hit's web address, or else its page in its local collection."""
    if hit.web_url or "entry" not in hit.identifiers:
        return hit.web_url
    return reverse("entry", args=[hit.sources[0], hit.identifiers["entry"]])
