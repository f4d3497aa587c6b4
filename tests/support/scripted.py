"""Made-up participants, written straight into a study's tables."""

import random
from datetime import timedelta

from django.utils import timezone


def add_participant(study, number, completed=True, **fields):
    """Under the second condition they find one more result, sooner, and give better SUS answers."""
    now = timezone.now()
    person = study.participants.create(
        consent=study.consent, slot=number % 2, completed=now if completed else None, **fields
    )
    conditions = list(study.conditions.all())
    for place, task in enumerate(study.tasks.all()):
        second = (place + number) % 2
        stimulus = task.stimuli.get(condition=conditions[second])
        trial = person.trials.create(stimulus=stimulus, number=place, started=now, finished=now)
        if study.is_rating:
            rate(trial, random.Random(number * 100 + place))
        else:
            look(trial, 9999 if task.practice else seconds(number, second), task.relevant[: 1 + second])
    for second, condition in enumerate(conditions if study.sus else []):
        values = {f"sus{item}": 3 for item in range(1, 11)} | {"sus1": 1 + number % 3 + 2 * second}
        person.answers.create(when="condition", condition=condition, values=values)
    for question in study.questions.exclude(when="condition"):
        answer = question.choices[number % 2] if question.choices else "=1+1 <b>żółw</b>"
        person.answers.create(when=question.when, values={question.item: answer})
    return person


def seconds(number, second):
    return 40 + number**2 if second else 60 + 5 * number


def look(trial, time, marks):
    trial.marks = marks
    trial.save()
    steps = [("start", 0, None), ("mark", time / 2, marks[0]), ("end", time, None)]
    for sequence, (kind, after, result) in enumerate(steps):
        trial.events.create(
            participant=trial.participant,
            sequence=10 * trial.number + sequence,
            kind=kind,
            client_time=trial.started + timedelta(seconds=after),
            result=result,
        )


def rate(trial, draw):
    for row in trial.stimulus.sheet:
        trial.judgments.create(
            folder=row["folder"],
            useful=draw.random() > row["rank"] / 15,
            meaningful=draw.random() > 0.2,
            belongs={each: draw.choice(["yes"] * 6 + ["partly", "no"]) for each in row["results"]},
        )
