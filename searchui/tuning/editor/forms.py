"""The forms of a preset. The editor's fields derive from the options' declarations."""

import json
from typing import Any

from django import forms
from django.http import QueryDict

from clustering import ALGORITHMS, OPTIONS, Option
from clustering.text.languages import LANGUAGES
from searchui.documents.preset_files import AUTO, MAX_NAME_LENGTH, PresetError, Tuning
from searchui.search import presets
from searchui.search.models import MAX_NOTE_LENGTH, Preset
from searchui.search.presets.merging import title_of

SLIDER_END = 100  # a wider range would leave no room for the usual values; the box takes the rest
DEPTHS = [(each, each) for each in (AUTO, *OPTIONS["depth"].choices)]
AUTO_HELP = "With auto, Sheaf goes deep for files and for results not in English, and visitors can switch."


class LinesField(forms.Field):
    widget = forms.Textarea(attrs={"rows": 3, "dir": "auto", "placeholder": "One a line"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        return [line for line in (value or "").splitlines() if line.strip()]


def field_for(option: Option) -> forms.Field:
    """Only reads the value. Whether it is allowed is for the option to say."""
    common: dict[str, Any] = {"label": title_of(option.name), "help_text": option.help, "required": False}
    if option.range:
        widget = forms.NumberInput({"min": option.range[0], "max": option.range[1]})
        if option.kind is int:
            return forms.IntegerField(widget=widget, **common)
        widget.attrs["step"] = "any"
        return forms.FloatField(widget=widget, **common)
    if option.kind is list:
        return LinesField(**common)
    if option.name == "depth":
        common["help_text"] += f" {AUTO_HELP}"
        return forms.CharField(widget=forms.Select(choices=DEPTHS), empty_value=None, **common)
    choices = option.choices or ("", *sorted(LANGUAGES))
    menu = forms.Select(choices=[(each, each or "(empty)") for each in choices])
    return forms.CharField(widget=menu, empty_value=None, **common)


class EditorForm(forms.Form):
    tuning: Tuning  # once it is valid

    algorithm = forms.ChoiceField(choices=[(name, each.title) for name, each in ALGORITHMS.items()])
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
    # By number, as they were when the editing began: the published version, and the one that was opened.
    base = forms.IntegerField(widget=forms.HiddenInput)
    opened = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["note"].widget.attrs["placeholder"] = "Note for the history"
        for name, option in OPTIONS.items():
            self.fields[name] = field_for(option)
            self.fields[name].widget.attrs["aria-describedby"] = f"id_{name}_error id_{name}_help"

    def clean(self) -> None:
        given = self.cleaned_data
        try:
            if "algorithm" in given:
                self.tuning = presets.checked(given["algorithm"], {name: given.get(name) for name in OPTIONS})
        except PresetError as error:
            for name, message in error.errors.items():
                self.add_error(name, message.replace(name, title_of(name), 1))

    @property
    def problem(self) -> str:
        names = ", ".join(title_of(name).lower() for name in self.errors)
        return f"Check the {names}. Nothing was changed." if names else ""

    def controls(self) -> list[dict[str, Any]]:
        return [
            {
                "field": self[name],
                "option": option,
                "defaults": json.dumps({each: option.default_for(each) for each in ALGORITHMS}),
                "is_list": option.kind is list,
                "slider": option.range
                and (option.range[0], min(option.range[1], SLIDER_END), 1 if option.kind is int else 0.01),
            }
            for name, option in OPTIONS.items()
        ]


class NewForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)
    start = forms.ModelChoiceField(
        Preset.objects.all(), label="Copy of", required=False, empty_label="The built-in defaults"
    )


class ImportForm(forms.Form):
    file = forms.FileField(label="JSON file", widget=forms.FileInput({"accept": ".json,application/json"}))
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="Empty takes the file's. Under a name in use, it becomes a draft of that preset.",
    )
