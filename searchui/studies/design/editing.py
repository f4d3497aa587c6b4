"""Making and changing a study. A change that cannot be made raises DesignError, and changes nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction

from clustering import Algorithm
from searchui.config import locks
from searchui.config.locks import To
from searchui.search import presets
from searchui.search.models import STUDY_OWNER, Preset, ResultSet
from searchui.search.sets import locking, showing, vectors
from searchui.sources.models import Source
from searchui.studies.design import defaults
from searchui.studies.models import Condition, Question, Stimulus, Study, Task

LIST_ONLY = "Ranked list only"
MAX_CONDITIONS = 6
MAX_TASKS = 24
MAX_HITS = 1000
NOT_COPIED = {"id", "state", "is_demo", "author", "version", "created", "launched", "closed"}


class DesignError(Exception):
    """The message is fit for researchers."""


def locked(study: Study) -> Study:
    """Guards its design, its state and its places. Those who are taking part go on meanwhile."""
    return Study.objects.select_for_update(no_key=True).get(pk=study.pk)


@contextmanager
def editing(study: Study) -> Iterator[None]:
    """Every change to a design goes through here, so a form left open cannot change a launched study."""
    with transaction.atomic():
        if not locked(study).is_draft:
            raise DesignError("This study has been launched, so it cannot be changed. Make a copy instead.")
        discard_stimuli(study)
        yield


def discard_stimuli(study: Study) -> None:
    """Of a draft, whose only participants are previews."""
    locks.delete(study.participants.all())
    Stimulus.objects.filter(task__study=study).delete()


@transaction.atomic
def create(kind: str, author: str = "", **fields: Any) -> Study:
    rating = kind == Study.Kind.RATING
    usual = {"title": defaults.TITLES[kind], "instructions": defaults.INSTRUCTIONS[kind], "sus": not rating}
    study = Study.objects.create(kind=kind, author=author, **usual | fields)
    study.consents.create(number=1, text=defaults.consent(kind))
    if not rating:
        add_condition(study, None)
    add_condition(study, presets.default_preset())
    return study


def change(study: Study, **fields: Any) -> None:
    with editing(study):
        Study.objects.filter(pk=study.pk).update(**fields)
    study.refresh_from_db()


@transaction.atomic
def set_consent(study: Study, text: str) -> None:
    """A draft has one version. After launch each change is a new one, and the old ones stay."""
    study = locked(study)
    current = study.consent
    if study.is_draft:
        study.consents.update(text=text)
    elif not study.is_open:
        raise DesignError("This study is closed, so nobody would see a new consent text.")
    elif defaults.CONTACT in text:
        raise DesignError(f"Replace {defaults.CONTACT} in the consent text.")
    elif text != current.text:
        study.consents.create(number=current.number + 1, text=text)


def add_condition(study: Study, preset: Preset | Algorithm | None) -> None:
    """An algorithm runs with its default options. None stands for the ranked list alone."""
    if isinstance(preset, Algorithm):
        add_named_condition(study, preset.title, algorithm=preset.name)
    elif preset:
        add_named_condition(study, preset.name, preset=preset, **copy_of(preset))
    elif study.is_rating:
        raise DesignError("A ranked list has no folders to rate. Choose a preset.")
    else:
        add_named_condition(study, LIST_ONLY)


def add_named_condition(study: Study, name: str, **fields: Any) -> None:
    with editing(study):
        if study.conditions.filter(name=name).exists():
            raise DesignError(f"“{name}” is already a condition.")
        if study.conditions.count() >= MAX_CONDITIONS:
            raise DesignError(f"A study can have up to {MAX_CONDITIONS} conditions.")
        study.conditions.create(name=name, **fields)


def copy_of(preset: Preset) -> dict[str, Any]:
    live = preset.live
    options = live.tuning.options_for(live.algorithm)
    return {"preset_number": live.number, "algorithm": live.algorithm, "options": options}


def add_task(study: Study, found: ResultSet, **fields: Any) -> Task:
    """The study takes its own copy, so that nothing done to the search or its sources reaches it."""
    if not found.hits:
        raise DesignError(f"There are no results for “{found.title}”. {found.failure}".strip())
    if len(found.hits) > MAX_HITS:
        raise DesignError(f"A task can have up to {MAX_HITS:,} results. This has {len(found.hits):,}.")
    public = Source.objects.filter(pk__in=found.source_ids, public=True).count() == len(found.source_ids)
    fields = {"query": found.title, "private": found.private or found.restricted or not public} | fields
    hits = showing.lasting_hits(found)
    with editing(study):
        for task in study.tasks.filter(query=fields["query"]):
            if task.result_set.hits == hits:
                raise DesignError(f"The study already has these results for “{task}”.")
        if study.tasks.count() >= MAX_TASKS:
            raise DesignError(f"A study can have up to {MAX_TASKS} tasks.")
        own = ResultSet(
            query=found.query,
            limit=found.limit,
            outcomes=[each | {"fix": ""} for each in found.outcomes],
            owner=STUDY_OWNER,
            private=True,
        )
        own.hits = hits
        own.save(force_insert=True)
        if encoding := vectors.stored(found):
            vectors.store(own, encoding)
        return study.tasks.create(result_set=own, **fields)


def change_task(task: Task, prompt: str, relevant: Iterable[int], practice: bool) -> None:
    with editing(task.study):
        tasks = task.study.tasks
        if practice:
            tasks.update(practice=False)
        tasks.filter(pk=task.pk).update(prompt=prompt, relevant=sorted(set(relevant)), practice=practice)


def add_question(study: Study, **fields: Any) -> None:
    with editing(study):
        refuse_repeat(study.questions.all(), fields)
        study.questions.create(**fields)


def change_question(question: Question, **fields: Any) -> None:
    questions = question.study.questions
    with editing(question.study):
        refuse_repeat(questions.exclude(pk=question.pk), fields)
        questions.filter(pk=question.pk).update(**fields)


def refuse_repeat(others: models.QuerySet[Question], fields: dict[str, Any]) -> None:
    if others.filter(text=fields["text"], when=fields["when"]).exists():
        raise DesignError("The study already asks this question at that point.")


def remove(part: Condition | Task | Question) -> None:
    with editing(part.study):
        part.delete()
        if isinstance(part, Task):
            locking.result_set(part.result_set_id, To.DELETE)
            part.result_set.delete()


@transaction.atomic
def copy(study: Study, author: str = "") -> Study:
    """A draft with the same design and results, and no participants."""
    locks.hold_rows(Study.objects.filter(pk=study.pk), To.COPY)
    settings = values_of(study, " ".join({each.name for each in Study._meta.fields} - NOT_COPIED))
    new = Study.objects.create(author=author, **settings)
    new.consents.create(number=1, text=study.consent.text)
    for condition in study.conditions.all():
        new.conditions.create(**values_of(condition, "name preset preset_number algorithm options"))
    for task in study.tasks.all():
        add_task(new, task.result_set, **values_of(task, "query prompt relevant practice private"))
    for question in study.questions.all():
        new.questions.create(**values_of(question, "text kind when choices required"))
    return new


def values_of(row: models.Model, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names.split()}


@transaction.atomic
def delete(study: Study, typed_title: str = "") -> None:
    """A launched study goes only once it is closed, and its title has been typed."""
    study = locked(study)
    if study.is_open:
        raise DesignError("Close the study before you delete it.")
    if not study.is_draft and typed_title.split() != study.title.split():
        raise DesignError("Nothing was deleted. Type the study's title exactly to delete it.")
    copies = list(study.tasks.values_list("result_set", flat=True))
    locks.hold_rows(study.participants.all(), To.DELETE)
    study.delete()
    locks.delete(ResultSet.objects.filter(pk__in=copies).only("pk"))
