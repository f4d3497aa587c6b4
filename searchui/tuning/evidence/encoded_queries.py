"""Gives judged queries the vectors that their tunings need, so that many trials encode them once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from clustering import ALGORITHMS, Encoding, encode, model_for
from clustering.evaluation import LabelledQuery
from clustering.meaning import models
from searchui.documents.preset_files import AUTO, Tuning
from searchui.search.sets.depth import SEARCH_SECONDS


@dataclass(frozen=True)
class EncodedQuery(LabelledQuery):
    encoding: Encoding
    is_deep_unasked: bool


def encoding_for(query: LabelledQuery, tuning: Tuning) -> Encoding | None:
    if not isinstance(query, EncodedQuery):
        return None
    is_deep = tuning.depth == "deep" or (tuning.depth == AUTO and query.is_deep_unasked)
    return query.encoding if is_deep else None


def encoded(
    queries: Sequence[LabelledQuery], tunings: Sequence[Tuning], fetch: bool, check: Callable[[], object]
) -> tuple[list[LabelledQuery], list[str]]:
    """Treat each query as the app treats a search. Also return the models that are missing.

    A deep tuning fetches its models even without `fetch`, and raises ModelError if it cannot.
    `check` is called often, and may raise.
    """
    if not any(ALGORITHMS[tuning.algorithm].uses_meaning for tuning in tunings):
        return list(queries), []
    depths, language = {tuning.depth for tuning in tunings}, tunings[-1].value("language")
    prepared, missing = list(queries), set()
    for place, query in enumerate(queries):
        model = model_for(query.documents, language=language)
        is_foreign = model is not models.ENGLISH
        is_deep_unasked = is_foreign and model.seconds_for(query.documents) <= SEARCH_SECONDS
        if is_foreign and "deep" not in depths and not (models.obtain(model) if fetch else model.is_ready):
            missing.add(model.name)
        elif "deep" in depths or (AUTO in depths and is_deep_unasked):
            encoding = encode(query.documents, model=model, progress=lambda *_: check())
            prepared[place] = EncodedQuery(**vars(query), encoding=encoding, is_deep_unasked=is_deep_unasked)
        check()
    return prepared, sorted(missing)
