"""/service/cluster and /service/list."""

import logging
import time
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from django.http import HttpRequest, HttpResponse, JsonResponse
from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

import clustering
from searchui.api.base import ERROR_STATUSES, Api
from searchui.api.carrot2 import folders
from searchui.api.carrot2.filters import globs_of, is_legal
from searchui.api.carrot2.names import ALGORITHMS, LANGUAGES
from searchui.api.carrot2.parameters import HONOURED, Parameters, given
from searchui.api.presets import published
from searchui.api.schemas import Strict
from searchui.documents.preset_files import Tuning
from searchui.documents.readers.uploads import MAX_DOCUMENTS
from searchui.limits import Refused

logger = logging.getLogger(__name__)

T = TypeVar("T")


def texts(value: Any) -> Any:
    """One message for a bad field, where a union would give one for each of its types."""
    if all(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        return value
    raise PydanticCustomError("texts", "A field must be a string or an array of strings")


Texts = Annotated[str | list[str], PlainValidator(texts, json_schema_input_type=str | list[str])]

NEEDED = "Needed unless a template is named."
# Carrot2's own templates.
TEMPLATES = {"frontend-default": "Lingo", "lingo": "Lingo", "stc": "STC"}


class ClusterRequest(Strict):
    language: Annotated[str, WithJsonSchema({"enum": [*LANGUAGES]})] | None = Field(None, description=NEEDED)
    algorithm: Annotated[str, WithJsonSchema({"enum": [*ALGORITHMS]})] | None = Field(
        None, description=NEEDED
    )
    parameters: Parameters | None = None  # type: ignore[valid-type]
    documents: list[dict[str, Texts | None]] = Field([], max_length=MAX_DOCUMENTS, fail_fast=True)

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "language": "English",
                    "algorithm": "Lingo",
                    "parameters": {"queryHint": "jaguar"},
                    "documents": [
                        {"title": f"Jaguar {words}"}
                        for words in ("cars", "cars for sale", "habitat", "habitat loss")
                    ],
                }
            ]
        }
    )


class Cluster(BaseModel):
    labels: list[str]
    documents: list[int] = Field(description="Positions from 0. They include those of `clusters`.")
    clusters: list["Cluster"]
    score: float


class ClusterResponse(BaseModel):
    clusters: list[Cluster]
    serviceInfo: dict[str, int] = {}


class ListResponse(BaseModel):
    algorithms: dict[str, list[str]]
    templates: dict[str, dict[str, str]]


class ErrorResponse(BaseModel):
    type: Literal["BAD_REQUEST", "UNHANDLED_ERROR"]
    message: str


api = Api(
    "service",
    "Sheaf for Carrot2's clients",
    "The REST contract of Carrot2 4.x. Parameters that have no effect here are named in a Warning header.",
    lambda message: ErrorResponse(type="BAD_REQUEST", message=message),
)
Switch = str | None
ON = {"", "true", "yes", "on", "enabled"}


@api.exception_handler(Exception)
def unhandled(request: HttpRequest, error: Exception) -> HttpResponse:
    """Clients read every error as JSON, so they must not get the site's page."""
    logger.error("%s failed", request.path, exc_info=error)
    body = ErrorResponse(type="UNHANDLED_ERROR", message="Sheaf failed unexpectedly. Its log shows where.")
    return JsonResponse(dict(body), status=500)


@api.post("/cluster", response={200: ClusterResponse, ERROR_STATUSES: ErrorResponse})
def cluster(
    request: HttpRequest,
    asked: ClusterRequest,
    template: str | None = None,
    indent: Switch = None,
    serviceInfo: Switch = None,
) -> HttpResponse:
    """Cluster the documents that are sent. Nothing is stored."""
    started = time.monotonic()
    tuning = tuning_of(asked, template)
    values = given(asked.parameters, tuning.algorithm)
    clustering_started = time.monotonic()
    found = folders.find(asked.documents, tuning, values)
    clustering_time = milliseconds_since(clustering_started)
    body: dict[str, Any] = {"clusters": list(map(as_json, found))}
    if is_on(serviceInfo):
        handling_time = milliseconds_since(started)
        body["serviceInfo"] = {
            "clusteringTimeMillis": clustering_time,
            "requestHandlingTimeMillis": handling_time,
        }
    response = reply(body, indent)
    if ignored := ignored_in(values):
        response["Warning"] = f'299 - "Ignored parameters: {", ".join(ignored)}"'
    return response


def ignored_in(values: Mapping[str, Any]) -> list[str]:
    unread = [
        f"illegal globs of {path}"
        for path in ("dictionaries.wordFilters", "dictionaries.labelFilters")
        if not all(map(is_legal, globs_of(values.get(path, []))))
    ]
    return [*sorted(values.keys() - HONOURED), *unread]


@api.get(
    "/list", response={200: ListResponse, ERROR_STATUSES: ErrorResponse}, url_name="list", summary="List"
)
def listing(request: HttpRequest, indent: Switch = None) -> HttpResponse:
    """The algorithms with their languages, and the templates. Each preset is a template."""
    language_of = {code: name for name, code in reversed(LANGUAGES.items())}
    described = {
        name: {"language": language_of[tuning.options.get("language", "")], "algorithm": algorithm}
        for name, (algorithm, tuning) in templates().items()
    }
    return reply({"algorithms": dict.fromkeys(ALGORITHMS, sorted(LANGUAGES)), "templates": described}, indent)


def templates() -> dict[str, tuple[str, Tuning]]:
    """By name: the algorithm as clients call it, and the options."""
    usual = {name: (each, Tuning(ALGORITHMS[each], {"language": "en"})) for name, each in TEMPLATES.items()}
    return usual | {name: (tuning.algorithm, tuning) for name, tuning in published().items()}


def tuning_of(asked: ClusterRequest, template: str | None) -> Tuning:
    if template is None and (asked.algorithm is None or asked.language is None):
        raise Refused("The request needs a language and an algorithm, or else a template.")
    base = Tuning() if template is None else named("template", template, templates())[1]
    algorithm = base.algorithm if asked.algorithm is None else named("algorithm", asked.algorithm, ALGORITHMS)
    options = base.options_for(algorithm)
    if asked.language is not None:
        options["language"] = named("language", asked.language, LANGUAGES)
    return Tuning(algorithm, options)


def named(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise Refused(f"There is no {kind} named “{name[:100]}”. Use one of: {', '.join(sorted(known))}.")
    return known[name]


def as_json(found: clustering.Cluster) -> dict[str, Any]:
    children = list(map(as_json, found.children))
    return {"labels": [found.label], "documents": found.documents, "clusters": children, "score": found.score}


def reply(body: dict[str, Any], indent: str | None) -> HttpResponse:
    return JsonResponse(body, json_dumps_params={"indent": 2 if is_on(indent) else None})


def is_on(switch: str | None) -> bool:
    return switch is not None and switch.lower() in ON


def milliseconds_since(start: float) -> int:
    return round(1000 * (time.monotonic() - start))
