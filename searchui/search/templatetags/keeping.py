from django import template

from searchui.search.explore.selection import Selection
from searchui.search.sets.marks import LETTERS
from searchui.search.views.access import wants_fragment

register = template.Library()
register.filter("in_fragment", wants_fragment)
register.filter("action", Selection.action_url)


@register.filter
def tally(selection: Selection) -> list[tuple[str, int, str]]:
    """Each state, its count in the selection, and the link that shows only it, or all again."""
    positions = selection.passing(but="show") & selection.in_folders
    shown = selection.state.get("show")
    return [
        (
            state,
            len(selection.marks.only(state, positions)),
            selection.link(show="" if state == shown else state),
        )
        for state in LETTERS
    ]
