from typing import Any

from django import forms
from django.http import QueryDict

from clustering import ALGORITHMS, DEFAULT_ALGORITHM
from searchui.sources.models import SAMPLE, Source, Visitor

MAX_QUERY_LENGTH = 1000


class AlgorithmForm(forms.Form):
    algorithm = forms.ChoiceField(
        required=False,
        choices=[(name, name) for name in ALGORITHMS],
        error_messages={"invalid_choice": f"The algorithms are: {', '.join(ALGORITHMS)}."},
    )

    def clean_algorithm(self) -> str:
        return self.cleaned_data["algorithm"] or DEFAULT_ALGORITHM

    @property
    def problem(self) -> str:
        return " ".join(str(message) for messages in self.errors.values() for message in messages)


class SearchForm(AlgorithmForm):
    q = forms.CharField(
        max_length=MAX_QUERY_LENGTH,
        error_messages={
            "required": "Type something to search for.",
            "max_length": f"A query can have up to {MAX_QUERY_LENGTH:,} characters. This one is longer.",
        },
    )
    source = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    format = forms.ChoiceField(
        required=False,
        choices=[("html", "html"), ("json", "json")],
        error_messages={"invalid_choice": "The formats are html and json."},
    )

    def __init__(self, data: QueryDict, visitor: Visitor, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.visitor = visitor

    def clean_source(self) -> list[Source]:
        visible = {source.name: source for source in Source.visible_to(self.visitor)}
        names = [name.lower() for name in self.cleaned_data["source"] if name] or [
            default_source(list(visible))
        ]
        for name in names:
            # One message for both cases, so that a private source's name is not given away.
            if name not in visible:
                advice = "" if self.visitor.is_authenticated else " If it is private, sign in first."
                raise forms.ValidationError(f"There is no source named “{name}”.{advice}")
        return [visible[name] for name in dict.fromkeys(names)]


def default_source(visible: list[str]) -> str:
    return visible[0] if visible and SAMPLE not in visible else SAMPLE
