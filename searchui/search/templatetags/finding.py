"""What is offered when Find in folders has no results, worked out only then."""

from django import template

from searchui.search.explore.selection import Selection
from searchui.search.page.sidebar import Link

register = template.Library()


@register.simple_tag
def other_spelling(selection: Selection) -> Link | None:
    """One that finds something in the chosen folders, under the other filters."""
    if "find" not in selection.state or selection.found.positions:
        return None
    among = selection.passing(but="find") & selection.in_folders
    typed = selection.finder.suggestion(selection.state["find"], among)
    return (typed, selection.link(find=typed)) if typed else None
