"""What the pages' templates can call. They are Jinja's, which draws them several times as fast as Django."""

from collections.abc import MutableMapping
from datetime import date
from functools import cache
from typing import Any, TypedDict, cast

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import defaultfilters, engines
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django_htmx.jinja import htmx_script
from jinja2 import ChainableUndefined, Environment
from markupsafe import Markup

from clustering.display import svg
from searchui.search.page import share_form
from searchui.search.page.credits import credits
from searchui.search.page.marked_words import Marker
from searchui.search.sets import sharing
from searchui.search.sets.file_reading import ENCODINGS

CSRF_INPUT = Markup('<input type="hidden" name="csrfmiddlewaretoken" value="%s">')
DJANGOS_FILTERS = (
    "capfirst",
    "date",
    "filesizeformat",
    "floatformat",
    "json_script",
    "linebreaks",
    "linebreaksbr",
    "pluralize",
    "slugify",
    "timesince",
)


class Pages(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include goes through them, which is slow in the usual ChainMap."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    # What a view leaves out is empty, as are its attributes, also with SHEAF_DEBUG.
    options["undefined"] = ChainableUndefined
    made = Pages(**options, keep_trailing_newline=True)
    made.globals |= {"url": url, "static": cache(static), "htmx_script": cache(htmx_script)}
    made.globals["ENCODINGS"] = ENCODINGS
    made.filters |= {name: defaultfilters.register.filters[name] for name in DJANGOS_FILTERS}
    made.filters |= {
        "always_shared": share_form.always_shared,
        "as_date": date.fromisoformat,
        "credits": credits,
        "marker": Marker,
        "share_choices": share_form.choices,
        "shares_another_state": sharing.shares_another_state,
        "thousands": "{:,}".format,
        "tile_markup": lambda tile: Markup(svg.tile_markup(tile, "result")),  # It escapes the label itself.
        "truncatechars": truncatechars,
    }
    return made


def compile_search_pages() -> None:
    made = cast(Jinja2, engines["jinja2"]).env
    for name in made.list_templates(filter_func=lambda name: name.startswith(("base", "search/"))):
        made.get_template(name)


def url(name: str, *args: object) -> str:
    return reverse(name, args=args) if args else fixed_url(name)


@cache
def fixed_url(name: str) -> str:
    return reverse(name)


def truncatechars(text: str, most: int) -> str:
    return text if len(text) <= most else defaultfilters.truncatechars(text, most)


class Visit(TypedDict):
    user: AbstractBaseUser | AnonymousUser
    messages: object
    csrf_token: object
    csrf_input: object


def visit(request: HttpRequest) -> Visit:
    """Every page is given this. Its forms share one CSRF token, where the backend would mask one for each."""
    token = SimpleLazyObject(lambda: get_token(request))
    return {
        "user": getattr(request, "user", AnonymousUser()),  # a request can be refused before it has one
        "messages": get_messages(request),
        "csrf_token": token,
        "csrf_input": SimpleLazyObject(lambda: CSRF_INPUT % str(token)),
    }
