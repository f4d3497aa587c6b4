"""/api/v1/. A view's docstring is its description in the OpenAPI schema."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Status

import clustering
from clustering import ALGORITHMS, DEFAULT_ALGORITHM, OPTIONS
from searchui.api import schemas
from searchui.api.base import ERROR_STATUSES, Api, NotFound
from searchui.api.ids import ids_of, with_ids
from searchui.api.posted import Posted
from searchui.api.presets import published
from searchui.documents.preset_files import Tuning, is_text
from searchui.documents.readers.uploads import MAX_DOCUMENTS
from searchui.limits import Refused, rate_limit
from searchui.search.models import Clustering
from searchui.search.page import json_reply
from searchui.search.presets import default_preset
from searchui.search.sets import links, storage_limit
from searchui.search.sets.clusterings import clustering_of
from searchui.search.sets.copies import forwards
from searchui.search.sets.making import run_search
from searchui.search.sets.sharing import may_read
from searchui.search.sets.showing import fit_to
from searchui.search.views.forms import SearchForm
from searchui.sources.models import Source
from searchui.sources.tabs import tabs_for

JSON_TYPES = {int: "integer", float: "number", str: "string", list: "array"}
ERRORS = {ERROR_STATUSES: schemas.Error}

api = Api(
    "api",
    "Sheaf API",
    "Search, and sort results into labelled folders. Private sources need a token, which an admin makes.",
    lambda message: schemas.Error(error=message),
)


@api.get("/search", response={frozenset({200, 502}): schemas.ResultSet, **ERRORS})
def search(request: HttpRequest, asked: Query[schemas.SearchRequest]) -> Any:
    """Ask sources and cluster their results, which stay for 24 hours. 502 says that no source answered."""
    if unknown := request.GET.keys() - schemas.SearchRequest.model_fields.keys():
        raise Refused(f"{min(unknown)} is unknown. Use: {', '.join(schemas.SearchRequest.model_fields)}.")
    form = SearchForm(request.GET, request.user, "")
    if not form.is_valid():
        raise Refused(form.problem.replace("sign in first", "send a token"))
    rate_limit(request, "search")
    storage_limit.check_searching(request)
    query, sources = form.cleaned_data["q"], form.cleaned_data["sources"]
    found = run_search(query, sources, asked.limit, form.preset_version(), form.most_hits)
    folders = clustering_of(found, asked.algorithm or "", asked.depth or "")
    return Status(502 if found.failed else 200, as_json(request, folders))


@api.get("/results/{set_id}", response={200: schemas.ResultSet, 404: schemas.Error, **ERRORS})
def results(
    request: HttpRequest,
    set_id: str,
    algorithm: schemas.AlgorithmName | None = None,
    depth: schemas.Depth | None = None,
) -> Any:
    """Fetch a search or an upload by its id. No source is asked again."""
    found = forwards.latest(request, set_id) if is_text(set_id) else None
    if found is None or not may_read(request, found):
        raise NotFound("There are no such results. They may be gone or closed, or need a token.")
    if depth == "deep":
        storage_limit.check_searching(request)
    return as_json(request, clustering_of(fit_to(request, found), algorithm or "", depth or ""))


def as_json(request: HttpRequest, folders: Clustering) -> dict[str, Any]:
    address = request.build_absolute_uri(links.results_url(folders))
    return json_reply.as_json(request, folders) | {"id": folders.result_set.pk, "page": address}


@api.post("/cluster", response={200: schemas.PostedClustering, **ERRORS}, exclude_unset=True)
def cluster(request: HttpRequest, asked: schemas.ClusterRequest) -> Any:
    """Cluster the documents that are sent. Nothing is stored."""
    tuning = published().get(asked.preset) if asked.preset else Tuning()
    if tuning is None:
        raise Refused(f"There is no preset named “{asked.preset}”.")
    algorithm = asked.algorithm or tuning.algorithm
    given = asked.model_dump(include={"options"}, exclude_none=True).get("options", {})
    ids = ids_of(asked.documents)
    documents = [
        clustering.Document(each.title or "", each.text or each.snippet or "") for each in asked.documents
    ]
    found = Posted(documents, asked.query, algorithm, tuning.options_for(algorithm) | given).cluster()
    return with_ids(found, ids) if ids else found.as_dict()


@api.get("/algorithms", response={200: list[schemas.Algorithm], **ERRORS})
def algorithms(request: HttpRequest) -> Any:
    return [
        vars(each)
        | {"max_documents": min(each.max_documents, MAX_DOCUMENTS), "default": name == DEFAULT_ALGORITHM}
        for name, each in ALGORITHMS.items()
    ]


@api.get("/options", response={200: list[schemas.OptionDescription], **ERRORS})
def options(request: HttpRequest) -> Any:
    return [
        vars(option)
        | {
            "type": JSON_TYPES[option.kind],
            "choices": schemas.choices_of(option),
            "defaults": {name: option.default_for(name) for name in option.algorithms},
        }
        for option in OPTIONS.values()
    ]


@api.get("/presets", response={200: list[schemas.Preset], **ERRORS})
def presets(request: HttpRequest) -> Any:
    default = default_preset().name
    return [
        {"name": name, "algorithm": tuning.algorithm, "default": name == default}
        for name, tuning in published().items()
    ]


@api.get("/sources", response={200: list[schemas.Source], **ERRORS})
def sources(request: HttpRequest) -> Any:
    """The sources that the caller may search."""
    tabs = tabs_for(request.user)
    return [
        schemas.Source(
            name=source.name,
            title=source.title,
            public=source.public,
            remote=source.remote,
            tabs=[tab.name for tab in tabs if source in tab.sources],
        )
        for source in Source.visible_to(request.user)
    ]
