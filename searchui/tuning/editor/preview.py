"""The published and the draft folders of one stored result set."""

from time import perf_counter
from typing import TypedDict

from django.core.cache import cache
from django.template.loader import render_to_string

from clustering import Document, cluster
from clustering.explanation import explain
from searchui.documents.preset_files import Tuning
from searchui.documents.record import as_documents
from searchui.limits import slot_for
from searchui.search.models import PresetVersion, ResultSet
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


def documents_of(result_set: ResultSet) -> list[Document]:
    return as_documents(result_set.records[:MAX_RESULTS])


def side(result_set: ResultSet, tuning: Tuning) -> Side:
    documents = documents_of(result_set)
    with slot_for(documents):
        start = perf_counter()
        found = cluster(
            documents, query=result_set.query, algorithm=tuning.algorithm, fetch=False, **tuning.options
        )
    return Side(found, len(documents), perf_counter() - start)


def published_side(result_set: ResultSet, version: PresetVersion) -> Side:
    """Neither a set nor a version ever changes, so a moving slider pays for the draft alone."""
    key = f"preview:{result_set.pk}:{version.pk}"
    made: Side | None = cache.get(key)
    if made is None:
        cache.set(key, made := side(result_set, version.tuning))
    return made


def compared(result_set: ResultSet, live: PresetVersion, tuning: Tuning) -> Preview:
    published, draft = published_side(result_set, live), side(result_set, tuning)
    moved = moves(published, draft)
    records = result_set.records
    return {
        "baseline": f"Published, version {live.number}",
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


def explanation_html(result_set: ResultSet, tuning: Tuning) -> str:
    documents = documents_of(result_set)
    with slot_for(documents):
        found = explain(
            documents, query=result_set.query, algorithm=tuning.algorithm, fetch=False, **tuning.options
        )
    return render_to_string("tuning/_inside.html", explanation_plots.context(found))
