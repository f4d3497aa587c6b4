"""The long work on a test set. Each run is a job: a process of its own, at the lowest priority."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import asdict, replace
from statistics import fmean
from typing import Any, TypedDict

from django.db import transaction

from clustering import MODELS, OPTIONS, ClusteringError
from clustering.evaluation import LabelledQuery, average
from searchui.documents import jobs
from searchui.documents.missing_models import lacking
from searchui.documents.models import Job
from searchui.search import presets
from searchui.search.models import PresetVersion
from searchui.search.sets.clusterings import VERSION
from searchui.tuning.evidence import optimiser
from searchui.tuning.evidence.encoded_queries import encoded
from searchui.tuning.evidence.quality import Gain, changed, gain, measure, qualities, ticker
from searchui.tuning.models import Run, TestSet

TASK = "test-set-run"
MAX_RUNNING = 3
PLOT_POINTS = 13
LABELS_SHOWN = 6

Report = Callable[[float], None]


class Total(TypedDict):
    name: str  # of a version
    tuned: bool
    depth: str
    scores: dict[str, float | None]
    gain: Gain


class Cell(TypedDict):
    quality: float
    change: float
    gained: list[str]  # labels
    lost: list[str]


class QueryRow(TypedDict):
    query: str
    quality: float  # of the baseline
    cells: list[Cell]


class Compared(TypedDict):
    totals: list[Total]
    rows: list[QueryRow]


class Swept(TypedDict):
    option: str
    points: list[list[float]]  # a value and its quality
    own: list[float]


class DraftName(TypedDict):
    id: int
    preset: str
    number: int


class Drafted(optimiser.Tuned):
    draft: DraftName | None


class BusyError(Exception):
    """The message is fit for admins."""


def start(test_set: TestSet, title: str, kind: str, **arguments: Any) -> Run:
    """Start a run, unless the same one is under way or done."""
    jobs.fail_dead_jobs()
    arguments["kind"] = kind
    ready = [name for name, model in MODELS.items() if model.is_ready]
    key = hashlib.sha256(
        json.dumps([VERSION, ready, str(test_set.changed), arguments], sort_keys=True).encode()
    )
    with transaction.atomic():
        jobs.hold(TASK)
        same = test_set.runs.filter(key=key.hexdigest(), cancelling=False)
        if run := same.filter(status__in=[Job.Status.RUNNING, Job.Status.DONE]).first():
            return run
        if Run.objects.filter(status=Job.Status.RUNNING, cancelling=False).count() >= MAX_RUNNING:
            raise BusyError(f"{MAX_RUNNING} runs are under way, which is the limit. Wait, or cancel one.")
        run = test_set.runs.create(title=title[:200], task=TASK, arguments=arguments, key=key.hexdigest())
    jobs.start(run)
    return run


def work(job: Job) -> str:
    os.nice(19)
    arguments = dict(job.arguments)
    kind = KINDS[arguments.pop("kind")]
    try:
        test_set = TestSet.objects.get(runs=job.pk)
        versions = arguments.get("versions") or [arguments["version"]]
        tunings = [PresetVersion.objects.get(pk=pk).tuning for pk in versions]
        queries, missing = encoded(
            test_set.queries(), tunings, not test_set.is_sample, lambda: jobs.report(job, 0, "")
        )
        job.result = kind(queries, lambda progress: jobs.report(job, progress, ""), **arguments)
    except (ClusteringError, presets.PublishError) as error:
        raise jobs.JobError(error) from error
    except (TestSet.DoesNotExist, PresetVersion.DoesNotExist) as error:
        raise jobs.JobError("Its preset or test set has been deleted.") from error
    return " ".join(lacking(missing))


def compare(queries: list[LabelledQuery], report: Report, versions: list[int]) -> Compared:
    """Score each version. The first is the baseline, and the queries that lose most against it come first."""
    chosen = [PresetVersion.objects.select_related("preset").get(pk=pk) for pk in versions]
    tick = ticker(len(queries) * len(chosen), report)
    columns = [measure(queries, version.tuning, tick) for version in chosen]
    baseline = [each.quality for each in columns[0]]
    totals: list[Total] = [
        {
            "name": str(version),
            "tuned": version.note.startswith(presets.AUTO_TUNED),
            "depth": version.tuning.depth,
            "scores": asdict(average([each.scores for each in column])),
            "gain": gain(baseline, [each.quality for each in column]),
        }
        for version, column in zip(chosen, columns, strict=True)
    ]
    rows: list[QueryRow] = []
    for query, first, *others in zip(queries, *columns, strict=True):
        cells: list[Cell] = [
            {
                "quality": each.quality,
                "change": round(each.quality - first.quality, 3) + 0,
                "gained": [label for label in each.labels if label not in first.labels][:LABELS_SHOWN],
                "lost": [label for label in first.labels if label not in each.labels][:LABELS_SHOWN],
            }
            for each in others
        ]
        rows.append({"query": query.query, "quality": first.quality, "cells": cells})
    rows.sort(key=lambda row: (min((cell["change"] for cell in row["cells"]), default=0), row["quality"]))
    return {"totals": totals, "rows": rows}


def sweep(queries: list[LabelledQuery], report: Report, version: int, option: str) -> Swept:
    """Quality along one option's range, with the others as in the version."""
    tuning = PresetVersion.objects.get(pk=version).tuning
    own, declared = tuning.value(option), OPTIONS[option]
    if option in optimiser.MATTERS_OF_TASTE:  # their ranges reach far beyond any list of results
        declared = replace(declared, range=(1, 30))
    steps = {optimiser.value_at(declared, step / (PLOT_POINTS - 1)) for step in range(PLOT_POINTS)}
    values = sorted(steps | {own})
    tick = ticker(len(queries) * len(values), report)
    points = [
        [value, fmean(qualities(queries, changed(tuning, **{option: value}), tick))] for value in values
    ]
    return {"option": option, "points": points, "own": points[values.index(own)]}


def tune(
    queries: list[LabelledQuery], report: Report, version: int, author: str, trials: int, seed: int
) -> Drafted:
    base = PresetVersion.objects.get(pk=version)
    return with_draft(optimiser.tune(queries, base.tuning, trials, seed, report), base, author)


def with_draft(found: optimiser.Tuned, base: PresetVersion, author: str) -> Drafted:
    """Save what a search found, if anything, as a draft whose note says how it did."""
    if not found["changes"]:
        return {**found, "draft": None}
    held_out = found["held_out"]
    note = f"{presets.AUTO_TUNED} On held-out queries: {held_out['verdict'].lower()}, {held_out['summary']}"
    draft = presets.save_draft(base, found["algorithm"], found["options"], author, note).version
    return {**found, "draft": {"id": draft.pk, "preset": draft.preset.name, "number": draft.number}}


KINDS: dict[str, Callable[..., Compared | Swept | Drafted]] = {
    "compare": compare,
    "sweep": sweep,
    "tune": tune,
}
