"""Checking a draft, freezing what participants will see, and opening and closing the study."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

import clustering
from searchui.documents import model_downloads
from searchui.search.models import Clustering
from searchui.search.sets.clusterings import VERSION, Recipe, clustering_by
from searchui.sources.models import Source
from searchui.studies.design import defaults
from searchui.studies.design.editing import DesignError, copy_of, discard_stimuli, editing, locked
from searchui.studies.models import Condition, FolderToRate, Stimulus, Study, Task


def gaps(study: Study) -> list[str]:
    """What a draft needs before it can be previewed."""
    conditions, tasks = study.conditions.count(), study.tasks.filter(practice=False).count()
    found = []
    if conditions < (1 if study.is_rating else 2):
        found.append("Add a condition." if study.is_rating else "Add conditions: it takes two to compare.")
    if tasks < max(conditions, 1):
        found.append(
            f"Add {max(conditions, 1) - tasks} more {'result set' if study.is_rating else 'task'}"
            f"{'s' if conditions - tasks > 1 else ''}: each condition needs its own, apart from the practice."
        )
    if not study.is_rating:
        found += [f"Say what to look for in “{task}”." for task in study.tasks.filter(prompt="")]
    return found


def obstacles(study: Study) -> list[str]:
    """What it needs before launch."""
    unsigned = defaults.CONTACT in study.consent.text
    return gaps(study) + [f"Replace {defaults.CONTACT} in the consent text."] * unsigned


def advice(study: Study) -> list[str]:
    """What weakens a study without stopping it."""
    conditions, tasks = list(study.conditions.all()), list(study.tasks.filter(practice=False))
    found = []
    if conditions and len(tasks) > len(conditions) and len(tasks) % len(conditions):
        found.append(f"{len(tasks)} searches do not divide evenly among {len(conditions)} conditions.")
    if not study.is_rating:
        found += [
            f"“{task}” has no relevant results picked, so its success, precision and recall stay unknown."
            for task in tasks
            if not task.relevant
        ]
        if tasks and not study.tasks.filter(practice=True).exists():
            found.append("There is no practice task, so the first task also measures learning the page.")
    return found


def private_tasks(study: Study) -> list[Task]:
    """Also those whose source has been made private, or deleted, since they were added."""
    public = set(Source.objects.filter(public=True).values_list("name", flat=True))
    tasks = study.tasks.select_related("result_set")
    return [task for task in tasks if task.private or not public.issuperset(task.result_set.source_names)]


def freeze(study: Study) -> None:
    """Make a draft's stimuli from its presets as they are published now."""
    if missing := gaps(study):
        raise DesignError(" ".join(missing))
    sort_ahead(study)
    with editing(study):
        make_stimuli(study)


def launch(study: Study, *, show_private: bool = False) -> None:
    sort_ahead(study)
    with transaction.atomic():
        if (current := locked(study)).is_draft:  # or else the form was sent twice
            if missing := obstacles(current):
                raise DesignError(" ".join(missing))
            if not show_private and private_tasks(study):
                raise DesignError("Some results are private. Confirm that participants may see them.")
            discard_stimuli(current)
            make_stimuli(current)
            current.state, current.launched, current.version = Study.State.OPEN, timezone.now(), VERSION
            current.save()
    study.refresh_from_db()


def under_way(study: Study) -> int:
    lately = timezone.now() - timedelta(minutes=study.abandon_minutes)
    return study.participants.filter(preview=False, completed=None, last_seen__gt=lately).count()


def close(study: Study) -> None:
    Study.objects.filter(pk=study.pk, state=Study.State.OPEN).update(
        state=Study.State.CLOSED, closed=timezone.now()
    )
    study.refresh_from_db()


def reopen(study: Study) -> None:
    Study.objects.filter(pk=study.pk, state=Study.State.CLOSED).update(state=Study.State.OPEN, closed=None)
    study.refresh_from_db()


def conditions_now(study: Study) -> list[Condition]:
    """A draft's conditions follow their presets. Nothing is saved here."""
    conditions = list(study.conditions.select_related("preset__published"))
    for condition in conditions:
        if study.is_draft and condition.preset:
            for name, value in copy_of(condition.preset).items():
                setattr(condition, name, value)
    return conditions


def sort_ahead(study: Study) -> None:
    """Clusterings are stored, so making them first keeps the slow work out of the transaction."""
    if study.is_draft:
        conditions = conditions_now(study)
        for task in study.tasks.all():
            for condition in conditions:
                folders_of(task, condition)


def make_stimuli(study: Study) -> None:
    conditions = conditions_now(study)
    Condition.objects.bulk_update(conditions, ["preset_number", "algorithm", "options"])
    for task in study.tasks.all():
        for condition in conditions:
            folders = folders_of(task, condition)
            sheet = rating_sheet(study, folders.found) if study.is_rating else []
            if study.is_rating and not sheet:
                raise DesignError(f"“{condition}” finds no folders in “{task}”, so there is nothing to rate.")
            Stimulus.objects.create(task=task, condition=condition, clustering=folders, sheet=sheet)


def folders_of(task: Task, condition: Condition) -> Clustering:
    result_set = task.result_set
    if not condition.has_folders:
        nothing = clustering.Clustering([], list(range(len(result_set.hits))), "", []).as_dict()
        made = result_set.clusterings.filter(algorithm="").first()
        return made or result_set.clusterings.create(algorithm="", version=VERSION, folders=nothing)
    try:
        made = clustering_by(result_set, Recipe(condition.algorithm, condition.options).at(condition.depth))
    except clustering.ClusteringError as error:
        raise DesignError(f"“{condition}” cannot sort “{task}”. {error}") from error
    check_models(task, condition, made.missing_models)
    return made


def check_models(task: Task, condition: Condition, missing: list[str]) -> None:
    """Frozen folders stay, so a study waits for a model on its way, and never passes quick off as deep."""
    if condition.depth == "deep":
        model_downloads.start(missing)
    for name in missing:
        is_coming = model_downloads.state_of(clustering.MODELS[name]) == "fetching"
        if is_coming or condition.depth == "deep":
            advice = "Try again in a few minutes." if is_coming else f"Run “sheaf models fetch {name}”."
            raise DesignError(
                f"“{condition}” cannot sort “{task}” yet. {model_downloads.describe(name)} {advice}"
            )


def rating_sheet(study: Study, found: clustering.Clustering) -> list[FolderToRate]:
    def sample(folder: clustering.Cluster) -> list[int]:
        # At random, as a folder's first results may fit it better than the rest.
        count = min(study.results_to_rate, len(folder.documents))
        return sorted(random.Random(folder.label).sample(folder.documents, count))

    return [
        {
            "folder": str(rank),
            "rank": rank,
            "label": folder.label,
            "size": len(folder.documents),
            "results": sample(folder),
        }
        for rank, folder in enumerate(found.clusters[: study.folders_to_rate], 1)
    ]
