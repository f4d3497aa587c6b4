import re
from typing import Any

from django import forms
from django.http import HttpRequest

from clustering import ALGORITHMS, Algorithm
from searchui.search.models import DEFAULT_LIMIT, LIMITS, MAX_QUERY_LENGTH, Preset, ResultSet
from searchui.search.sets.making import run_search
from searchui.sources.tabs import tabs_for
from searchui.studies.design.editing import LIST_ONLY, DesignError
from searchui.studies.models import PANEL_COLUMNS, Question, Study, Task
from searchui.tuning.editor import preview_sets

MAX_TEXT = 20_000
MAX_CHOICES = 20


class Paragraphs(forms.CharField):
    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(max_length=MAX_TEXT, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SettingsForm(forms.Form):
    title = forms.CharField(max_length=200, help_text="Participants see it, so name no condition here.")
    instructions = Paragraphs(6, required=False, help_text="Shown after consent.")
    folders_to_rate = forms.IntegerField(
        min_value=1, max_value=100, help_text="Of each result set, from the top of the sidebar."
    )
    results_to_rate = forms.IntegerField(
        min_value=1,
        max_value=200,
        help_text="Of each folder. A larger folder is sampled at random, the same for every participant.",
    )
    sus = forms.BooleanField(required=False, label="Ask the System Usability Scale after each condition")
    abandon_minutes = forms.IntegerField(
        min_value=5,
        max_value=10_080,
        label="Minutes until a place counts as abandoned",
        help_text="After this long a silence, a newcomer gets the same order of conditions.",
    )
    panel_parameters = forms.CharField(
        max_length=200,
        required=False,
        label="The panel's parameters in the link",
        help_text="Names parted by spaces, such as PROLIFIC_PID STUDY_ID SESSION_ID. The first is the "
        "participant's id. Their values are kept apart from the answers, and all others are ignored.",
    )
    panel_code = forms.CharField(
        max_length=50,
        required=False,
        label="The panel's completion code",
        help_text="If a panel such as Prolific gave you one. Otherwise each participant has their own.",
    )

    def __init__(self, study: Study, data: Any) -> None:
        super().__init__(data, initial={name: getattr(study, name) for name in self.base_fields})
        for name in ["sus"] if study.is_rating else ["folders_to_rate", "results_to_rate"]:
            del self.fields[name]

    def clean_panel_parameters(self) -> str:
        names = list(dict.fromkeys(self.cleaned_data["panel_parameters"].replace(",", " ").split()))
        for place, name in enumerate(names):
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]*", name):
                raise forms.ValidationError(f"“{name}” is no name. Give only what stands before each =.")
            if name == "preview" or (place and name in PANEL_COLUMNS):
                raise forms.ValidationError(f"Sheaf uses the name “{name}” itself. Choose another.")
        return " ".join(names)


class ConsentForm(forms.Form):
    text = Paragraphs(
        16,
        label="Consent text",
        help_text="Plain text. Add what your ethics board asks for, such as how long you keep the data.",
    )


class ConditionForm(forms.Form):
    """Its value is a preset, an algorithm, or None for the ranked list alone."""

    preset = forms.CharField(required=False, label="Another condition", widget=forms.Select)

    def __init__(self, study: Study, data: Any = None) -> None:
        super().__init__(data)
        names = set(study.conditions.values_list("name", flat=True))
        bare = set(study.conditions.filter(preset_number=None).values_list("algorithm", flat=True))
        groups = {
            "Without folders": [] if study.is_rating or LIST_ONLY in names else [("", LIST_ONLY)],
            "Presets": [(str(each.pk), each.name) for each in Preset.objects.exclude(name__in=names)],
            "Algorithms, with their default options": [
                (name, each.title) for name, each in ALGORITHMS.items() if name not in bare
            ],
        }
        self.unused = [(title, choices) for title, choices in groups.items() if choices]
        self.fields["preset"].widget.choices = self.unused

    def clean_preset(self) -> Preset | Algorithm | None:
        value = self.cleaned_data["preset"]
        return ALGORITHMS.get(value) or forms.ModelChoiceField(Preset.objects, required=False).clean(value)


class NewSearchForm(forms.Form):
    q = forms.CharField(max_length=MAX_QUERY_LENGTH, label="Search for")
    tab = forms.ChoiceField(label="In")  # its choices depend on the visitor
    limit = forms.TypedChoiceField(
        coerce=int, choices=[(each, each) for each in LIMITS], initial=DEFAULT_LIMIT, label="Results a source"
    )

    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data)
        self.tabs = {tab.name: tab for tab in tabs_for(request.user)}
        self.fields["tab"] = forms.ChoiceField(
            label="In", choices=[(name, tab.title) for name, tab in self.tabs.items()]
        )

    def results(self) -> ResultSet:
        asked = self.cleaned_data
        return run_search(asked["q"], self.tabs[asked["tab"]].sources, asked["limit"], anew=True)


class StoredSearchForm(forms.Form):
    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data)
        self.request = request
        self.fields["stored"] = forms.ChoiceField(
            label="Or take a saved search, a file or a sample query",
            choices=list(preview_sets.choices(request).items()),
            error_messages={"invalid_choice": "That search is no longer there."},
        )

    def results(self) -> ResultSet:
        if found := preview_sets.find(self.request, self.cleaned_data["stored"]):
            return found
        raise DesignError("That search is no longer there.")


class TaskForm(forms.Form):
    prompt = Paragraphs(2, label="What should participants look for?")
    practice = forms.BooleanField(
        required=False, label="This is the practice: it comes first, and is not counted"
    )

    def __init__(self, task: Task, data: Any) -> None:
        super().__init__(data, initial={"prompt": task.prompt, "practice": task.practice})
        positions = [] if task.study.is_rating else range(len(task.result_set.hits))
        self.fields["relevant"] = forms.TypedMultipleChoiceField(
            required=False, coerce=int, choices=[(each, each) for each in positions], initial=task.relevant
        )
        if task.study.is_rating:
            self.fields["prompt"].required = False
            self.fields["prompt"].label = "A note for participants (optional)"

    @property
    def ticked(self) -> set[str]:
        return set(map(str, self["relevant"].value() or []))


class QuestionForm(forms.Form):
    text = forms.CharField(max_length=500, label="Question or statement")
    kind = forms.ChoiceField(choices=Question.Kind.choices, label="Answered with")
    choices = Paragraphs(4, required=False, help_text="One a line, for “One of several choices”.")
    when = forms.ChoiceField(choices=Question.When.choices, initial=Question.When.END, label="Asked")
    required = forms.BooleanField(required=False, label="An answer is required")

    def __init__(self, question: Question | None, data: Any) -> None:
        super().__init__(data)
        if question:
            self.initial = {name: getattr(question, name) for name in self.fields}
            self.initial["choices"] = "\n".join(question.choices)

    def clean_choices(self) -> list[str]:
        lines = (line.strip() for line in self.cleaned_data["choices"].splitlines())
        choices = list(dict.fromkeys(filter(None, lines)))
        if self.cleaned_data.get("kind") != Question.Kind.CHOICE:
            if choices:
                raise forms.ValidationError("Pick “One of several choices” above, or leave this empty.")
        elif not 2 <= len(choices) <= MAX_CHOICES:
            raise forms.ValidationError(f"Give 2 to {MAX_CHOICES} different choices, one a line.")
        return choices
