"""What the export menu offers."""

from dataclasses import dataclass
from urllib.parse import urlencode

from searchui.documents.writers import FORMATS
from searchui.search.explore import titles
from searchui.search.explore.selection import Selection
from searchui.search.sets import links


@dataclass(frozen=True)
class ExportChoice:
    label: str
    count: int
    files: list[tuple[str, str]]  # each format's title and URL


def export_choices(selection: Selection) -> list[ExportChoice]:
    """All results and Kept cover the whole set, also on a page of reclustered ones."""
    here, whole = selection.clustering, selection.clustering.whole
    is_part = here is not whole
    title = titles.shown(selection, here)
    choices, same = [], urlencode(selection.same_folders)
    here_url = selection.base_url
    whole_url = links.results_url(whole) if is_part else here_url
    if selection.title:
        label = f"{title} › {selection.title}" if is_part else selection.title
        choices.append(choice(label, len(selection.positions), here_url, selection.query_string))
    if is_part:
        choices.append(choice(title, len(selection.scope), here_url, same))
    choices.append(choice("All results", len(selection.result_set.hits), whole_url, same))
    if is_part or selection.parameters(page="", view="", by="", shape="", against="", folders="") != [
        ("show", "kept")
    ]:
        choices.append(choice("Kept", selection.marks.kept, whole_url, f"show=kept&{same}"))
    return [each for each in choices if each.count]


def choice(label: str, count: int, results_url: str, state: str) -> ExportChoice:
    path, _, asked = results_url.partition("?")
    query = f"{asked}&{state}".rstrip("&")
    files = [(each.title, f"{path}/export.{ending}?{query}") for ending, each in FORMATS.items()]
    return ExportChoice(label, count, files)
