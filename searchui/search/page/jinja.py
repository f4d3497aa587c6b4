"""The environment of Django's Jinja backend, which the settings name."""

from typing import Any

from jinja2 import Environment

from searchui.search.page.marked_words import Marker


def environment(**options: Any) -> Environment:
    made = Environment(**options)
    made.filters["marker"] = Marker
    return made
