"""The requests and replies of /api/v1/."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator
from pydantic_core import PydanticCustomError

from clustering import ALGORITHMS, OPTIONS, Option
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES
from clustering.text.languages import LANGUAGES
from searchui.documents.readers.uploads import MAX_DOCUMENTS
from searchui.search.models import DEFAULT_LIMIT, LIMITS, MAX_QUERY_LENGTH

if TYPE_CHECKING:
    AlgorithmName = str
else:
    AlgorithmName = Literal[*ALGORITHMS]

MAX_ID_LENGTH = 2_000

Id = int | Annotated[str, Field(max_length=MAX_ID_LENGTH)]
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


def checked_id(value: object) -> object:
    """One message, where the union would give one for each of its types."""
    if value is None or type(value) is int or (isinstance(value, str) and len(value) <= MAX_ID_LENGTH):
        return value
    raise PydanticCustomError("id", f"An id is an integer, or a string of up to {MAX_ID_LENGTH:,} characters")


class Document(Strict):
    id: Annotated[Id | None, BeforeValidator(checked_id)] = Field(
        None, description="Comes back in `ids` and `other_ids`. Give each document its own, or none any."
    )
    title: str | None = None
    text: str | None = None
    snippet: str | None = Field(None, description="Another name for `text`.")

    @model_validator(mode="after")
    def has_one_text(self) -> Self:
        if self.text and self.snippet:
            raise PydanticCustomError("text", "text and snippet are one field, so give only one of them")
        return self


def as_fields(document: object) -> object:
    if not isinstance(document, str | dict | None):
        raise PydanticCustomError("document", "A document is a string, or an object with id, title and text")
    return document if isinstance(document, dict) else {"text": document}


DocumentOrText = Annotated[Document, BeforeValidator(as_fields, json_schema_input_type=Document | str | None)]


class ClusterRequest(Strict):
    documents: list[DocumentOrText] = Field(max_length=MAX_DOCUMENTS, fail_fast=True)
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
                        {"title": "Jaguar cars", "text": "Luxury cars for sale"},
                        {"title": "Used Jaguar cars", "text": "Dealers of luxury cars"},
                        {"title": "Jaguar habitat", "text": "The big cat of the rainforest"},
                        {"title": "Jaguar habitat loss", "text": "A big cat in danger"},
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
    typical_documents: list[int] = Field(description="Up to three of `documents`, the most typical first.")
    distinctive_words: list[str] = Field(description="Up to ten, the most telling first.")


class Clustering(BaseModel):
    clusters: list[Cluster]
    other: list[int] = Field(description="Positions that are in no cluster.")
    algorithm: str
    languages: list[str]
    depth: Depth = Field(description="What really ran.")
    missing_models: list[str] = Field(description="The models that would have made better folders.")


class PostedCluster(Cluster):
    children: list["PostedCluster"]  # type: ignore[assignment]
    ids: list[Id] = Field([], description="For each of `documents`, its id, if they were sent with ids.")


class PostedClustering(Clustering):
    clusters: list[PostedCluster]  # type: ignore[assignment]
    other_ids: list[Id] = Field([], description="For each of `other`, its id, if they were sent with ids.")


class Result(BaseModel):
    title: str
    snippet: str
    url: str
    sources: list[str]
    date: str
    doi: str
    pmid: str
    authors: list[str]
    venue: str
    volume: str
    issue: str
    pages: str
    type: str
    keywords: list[str]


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
