"""The requests and replies of /api/v1/."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from clustering import ALGORITHMS, OPTIONS, Option
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES
from clustering.text.languages import LANGUAGES
from searchui.documents.readers.uploads import MAX_DOCUMENTS
from searchui.search.models import DEFAULT_LIMIT, LIMITS, MAX_QUERY_LENGTH

if TYPE_CHECKING:
    AlgorithmName = str
else:
    AlgorithmName = Literal[*ALGORITHMS]

Depth = Literal["quick", "deep"]
Query = Annotated[str, Field(max_length=MAX_QUERY_LENGTH)]
Entries = Annotated[
    list[Annotated[str, Field(max_length=MAX_ENTRY_LENGTH)]],
    Field(max_length=MAX_LIST_ENTRIES, fail_fast=True),
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def choices_of(option: Option) -> tuple[str, ...]:
    return ("", *LANGUAGES) if option.name == "language" else option.choices


def field_of(option: Option) -> Any:
    kind: Any = Entries if option.kind is list else option.kind
    if choices := choices_of(option):
        kind = Literal[*choices]
    if option.range:
        kind = Annotated[kind, Field(ge=option.range[0], le=option.range[1])]
    return kind | None, Field(None, description=option.help)


Options = create_model(
    "Options", __base__=Strict, **{name: field_of(option) for name, option in OPTIONS.items()}
)


class SearchRequest(BaseModel):
    q: Query = Field(examples=["jaguar"], description="If it is empty, the named collections are browsed.")
    source: list[str] = Field(
        [], description="Names from /sources. Without any, the default tab is searched."
    )
    tab: str = Field("", description="A tab to search in place of named sources.")
    limit: int = Field(DEFAULT_LIMIT, ge=LIMITS[0], le=LIMITS[-1], description="Results a source.")
    algorithm: AlgorithmName | None = Field(None, description="Without it, the tab's preset decides.")
    depth: Depth | None = Field(None, description="Without it, quick, unless the preset says deep.")


class Document(Strict):
    title: str = ""
    snippet: str = ""


class ClusterRequest(Strict):
    documents: list[Document] = Field(max_length=MAX_DOCUMENTS, fail_fast=True)
    query: Query = Field("", description="Its words alone never make a label.")
    preset: str = Field("", description="A name from /presets. Without it, the options have their defaults.")
    algorithm: AlgorithmName | None = None
    options: Options | None = None  # type: ignore[valid-type]

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "query": "jaguar",
                    "documents": [
                        {"title": "Jaguar cars", "snippet": "Luxury cars for sale"},
                        {"title": "Used Jaguar cars", "snippet": "Dealers of luxury cars"},
                        {"title": "Jaguar habitat", "snippet": "The big cat of the rainforest"},
                        {"title": "Jaguar habitat loss", "snippet": "A big cat in danger"},
                    ],
                    "options": {"max_clusters": 5},
                }
            ]
        }
    )


class Cluster(BaseModel):
    label: str
    score: float
    documents: list[int] = Field(description="Positions from 0. They include those of the children.")
    children: list["Cluster"]
    strengths: list[float] = Field(description="For each of `documents`, how well it belongs, from 0 to 1.")
    words: list[list[str]] = Field(description="For each of `documents`, its words that tie it here.")
    label_forms: list[str] = Field(description="Every spelling in the documents of the label's words.")


class Clustering(BaseModel):
    clusters: list[Cluster]
    other: list[int] = Field(description="Positions that are in no cluster.")
    algorithm: str
    languages: list[str]
    depth: Depth = Field(description="What really ran.")
    missing_models: list[str] = Field(description="The models that would have made better folders.")


class Result(BaseModel):
    title: str
    snippet: str
    url: str
    sources: list[str]


class Outcome(BaseModel):
    name: str
    title: str
    status: Literal["ok", "partial", "failed", "timeout"]
    count: int
    total: int | None
    message: str
    sent: str = Field("", description="The query in the source's own syntax.")
    caveat: str = Field("", description="How the search departs from what was typed.")
    suggestion: str = Field("", description="Another spelling, where this one has no hits.")


class ResultSet(Clustering):
    id: str
    page: str = Field(description="The same results and folders in the browser.")
    query: str
    results: list[Result]
    sources: list[Outcome]


class Algorithm(BaseModel):
    name: str
    title: str
    description: str
    max_documents: int
    default: bool


class OptionDescription(BaseModel):
    name: str
    type: Literal["integer", "number", "string", "array"]
    help: str
    range: tuple[float, float] | None
    choices: list[str]
    defaults: dict[str, Any] = Field(description="By each algorithm that uses the option.")


class Source(BaseModel):
    name: str
    title: str
    public: bool
    remote: bool = Field(description="Whether a search sends the query to another program.")
    tabs: list[str]


class Preset(BaseModel):
    name: str
    algorithm: str
    default: bool


class Error(BaseModel):
    error: str
