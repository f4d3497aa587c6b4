"""What the export menu and the map need, worked out only where a page shows them."""

from dataclasses import dataclass

from django import template
from django.urls import reverse

from searchui.documents.writers import FORMATS
from searchui.search.explore.selection import Selection
from searchui.search.page import treemap
from searchui.search.sets import links

register = template.Library()


@dataclass(frozen=True)
class ExportChoice:
    label: str
    count: int
    files: list[tuple[str, str]]  # each format's title and URL


@register.simple_tag
def export_choices(selection: Selection) -> list[ExportChoice]:
    result_set = selection.result_set
    choices = [("All results", len(selection.scope), "")]
    if selection.title:
        choices.insert(0, (selection.title, len(selection.positions), selection.query_string))
    if selection.marks.kept and selection.parameters(page="", view="", by="", shape="") != [("show", "kept")]:
        choices.append(("Kept", len(selection.marks.only("kept", selection.scope)), "show=kept"))
    paths = {
        each.title: reverse("export", args=[result_set.pk, selection.clustering.pk, ending])
        for ending, each in FORMATS.items()
    }
    asked = links.asked(result_set)
    return [
        ExportChoice(
            label=label,
            count=count,
            files=[(title, f"{path}?{asked}&{state}".rstrip("&")) for title, path in paths.items()],
        )
        for label, count, state in choices
        if count
    ]


@register.simple_tag
def folder_maps(selection: Selection) -> dict[str, treemap.Map]:
    """One for each width of screen, since a wide map shrunk to a phone could not be read."""
    return {"wide": treemap.draw(selection.tree, 720, 460), "narrow": treemap.draw(selection.tree, 328, 420)}
