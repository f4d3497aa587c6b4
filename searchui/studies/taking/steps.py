"""A participant's way through a study. Their place follows from what is stored, so any device resumes."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from django.utils import timezone

from searchui.studies.models import Condition, FolderToRate, Judgment, Participant, Question, Study, Trial


@dataclass(frozen=True)
class TrialStep:
    kind: Literal["begin", "task", "rate"]
    done: bool
    trial: Trial
    title: str
    folder: FolderToRate | None = None

    @property
    def key(self) -> str:
        """Each form names its step, so that sending it twice cannot answer the next one."""
        return f"{self.kind}-{self.trial.number}-{self.folder['rank'] if self.folder else 0}"


@dataclass(frozen=True)
class Questionnaire:
    key: str
    done: bool
    when: str
    condition: Condition | None
    questions: list[Question]
    sus: bool
    kind = "questions"


Step = TrialStep | Questionnaire


class Frame(TypedDict):
    """What every page of a participant shows."""

    study: Study
    participant: Participant
    preview: bool
    step: Step | None  # None once they have finished
    steps_done: int
    step_count: int


def steps_of(participant: Participant) -> list[Step]:
    study = participant.study
    trials = list(participant.trials.select_related("stimulus__task", "stimulus__condition"))
    counted = [trial for trial in trials if not trial.stimulus.task.practice]
    judged = set(Judgment.objects.filter(trial__participant=participant).values_list("trial", "folder"))
    answered = set(participant.answers.values_list("when", "condition"))
    questions = list(study.questions.all())
    steps: list[Step] = []

    def ask(when: str, condition: Condition | None = None) -> None:
        asked = [question for question in questions if question.when == when]
        sus = study.sus and condition is not None
        if asked or sus:
            done = (when, condition.pk if condition else None) in answered
            steps.append(Questionnaire(f"questions-{len(steps)}", done, when, condition, asked, sus))

    last_under = {trial.stimulus.condition: trial for trial in counted}
    noun = "Search" if study.is_rating else "Task"
    ask(Question.When.START)
    for trial in trials:
        title = f"{noun} {counted.index(trial) + 1} of {len(counted)}" if trial in counted else "Practice"
        steps.append(TrialStep("begin", bool(trial.started), trial, title))
        if study.is_rating:
            steps += [
                TrialStep("rate", (trial.pk, folder["folder"]) in judged, trial, title, folder)
                for folder in trial.stimulus.sheet
            ]
        else:
            steps.append(TrialStep("task", bool(trial.finished), trial, title))
        if last_under.get(trial.stimulus.condition) == trial:
            ask(Question.When.CONDITION, trial.stimulus.condition)
    ask(Question.When.END)
    return steps


def current(steps: list[Step]) -> Step | None:
    return next((step for step in steps if not step.done), None)


def frame(participant: Participant, steps: list[Step]) -> Frame:
    return {
        "study": participant.study,
        "participant": participant,
        "preview": participant.preview,
        "step": current(steps),
        "steps_done": sum(step.done for step in steps),
        "step_count": len(steps),
    }


def lock(participant: Participant) -> bool:
    """Inside a transaction, makes their other requests wait. False if they have just withdrawn."""
    return bool(Participant.objects.filter(pk=participant.pk).update(last_seen=timezone.now()))


def complete(participant: Participant, step: Step, values: dict[str, Any]) -> None:
    """Store the cleaned form of the current step, under `lock`."""
    now = timezone.now()
    if isinstance(step, Questionnaire):
        participant.answers.create(when=step.when, condition=step.condition, values=values)
    else:
        trial = step.trial
        if step.kind == "begin":
            trial.started = now
        elif step.folder:
            trial.judgments.create(folder=step.folder["folder"], **values)
        else:
            trial.finished, trial.gave_up = now, values["gave_up"]
        if participant.study.is_rating and trial.judgments.count() == len(trial.stimulus.sheet):
            trial.finished = now
        trial.save(update_fields=["started", "finished", "gave_up"])
    if current(steps_of(participant)) is None:
        participant.completed = now
        participant.save(update_fields=["completed"])
