"""Clusters documents as Carrot2's parameters ask."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from clustering import Cluster, Document
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES, MAX_WILDCARDS
from searchui.api.carrot2.filters import Matcher
from searchui.api.carrot2.parameters import as_options
from searchui.api.posted import Posted
from searchui.documents.preset_files import Tuning
from searchui.limits import slot_for
from searchui.search.explore.folders import phrases_of

ROUNDS = 3  # tries for labels that the filters allow
MOST_TO_RETRY = 1000  # documents

Fields = Mapping[str, str | list[str] | None]


def find(given: Sequence[Fields], tuning: Tuning, values: dict[str, Any]) -> list[Cluster]:
    boosted = set(values.get("matrixBuilder.boostFields") or ["title"])
    documents = [as_document(fields, boosted) for fields in given]
    words, labels = (Matcher(values.get(f"dictionaries.{kind}Filters", [])) for kind in ("word", "label"))
    options = tuning.options | as_options(values)
    blocked = [*options.get("stop_labels", []), *labels.stop_labels()]
    with slot_for(documents):
        options["stop_words"] = [*options.get("stop_words", []), *words.stop_words(documents)]
        posted = Posted(documents, values.get("queryHint", ""), tuning.algorithm, options)
        # The library knows no regexps: a label that one matches is blocked, and its folder gets another.
        for _ in range(ROUNDS if len(documents) <= MOST_TO_RETRY else 1):
            found = posted.cluster(stop_labels=list(within_limits(blocked))).clusters
            unwanted = [phrase for label in labels_of(found) for phrase in filtered(label, labels)]
            if not unwanted:
                break
            blocked += unwanted
    return ordered(allowed(found, labels), values.get("scoreWeight"))


def as_document(fields: Fields, boosted: set[str]) -> Document:
    title: list[str] = []
    snippet: list[str] = []
    for name, value in fields.items():
        (title if name in boosted else snippet).extend([value] if isinstance(value, str) else value or [])
    # A full stop keeps a phrase from running on into the next value.
    return Document(" . ".join(title), " . ".join(snippet))


def within_limits(labels: Sequence[str]) -> Iterator[str]:
    """As many as the library takes. `allowed` deals with the rest."""
    wildcards = 0
    for label in labels[:MAX_LIST_ENTRIES]:
        wildcards += label.count("*")
        if len(label) <= MAX_ENTRY_LENGTH and ("*" not in label or wildcards <= MAX_WILDCARDS):
            yield label


def labels_of(clusters: Sequence[Cluster]) -> Iterator[str]:
    for each in clusters:
        yield each.label
        yield from labels_of(each.children)


def filtered(label: str, labels: Matcher) -> list[str]:
    """The phrases that a filter matches, or else all of them if it matches the whole label."""
    phrases = phrases_of(label)
    return list(filter(labels.matches, phrases)) or (phrases if labels.matches(label) else [])


def allowed(clusters: Sequence[Cluster], labels: Matcher) -> list[Cluster]:
    """Without the folders whose label is filtered. Their children take their place."""
    kept = []
    for each in clusters:
        children = allowed(each.children, labels)
        kept += children if filtered(each.label, labels) else [replace(each, children=children)]
    return kept


def ordered(clusters: Sequence[Cluster], weight: float | None) -> list[Cluster]:
    """By size at a weight of 0, by score at 1, and by their geometric mean in between."""
    if weight is None:
        return list(clusters)
    ranked = sorted(clusters, key=lambda c: -(len(c.documents) ** (1 - weight)) * max(c.score, 0) ** weight)
    return [replace(each, children=ordered(each.children, weight)) for each in ranked]
