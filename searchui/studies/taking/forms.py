"""What a participant fills in at each step."""

from typing import Any

from django import forms
from django.http import QueryDict

from searchui.documents.record import Record
from searchui.search.page import hits
from searchui.studies.models import Judgment, Question
from searchui.studies.taking.steps import Questionnaire, Step, TrialStep
from searchui.studies.usability_scale import STATEMENTS

MAX_ANSWER_LENGTH = 5000
AGREEMENT = list(enumerate(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"], 1))
YES_OR_NO = [("yes", "Yes"), ("no", "No")]


def one_of(label: str, choices: Any, **options: Any) -> forms.Field:
    errors = {"required": "Choose an answer."}
    return forms.TypedChoiceField(
        label=label, choices=choices, widget=forms.RadioSelect, error_messages=errors, **options
    )


class StepForm(forms.Form):
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value != ""}


class FinishForm(StepForm):
    gave_up = forms.BooleanField(required=False)


class QuestionnaireForm(StepForm):
    def __init__(self, step: Questionnaire, data: QueryDict | None) -> None:
        super().__init__(data)
        for number, statement in enumerate(STATEMENTS if step.sus else [], 1):
            self.fields[f"sus{number}"] = one_of(statement, AGREEMENT, coerce=int)
        for question in step.questions:
            self.fields[question.item] = field_for(question)


def field_for(question: Question) -> forms.Field:
    text, required = question.text, question.required
    if question.kind == Question.Kind.SCALE:
        return one_of(text, AGREEMENT, coerce=int, required=required)
    if question.kind == Question.Kind.CHOICE:
        return one_of(text, [(choice, choice) for choice in question.choices], required=required)
    widget = forms.Textarea({"rows": 4, "dir": "auto"})
    return forms.CharField(label=text, required=required, max_length=MAX_ANSWER_LENGTH, widget=widget)


class RatingForm(StepForm):
    """Shows no score, rank or marked word: those would tell the algorithms apart."""

    def __init__(self, step: TrialStep, data: QueryDict | None) -> None:
        super().__init__(data)
        assert step.folder
        found = step.trial.stimulus.task.result_set.hits
        self.hits = {position: Record(**found[position]) for position in step.folder["results"]}
        self.fields["meaningful"] = one_of("Does the folder’s name make sense?", YES_OR_NO)
        self.fields["useful"] = one_of("Would this folder be useful in this search?", YES_OR_NO)
        for position in self.hits:
            self.fields[f"result{position}"] = one_of("Does it belong here?", Judgment.Belongs.choices)

    def rows(self) -> list[tuple[hits.Row, forms.BoundField]]:
        return [(hits.row(at, hit, {}), self[f"result{at}"]) for at, hit in self.hits.items()]

    def values(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            "meaningful": given["meaningful"] == "yes",
            "useful": given["useful"] == "yes",
            "belongs": {str(position): given[f"result{position}"] for position in self.hits},
        }


def form_for(step: Step, data: QueryDict | None = None) -> StepForm:
    if isinstance(step, Questionnaire):
        return QuestionnaireForm(step, data)
    if step.kind == "rate":
        return RatingForm(step, data)
    return FinishForm(data) if step.kind == "task" else StepForm(data)
