"""Lets a page include its two long lists from Jinja, which draws them much faster than Django's engine."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def include_jinja(context: template.Context, name: str, **values: Any) -> SafeString:
    known = {str(key): value for key, value in context.flatten().items()}
    return mark_safe(render_to_string(name, known | values, using="jinja2"))
