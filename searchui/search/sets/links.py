"""The URLs of searches and hits."""

from collections.abc import Sequence

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from searchui.documents.record import Record
from searchui.search.models import DEFAULT_LIMIT, Clustering, ResultSet, Saved, Search


def query_string(query: str, sources: Sequence[str], limit: int, **more: str) -> str:
    if limit != DEFAULT_LIMIT:
        more["limit"] = str(limit)
    return urlencode({"q": query, "source": sources, **more}, doseq=True)


def asked(result_set: ResultSet, **more: str) -> str:
    """The search rides along in a set's URLs, so that they can offer it again once the set is gone."""
    if result_set.upload_id:
        return urlencode({"q": "", **more})
    return query_string(result_set.query, result_set.source_names, result_set.limit, **more)


def search_url(query: str, sources: Sequence[str], limit: int) -> str:
    return f"{reverse('search')}?{query_string(query, sources, limit)}"


def retry_url(result_set: ResultSet) -> str:
    return f"{reverse('search')}?{asked(result_set, again=result_set.pk, anew='1')}"


def waiting_url(search: Search, sources: Sequence[str], algorithm: str) -> str:
    path = reverse("waiting", args=[search.pk])
    more = {"algorithm": algorithm} if algorithm else {}
    return f"{path}?{query_string(search.query, sources, search.limit, **more)}"


def results_url(clustering: Clustering, **state: str) -> str:
    path = reverse("results", args=[clustering.result_set.pk, clustering.pk])
    return f"{path}?{asked(clustering.result_set, **state)}"


def saved_url(saved: Saved) -> str:
    """It reads neither hits nor folders."""
    result_set = ResultSet.objects.only("upload", "query", "outcomes", "limit").get(pk=saved.result_set_id)
    return results_url(Clustering(pk=saved.clustering_id, result_set=result_set))


def update_url(clustering: Clustering) -> str:
    return results_url(clustering).replace("?", "/update?", 1)


def url_in_state(clustering: Clustering, state: QueryDict) -> str:
    """These folders, with the selection and the filters of another address's query."""
    kept = {name: values for name, values in state.lists() if name not in {"q", "source", "limit"}}
    return "&".join(filter(None, [results_url(clustering), urlencode(kept, doseq=True)]))


def recluster_url(result_set: ResultSet) -> str:
    return f"{reverse('recluster', args=[result_set.pk])}?{asked(result_set)}"


def hit_url(hit: Record) -> str:
    """A hit's web address, or else its file or its page in its local collection."""
    if hit.web_url or "entry" not in hit.identifiers or not hit.sources:
        return hit.web_url
    source, key = hit.sources[0], hit.identifiers["entry"]
    if "file" not in hit.identifiers:
        return reverse("entry", args=[source, key])
    page = hit.identifiers.get("page")
    return file_url(source, key) + (f"#page={page}" if page else "")


def file_url(source: str, key: str) -> str:
    return reverse("entry-file", args=[source, key])


def file_place(hit: Record) -> str:
    """What a hit from a folder of files opens, as in: report.pdf, page 3."""
    name, page = hit.identifiers.get("file", ""), hit.identifiers.get("page")
    return f"{name}, page {page}" if page else name
