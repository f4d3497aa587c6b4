"""A launched study of each kind on the bundled sample, with no participants."""

import json

from django.db import transaction

from clustering import DEFAULT_ALGORITHM
from searchui.config import locks
from searchui.documents import bundled_sample
from searchui.search.models import DEFAULT_LIMIT, ResultSet
from searchui.search.sets.making import run_search
from searchui.studies.design import defaults, editing, launching
from searchui.studies.models import Question, Study
from searchui.tuning.editor.preview_sets import sample_source

CONTACT = "the admin of this site, as a demonstration"
RATED = ("data mining", "jaguar", "mercury", "zamek")
# The query, the sample's topic that counts as relevant, and what to look for. The first is for practice.
TASKS = (
    ("python", "Colt revolver", "Find the results about the revolver called Python."),
    ("jaguar", "Fender Jaguar", "Find the results about the Jaguar electric guitar."),
    ("mercury", "Project Mercury", "Find the results about Mercury, the early crewed space programme."),
    ("apple", "Apple Records", "Find the results about Apple, the Beatles' record label."),
    ("bank", "Power banks", "Find the results about portable batteries for charging phones."),
)


def demo_studies(author: str = "") -> tuple[Study, Study]:
    """The rating study and the task study. Those that are still open are used again."""
    return demo_study(Study.Kind.RATING, author), demo_study(Study.Kind.TASKS, author)


def demo_study(kind: str, author: str) -> Study:
    running = Study.objects.filter(is_demo=True, kind=kind, state=Study.State.OPEN)
    if study := running.first():
        return study
    rating = kind == Study.Kind.RATING
    found = [search(query) for query in (RATED if rating else [query for query, _, _ in TASKS])]
    with transaction.atomic():
        study = editing.create(kind, author, title=f"Demo: {defaults.TITLES[kind].lower()}", is_demo=True)
        editing.set_consent(study, defaults.consent(kind, CONTACT))
        (design_rating if rating else design_tasks)(study, found)
    launching.sort_ahead(study)
    with transaction.atomic():
        locks.hold("demo studies")
        if earlier := running.first():  # a second click was quicker
            editing.delete(study)
            return earlier
        launching.launch(study, show_private=True)  # the sample ships with the program
    return study


def design_rating(study: Study, found: list[ResultSet]) -> None:
    study.conditions.all().delete()
    for algorithm in ("lingo", DEFAULT_ALGORITHM):
        editing.add_named_condition(study, algorithm, algorithm=algorithm)
    for each in found:
        editing.add_task(study, each)
    editing.add_question(
        study,
        text="One set of results is in Polish. How well do you read Polish?",
        kind=Question.Kind.CHOICE,
        when=Question.When.START,
        choices=["Not at all", "A little", "Well"],
    )


def design_tasks(study: Study, found: list[ResultSet]) -> None:
    for number, (each, (query, topic, prompt)) in enumerate(zip(found, TASKS, strict=True)):
        lines = (bundled_sample.FOLDER / f"{query}.jsonl").read_text(encoding="utf-8").splitlines()
        titles = {entry["title"] for entry in map(json.loads, lines) if entry["topic"] == topic}
        relevant = [position for position, hit in enumerate(each.records) if hit.title in titles]
        editing.add_task(study, each, prompt=prompt, relevant=relevant, practice=number == 0)
    editing.add_question(
        study, text="What helped you, and what got in your way?", kind=Question.Kind.TEXT, when="end"
    )


def search(query: str) -> ResultSet:
    if not (sample := sample_source()):
        raise editing.DesignError("The demo needs the sample. `sheaf serve --restore-sample` brings it back.")
    return run_search(query, [sample], DEFAULT_LIMIT)
