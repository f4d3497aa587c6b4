from django import template

from searchui.search.models import FileReading, ResultSet
from searchui.search.page import share_form
from searchui.search.sets import sharing
from searchui.search.sets.file_reading import ENCODINGS

FILES_IN_VIEW = 3

register = template.Library()
register.filter("always_shared", share_form.always_shared)
register.filter("shares_another_state", sharing.shares_another_state)
register.filter("share_choices", share_form.choices)


@register.filter
def ticked(choices: list[share_form.Choice]) -> list[share_form.Choice]:
    return [choice for choice in choices if choice.ticked]


@register.simple_tag
def encodings() -> list[tuple[str, str]]:
    return list(ENCODINGS.items())


@register.filter
def folds_files(result_set: ResultSet) -> bool:
    """A list that gains a file every week would push the results out of sight."""
    return bool(result_set.growth) and len(result_set.reading["files"]) > FILES_IN_VIEW


@register.filter
def readable(files: list[FileReading]) -> int:
    return sum(bool(file["count"] or file.get("repeats")) for file in files)
