"""Reads what a study's participants did. Previews never get past this module."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils.functional import cached_property

from searchui.studies.models import Answer, Event, Judgment, Stimulus, Study, Trial
from searchui.studies.statistics.scores import Action, Scores, Verdict, rating_scores, task_scores


class Data:
    """The participants are read once, so that people who arrive meanwhile are in no table at all."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.conditions = {each.pk: each for each in study.conditions.all()}
        self.tasks = {each.pk: each for each in study.tasks.all()}
        self.stimuli = {each.pk: each for each in Stimulus.objects.filter(task__study=study)}
        for stimulus in self.stimuli.values():
            stimulus.task = self.tasks[stimulus.task_id]
            stimulus.condition = self.conditions[stimulus.condition_id]
        self.questions = list(study.questions.all())
        people = study.participants.filter(preview=False).select_related("consent")
        self.participants = {each.pk: each for each in people}
        self.completed = {pk for pk, each in self.participants.items() if each.completed}
        trials = Trial.objects.filter(participant__study=study)
        self.trials = {each.pk: each for each in trials if each.participant_id in self.participants}
        for trial in self.trials.values():
            trial.participant = self.participants[trial.participant_id]
            trial.stimulus = self.stimuli[trial.stimulus_id]

    def counts(self, trial: Trial) -> bool:
        """The slot of somebody who left is refilled, so their trials would upset the balance."""
        return bool(trial.participant.completed and trial.finished and not trial.stimulus.task.practice)

    @cached_property
    def counted(self) -> list[Trial]:
        return [trial for trial in self.trials.values() if self.counts(trial)]

    @cached_property
    def answers(self) -> list[Answer]:
        found = Answer.objects.filter(participant__study=self.study)
        return [each for each in found if each.participant_id in self.participants]

    @cached_property
    def judgments(self) -> dict[int, list[Judgment]]:
        """By trial."""
        found = defaultdict(list)
        for each in Judgment.objects.filter(trial__participant__study=self.study):
            found[each.trial_id].append(each)
        return found

    @cached_property
    def panels(self) -> dict[tuple[int, str], list[Judgment]]:
        """The judgments that count, by stimulus and folder."""
        found = defaultdict(list)
        for trial in self.counted:
            for each in self.judgments[trial.pk]:
                found[trial.stimulus_id, each.folder].append(each)
        return dict(sorted(found.items()))

    def events(self) -> QuerySet[Event]:
        return Event.objects.filter(participant__study=self.study, participant__preview=False)

    @cached_property
    def scores(self) -> dict[int, Scores]:
        """By finished trial."""
        finished = [trial for trial in self.trials.values() if trial.finished]
        if self.study.is_rating:
            return {trial.pk: rating_scores(self.verdicts(trial)) for trial in finished}
        actions = defaultdict(list)
        timed = self.events().filter(kind__in=["start", "end", "mark", "open"]).order_by()
        columns = ("trial", "kind", "client_time", "result", "server_time", "trial__finished")
        for pk, kind, time, result, arrived, closed in timed.values_list(*columns):
            actions[pk].append(Action(kind, time.timestamp(), result, late=bool(closed and arrived > closed)))
        return {
            each.pk: task_scores(
                each.marks, each.stimulus.task.relevant, each.gave_up, actions[each.pk], server_seconds(each)
            )
            for each in finished
        }

    def verdicts(self, trial: Trial) -> list[Verdict]:
        sizes = {row["folder"]: row["size"] for row in trial.stimulus.sheet}
        return [
            Verdict(sizes[each.folder], each.meaningful, each.useful, list(each.belongs.values()))
            for each in self.judgments[trial.pk]
        ]


def server_seconds(trial: Trial) -> float | None:
    return (trial.finished - trial.started).total_seconds() if trial.started and trial.finished else None
