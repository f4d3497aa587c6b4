"""Draws the page's two long lists with Jinja. Django's engine took half of a folder click on them."""

from pathlib import Path
from typing import Any

from django import template
from django.conf import settings
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, FileSystemLoader

from searchui.search.page.marked_words import Marker
from searchui.search.templatetags.keeping import action

register = template.Library()

jinja = Environment(loader=FileSystemLoader(Path(settings.ASSETS_DIR, "templates")), autoescape=True)
jinja.filters |= {"marker": Marker, "action": action}


@register.simple_tag(takes_context=True)
def include_jinja(context: template.Context, name: str, **values: Any) -> SafeString:
    return mark_safe(jinja.get_template(name).render({**context.flatten(), **values}))
