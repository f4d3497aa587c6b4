from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from clustering import OPTIONS, ClusteringError
from searchui.documents.readers import FORMATS, ReadError
from searchui.search.models import PresetVersion, Saved
from searchui.search.presets.merging import title_of
from searchui.tuning.evidence import judged_files, optimiser, testsets
from searchui.tuning.models import MAX_NAME_LENGTH, TestSet

MAX_COMPARED = 8
PLOTTABLE = [name for name, option in OPTIONS.items() if option.range]


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = f"{type(self).__name__.lower()}-%s"  # several forms share a page


def version_name(version: PresetVersion) -> str:
    return f"{version} ({'published, ' * (version.pk == version.preset.published_id)}{version.algorithm})"


def version_field(label: str, kind: Any = forms.ModelChoiceField, **more: Any) -> Any:
    versions = PresetVersion.objects.select_related("preset").defer("options")
    field = kind(versions.order_by("-preset__default", "preset__name", "-number"), label=label, **more)
    field.label_from_instance, field.empty_label = version_name, None
    return field


class VersionsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:  # SQLite's answer to a list that holds a huge number
            raise ValidationError("There is no such version.") from error


class CompareForm(Form):
    a = version_field("Baseline")
    b = version_field("Compare with", VersionsField, required=False, widget=forms.CheckboxSelectMultiple)

    def clean_b(self) -> list[PresetVersion]:
        others = [version for version in self.cleaned_data["b"] if version != self.cleaned_data.get("a")]
        if len(others) > MAX_COMPARED:
            raise ValidationError(f"Choose at most {MAX_COMPARED}.")
        return others


class SweepForm(Form):
    version = version_field("Preset")
    option = forms.ChoiceField(choices=[(name, title_of(name)) for name in PLOTTABLE])

    def clean_option(self) -> str:
        name: str = self.cleaned_data["option"]
        version = self.cleaned_data.get("version")
        if version and version.algorithm not in OPTIONS[name].algorithms:
            raise ValidationError(f"{version.algorithm} does not use this option.")
        return name


class TuneForm(Form):
    version = version_field("Start from")
    trials = forms.IntegerField(
        min_value=optimiser.MIN_TRIALS,
        max_value=optimiser.MAX_TRIALS,
        initial=optimiser.DEFAULT_TRIALS,
        help_text="How many settings to try.",
    )

    def __init__(self, test_set: TestSet, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.test_set = test_set

    def clean(self) -> None:
        try:
            optimiser.split(self.test_set.queries(), 0)
        except ClusteringError as error:
            raise ValidationError(str(error)) from error


class UploadForm(Form):
    file = forms.FileField(help_text=f"{FORMATS} with a category column, or a ZIP in AMBIENT's layout.")
    category = forms.CharField(label="Category column", required=False, help_text="Empty: found by its name.")
    query = forms.CharField(
        label="Query column", required=False, help_text="Empty: “query”. A file without one is one query."
    )

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        try:
            self.queries, self.report = judged_files.read_upload(
                given["file"].name, given["file"].chunks(), given["category"], given["query"]
            )
        except ReadError as error:
            self.add_error("file", str(error))


class CorrectionForm(Form):
    """A name for each folder, where equal names merge, and a group for each misplaced result."""

    into = forms.ModelChoiceField(
        TestSet.objects.filter(is_sample=False).defer("content"),
        required=False,
        empty_label="A new test set",
        label="Add to",
    )
    name = forms.CharField(max_length=MAX_NAME_LENGTH, required=False, label="Name of the new test set")

    def __init__(self, saved: Saved, *args: Any) -> None:
        super().__init__(*args, initial={"name": saved.name})
        self.saved, self.folders = saved, testsets.folders_of(saved)
        shown = set(self.folders.values())
        labels = [folder.label for folder in saved.clustering.found.clusters]
        self.labels = [label for label in dict.fromkeys([*labels, ""]) if label in shown]
        for number, label in enumerate(self.labels):
            self.add_text(f"group-{number}", label, f"Name of {label or 'the other results'}", "Not judged")
        for position in self.folders:
            self.add_text(f"result-{position}", "", f"Move result {position + 1} to", "Move to…")

    def add_text(self, name: str, initial: str, label: str, placeholder: str) -> None:
        attributes = {"list": "groups", "aria-label": label, "placeholder": placeholder, "dir": "auto"}
        self.fields[name] = forms.CharField(
            required=False, initial=initial, widget=forms.TextInput(attributes)
        )

    def groups(self) -> list[tuple[forms.BoundField, list[tuple[Any, forms.BoundField]]]]:
        records = self.saved.result_set.records
        return [
            (
                self[f"group-{number}"],
                [(records[p], self[f"result-{p}"]) for p, own in self.folders.items() if own == label],
            )
            for number, label in enumerate(self.labels)
        ]

    def clean(self) -> None:
        given = {name: " ".join(text.split()) for name, text in self.cleaned_data.items() if name != "into"}
        names = {label: given.get(f"group-{number}", "") for number, label in enumerate(self.labels)}
        # The suggestions are the folders' first names, so those follow a renaming.
        renamed = {label.casefold(): name for label, name in names.items() if label and name} | {"-": ""}
        groups = {}
        for position, label in self.folders.items():
            moved = given.get(f"result-{position}", "")
            if group := (renamed.get(moved.casefold(), moved) if moved else names[label]):
                groups[position] = group
        if len(groups) < 2:
            raise ValidationError("Put at least two results in a group.")
        self.query = testsets.corrected(self.saved, groups)
