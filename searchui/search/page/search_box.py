"""What the search box and its tabs show."""

from collections.abc import Sequence
from typing import TypedDict

from django.core.exceptions import ValidationError
from django.forms import IntegerField
from django.http import HttpRequest

from searchui.documents import bundled_sample
from searchui.search.models import DEFAULT_LIMIT, LIMITS
from searchui.search.sets import visitors
from searchui.sources.defaults import WEB
from searchui.sources.models import SAMPLE, Source
from searchui.sources.tabs import VisibleTab, tabs_over, usual_tab


class SearchBox(TypedDict):
    query: str
    tabs: list[VisibleTab]
    tab: VisibleTab | None  # the one that has just the chosen sources
    chosen: list[Source]  # where the next query goes
    collections: list[Source]
    browsable: bool  # whether an empty box may be sent
    web: VisibleTab | None
    limit: int
    limits: list[int]
    examples: list[str]
    in_sample: bool


def for_query(
    request: HttpRequest, query: str, names: Sequence[str], limit: int = DEFAULT_LIMIT
) -> SearchBox:
    visible = {source.name: source for source in Source.visible_to(request.user)}
    tabs = tabs_over(visible.values())
    chosen = [visible[name] for name in dict.fromkeys(names) if name in visible]
    named = [tab for tab in tabs if tab.name == request.GET.get("tab")]
    tab = named[0] if named else usual_tab(tabs, visitors.last_tab(request))
    if tab and (named or not chosen):
        chosen = tab.sources
    elif not tab or set(tab.sources) != set(chosen):
        tab = next((each for each in tabs if set(each.sources) == set(chosen)), None)
    return {
        "query": query,
        "tabs": tabs,
        "tab": tab,
        "chosen": chosen,
        "collections": [source for source in visible.values() if not source.remote],
        "browsable": not all(source.remote for source in chosen),
        "web": next((each for each in tabs if each.name == WEB), None),
        "limit": limit,
        "limits": sorted({*LIMITS, limit}),
        "examples": bundled_sample.queries() if SAMPLE in visible else [],
        "in_sample": visible.get(SAMPLE) in chosen,
    }


def from_address(request: HttpRequest) -> SearchBox:
    try:
        limit = IntegerField(min_value=LIMITS[0], max_value=LIMITS[-1]).clean(request.GET.get("limit"))
    except ValidationError:
        limit = DEFAULT_LIMIT
    return for_query(request, request.GET.get("q", ""), request.GET.getlist("source"), limit)
