"""The parameters of Carrot2 4.8's Lingo and STC, and what they become."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, create_model

from clustering import OPTIONS
from searchui.api.schemas import Entries, Query, Strict
from searchui.documents.preset_files import OptionValues
from searchui.limits import Refused


class Typed(Strict):
    type: str | None = Field(None, alias="@type")


class Filter(Typed):
    exact: Entries | None = None
    glob: Entries | None = None
    regexp: Entries | None = None


def as_int(value: object) -> object:
    """Carrot2 takes 5.0 for 5, as some clients write every number so."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


WHOLE = BeforeValidator(as_int)
Whole = Annotated[int, WHOLE]
Threshold = Annotated[int, Field(ge=1, le=100), WHOLE]
Filters = Annotated[list[Filter], Field(max_length=100, fail_fast=True)]
Count = Annotated[int, Field(ge=1), WHOLE]
LABEL_FILTERS = ("complete", "genitive", "minLength", "numeric", "query", "stop", "stopWord")

BOTH: dict[str, Any] = {
    "queryHint": Query,
    "scoreWeight": Annotated[float, Field(ge=0, le=1)],
    "preprocessing.wordDfThreshold": Threshold,
    "dictionaries.wordFilters": Filters,
    "dictionaries.labelFilters": Filters,
}
LINGO = BOTH | {
    "desiredClusterCount": Count,
    "preprocessing.phraseDfThreshold": Threshold,
    "preprocessing.documentAssigner.minClusterSize": Count,
    "preprocessing.documentAssigner.exactPhraseAssignment": bool,
    **{f"preprocessing.labelFilters.{name}LabelFilter.enabled": bool for name in LABEL_FILTERS},
    "preprocessing.labelFilters.completeLabelFilter.labelOverrideThreshold": float,
    "preprocessing.labelFilters.minLengthLabelFilter.minLength": Whole,
    "clusterBuilder.clusterMergingThreshold": float,
    "clusterBuilder.labelAssigner": Typed,
    "clusterBuilder.phraseLabelBoost": float,
    "clusterBuilder.phraseLengthPenaltyStart": Whole,
    "clusterBuilder.phraseLengthPenaltyStop": Whole,
    "matrixBuilder.boostFields": Entries,
    "matrixBuilder.boostedFieldWeight": Annotated[float, Field(ge=0, le=10)],
    "matrixBuilder.maxWordDf": float,
    "matrixBuilder.maximumMatrixSize": Whole,
    "matrixBuilder.termWeighting": Typed,
    "matrixReducer.factorizationFactory": create_model(
        "Factorization", __base__=Typed, factorizationQuality=(str | None, None)
    ),
}
STC = BOTH | {
    "maxClusters": Count,
    "minBaseClusterSize": Count,
    "documentCountBoost": float,
    "ignoreWordIfInHigherDocsPercent": float,
    "maxBaseClusters": Whole,
    "maxPhraseOverlap": float,
    "maxPhrasesPerLabel": Whole,
    "maxWordsPerLabel": Whole,
    "mergeStemEquivalentBaseClusters": bool,
    "mergeThreshold": float,
    "minBaseClusterScore": float,
    "mostGeneralPhraseCoverage": float,
    "optimalPhraseLength": Whole,
    "optimalPhraseLengthDev": float,
    "singleTermBoost": float,
}
KNOWN = LINGO | STC

# Each becomes one of our options, kept within that option's range.
OPTION_OF = {
    "desiredClusterCount": "max_clusters",
    "maxClusters": "max_clusters",
    "preprocessing.wordDfThreshold": "term_frequency_threshold",
    "preprocessing.phraseDfThreshold": "term_frequency_threshold",
    "preprocessing.documentAssigner.minClusterSize": "min_cluster_size",
    "minBaseClusterSize": "min_cluster_size",
    "matrixBuilder.boostedFieldWeight": "title_boost",
}
HONOURED = {*OPTION_OF, *BOTH, "matrixBuilder.boostFields"}


def model_of(name: str, prefix: str = "") -> type[BaseModel]:
    """The object at `prefix`, as a model. Null stands for "not given"."""
    fields: dict[str, Any] = {}
    for path, kind in KNOWN.items():
        step, dot, _ = path.removeprefix(prefix).partition(".")
        if path.startswith(prefix) and step not in fields:
            inner: Any = model_of(step[0].upper() + step[1:], f"{prefix}{step}.") if dot else kind
            note = None if dot or path in HONOURED else "Accepted and ignored."
            fields[step] = (inner | None, Field(None, description=note))
    return create_model(name, __base__=Typed, **fields)


Parameters = model_of("Parameters")


def given(parameters: BaseModel | None, algorithm: str) -> dict[str, Any]:
    """The values by dotted path. As in Carrot2, one algorithm refuses the other's parameters."""
    values = dict(flattened(parameters)) if parameters else {}
    if foreign := values.keys() - (STC if algorithm == "stc" else LINGO).keys():
        raise Refused(f"This algorithm has no parameter {min(foreign)}.")
    return values


def flattened(parameters: BaseModel, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for step, value in parameters:
        if value is not None and prefix + step in KNOWN:
            yield prefix + step, value
        elif isinstance(value, BaseModel):
            yield from flattened(value, f"{prefix}{step}.")


def as_options(values: dict[str, Any]) -> OptionValues:
    options: OptionValues = {}
    for path in values.keys() & OPTION_OF.keys():
        name = OPTION_OF[path]
        low, high = OPTIONS[name].range or (0, 0)
        options[name] = min(max(values[path], low, options.get(name, low)), high)
    if options.get("term_frequency_threshold") == 1:  # Carrot2's default, by which it means "no threshold"
        del options["term_frequency_threshold"]
    return options
