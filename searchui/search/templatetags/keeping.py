from datetime import date

from django import template

from searchui.search.explore.selection import Selection
from searchui.search.sets.marks import LETTERS
from searchui.search.views.access import wants_fragment

register = template.Library()
register.filter("in_fragment", wants_fragment)
register.filter("action", Selection.action_url)


@register.simple_tag(takes_context=True)
def folders_link(context: template.Context, selection: Selection) -> str:
    """The address that shows others the visitor's folders. A filter by marks would show theirs."""
    assert selection.marks.saved
    link = selection.link(folders=selection.marks.saved.link_key, show="")
    return str(context["request"].build_absolute_uri(link))


@register.filter
def without_shared_folders(selection: Selection) -> str:
    return selection.link(folders="", folder="")


@register.filter
def as_date(day: str) -> date:
    return date.fromisoformat(day)


@register.filter
def new_results(selection: Selection) -> tuple[int, str]:
    """How many of the selected results are new, and the link that shows only those."""
    return selection.count_new(selection.positions), selection.link(new=1)


@register.filter
def tally(selection: Selection) -> list[tuple[str, int, str]]:
    """Each state, its count in the selection, and the link that shows only it, or all again."""
    positions = selection.matching(but="show")
    shown = selection.state.get("show")
    letters = selection.marks.letters_at(positions)
    return [
        (state, letters.count(letter), selection.link(show="" if state == shown else state))
        for state, letter in LETTERS.items()
    ]
