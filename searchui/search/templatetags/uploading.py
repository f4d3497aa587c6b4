from django import template

from searchui.search.page import share_form

register = template.Library()
register.filter("share_choices", share_form.choices)


@register.filter
def ticked(choices: list[share_form.Choice]) -> list[share_form.Choice]:
    return [choice for choice in choices if choice.ticked]
