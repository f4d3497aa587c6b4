from django import template

from searchui.search.models import FileReading
from searchui.search.page import share_form
from searchui.search.sets import sharing
from searchui.search.sets.file_reading import ENCODINGS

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
def readable(files: list[FileReading]) -> int:
    return sum(bool(file["count"] or file.get("repeats")) for file in files)
