"""The admin's form for a source, derived from the settings that its kind declares."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.html import escape

from searchui.sources import registry
from searchui.sources.backend import Setting
from searchui.sources.collections.local import keeps_files
from searchui.sources.models import Source, Tab

if TYPE_CHECKING:
    ModelForm = forms.ModelForm[Source]
else:
    ModelForm = forms.ModelForm

PREFIX = "config_"  # a setting may share its name with a column


class SourceForm(ModelForm):
    kind: str

    tabs = forms.ModelMultipleChoiceField(
        Tab.objects.all(), required=False, widget=forms.CheckboxSelectMultiple, label="Shown in tabs"
    )
    test_query = forms.CharField(
        required=False,
        max_length=1000,
        help_text="“Save and test” sends this to the source, or “water” if it is empty.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.kind = self.kind
        self.initial.update({PREFIX + name: value for name, value in self.instance.config.items() if value})
        if self.instance.pk:
            self.initial["tabs"] = list(self.instance.tabs.all())
        if "public" in self.fields and keeps_files(self.instance):
            self.fields[
                "public"
            ].help_text = "Anyone may search it and download its files, without signing in."

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"]).lower()  # as /search reads it

    def clean(self) -> None:
        super().clean()
        entered = {
            setting.name: self.cleaned_data.get(PREFIX + setting.name, "")
            for setting in registry.settings_of(self.kind)
        }
        for name, problem in registry.problems(self.kind, entered).items():
            if PREFIX + name not in self.errors:
                self.add_error(PREFIX + name, problem)
        self.instance.config |= entered


def field_for(setting: Setting) -> forms.Field:
    options: dict[str, Any] = {
        "label": setting.label,
        "help_text": escape(setting.help),  # the admin prints help as HTML
        "initial": setting.default,
        "required": setting.required and not setting.default,
    }
    if setting.choices:
        choices = setting.choices if setting.default else ["", *setting.choices]
        return forms.ChoiceField(choices=[(choice, choice) for choice in choices], **options)
    return forms.CharField(widget=forms.TextInput({"class": "vLargeTextField"}), **options)


def form_for(kind: str) -> type[SourceForm]:
    fields = {PREFIX + setting.name: field_for(setting) for setting in registry.settings_of(kind)}
    return type("SourceForm", (SourceForm,), {"kind": kind, **fields})
