from django import template

from searchui.search.models import FileReading, ResultSet
from searchui.search.page import share_form
from searchui.search.sets.file_reading import ENCODINGS

register = template.Library()
register.filter("share_choices", share_form.choices)


@register.filter
def ticked(choices: list[share_form.Choice]) -> list[share_form.Choice]:
    return [choice for choice in choices if choice.ticked]


@register.simple_tag
def encodings() -> list[tuple[str, str]]:
    return list(ENCODINGS.items())


@register.filter
def readable(files: list[FileReading]) -> int:
    return sum(file["count"] > 0 for file in files)


@register.filter
def has_identifiers(result_set: ResultSet) -> bool:
    return any(hit["identifiers"] for hit in result_set.hits)
