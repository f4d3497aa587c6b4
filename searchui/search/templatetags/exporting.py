"""What the export menu and the map need, worked out only where a page shows them."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from clustering.display import svg, treemap
from searchui.documents.writers import FORMATS
from searchui.search.explore import titles
from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering
from searchui.search.sets import links

register = template.Library()
register.filter("title_of", titles.shown)


@dataclass(frozen=True)
class ExportChoice:
    label: str
    count: int
    files: list[tuple[str, str]]  # each format's title and URL


@register.simple_tag
def export_choices(selection: Selection) -> list[ExportChoice]:
    """All results and Kept cover the whole set, also on a page of reclustered ones."""
    here, whole = selection.clustering, selection.clustering.whole
    is_part = here is not whole
    title = titles.shown(selection, here)
    choices, same = [], urlencode(selection.same_folders)
    if selection.title:
        label = f"{title} › {selection.title}" if is_part else selection.title
        choices.append(choice(label, len(selection.positions), here, selection.query_string))
    if is_part:
        choices.append(choice(title, len(selection.scope), here, same))
    choices.append(choice("All results", len(selection.result_set.hits), whole, same))
    if is_part or selection.parameters(page="", view="", by="", shape="", against="", folders="") != [
        ("show", "kept")
    ]:
        choices.append(choice("Kept", selection.marks.kept, whole, f"show=kept&{same}"))
    return [each for each in choices if each.count]


def choice(label: str, count: int, clustering: Clustering, state: str = "") -> ExportChoice:
    result_set = clustering.result_set
    query = f"{links.asked(result_set)}&{state}".rstrip("&")
    files = [
        (each.title, f"{reverse('export', args=[result_set.pk, clustering.pk, ending])}?{query}")
        for ending, each in FORMATS.items()
    ]
    return ExportChoice(label, count, files)


@register.simple_tag
def folder_maps(selection: Selection) -> dict[str, treemap.Map[Folder]]:
    """One for each width of screen, since a wide map shrunk to a phone could not be read."""
    top, other = selection.tree.top, selection.tree.other
    return {"wide": treemap.draw(top, other, 720, 460), "narrow": treemap.draw(top, other, 328, 420)}


@register.simple_tag
def tile_markup(tile: treemap.Tile[Folder]) -> SafeString:
    return SafeString(svg.tile_markup(tile, "result"))  # It escapes the label itself.
