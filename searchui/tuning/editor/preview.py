"""The published and the draft folders of one stored result set."""

from dataclasses import dataclass, replace
from time import perf_counter
from typing import TypedDict

from django.core.cache import cache
from django.http import HttpRequest
from django.template.loader import render_to_string

from clustering import MODELS
from clustering.explanation import explain
from searchui.documents import model_downloads
from searchui.documents.preset_files import AUTO, Tuning
from searchui.documents.record import as_documents
from searchui.limits import Refused, slot_for
from searchui.search.models import PresetVersion, ResultSet
from searchui.search.sets import depth, encoding_jobs, vectors
from searchui.search.sets.clusterings import Recipe, fetch_missing, sort
from searchui.tuning.editor import explanation_plots
from searchui.tuning.editor.comparison import Move, Side, moves, only_in

MOVES_SHOWN = 100
MAX_RESULTS = 2_000  # every move of a slider takes a worker's time from visitors


class Preview(TypedDict):
    baseline: str
    total: int
    published: Side
    draft: Side
    gained: list[str]  # labels
    lost: list[str]
    moved: int
    moves: list[tuple[str, Move]]  # the first few, with their results' titles
    notes: list[str]
    waits: bool  # for vectors or a model, so the page asks again


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    note: str = ""  # why it is not as deep as it should be
    waits: bool = False


def plan(request: HttpRequest, result_set: ResultSet, tuning: Tuning) -> Plan:
    """At the depth that visitors would get, or quick until the set is encoded."""
    recipe = Recipe(tuning.algorithm, tuning.options).at(tuning.depth)
    if tuning.depth == AUTO:
        recipe = recipe.at(depth.automatic(result_set, recipe.language))
    if recipe.depth == "quick":
        return Plan(recipe)
    if tuning.depth == "deep":  # it was asked for, so also on the sample
        model_downloads.start([vectors.model_of(result_set, recipe.language).name])
    try:
        if depth.prepare(request, result_set, recipe.language, asked=False):
            return Plan(recipe)
    except Refused as refusal:
        return Plan(recipe.at("quick"), str(refusal))
    job = encoding_jobs.latest(result_set)
    if job and encoding_jobs.is_under_way(job):
        return Plan(recipe.at("quick"), f"Deep folders are on their way: {job.progress:.0%}.", waits=True)
    return Plan(
        recipe.at("quick"), "The deep folders were stopped. Choose Deep on the page of these results."
    )


def side(result_set: ResultSet, recipe: Recipe) -> Side:
    size = min(len(result_set.hits), MAX_RESULTS)
    start = perf_counter()
    found = sort(result_set, replace(recipe, selection=list(range(size))))
    return Side(found, size, perf_counter() - start)


def published_side(result_set: ResultSet, version: PresetVersion, recipe: Recipe) -> Side:
    """Neither a set nor a version ever changes, so a moving slider pays for the draft alone."""
    ready = "+".join(name for name, model in MODELS.items() if model.is_ready)
    key = f"preview:{result_set.pk}:{version.pk}:{recipe.depth}:{ready}"
    made: Side | None = cache.get(key)
    if made is None:
        cache.set(key, made := side(result_set, recipe))
    return made


def compared(result_set: ResultSet, live: PresetVersion, before: Plan, after: Plan) -> Preview:
    published = published_side(result_set, live, before.recipe)
    draft = published if after.recipe == before.recipe else side(result_set, after.recipe)
    missing = sorted({*published.found.missing_models, *draft.found.missing_models})
    fetch_missing(result_set, missing)
    notes = [before.note, after.note, *map(model_downloads.describe, missing)]
    is_fetching = any(model_downloads.state_of(MODELS[name]) == "fetching" for name in missing)
    moved = moves(published, draft)
    records = result_set.records
    return {
        "baseline": f"Published, version {live.number}",
        "notes": list(dict.fromkeys(filter(None, notes))),
        "waits": before.waits or after.waits or is_fetching,
        "total": len(records),
        "published": published,
        "draft": draft,
        "gained": only_in(draft, published),
        "lost": only_in(published, draft),
        "moved": len(moved),
        "moves": [
            (records[move.position].title or records[move.position].text, move)
            for move in moved[:MOVES_SHOWN]
        ],
    }


def explanation_html(result_set: ResultSet, recipe: Recipe) -> str:
    documents = as_documents(result_set.records[:MAX_RESULTS])
    encoding = vectors.stored(result_set) if recipe.depth == "deep" else None
    with slot_for(documents):
        found = explain(
            documents,
            query=result_set.subject,
            algorithm=recipe.algorithm,
            embeddings=encoding.take(range(len(documents))) if encoding else None,
            fetch=False,
            **recipe.at("deep" if encoding else "quick").options,
        )
    return render_to_string("tuning/_inside.html", explanation_plots.context(found))
