"""What the sidebar shows: its tabs, their folders, and the controls below them."""

from collections.abc import Sequence
from typing import Any

from clustering import ALGORITHMS
from searchui.search.explore import facets, regrouping
from searchui.search.explore.folders import FOLDERS_SHOWN, Folder
from searchui.search.explore.selection import Selection

MOST_GROUPS = 200  # an upload can have thousands of sites


def sidebar(selection: Selection) -> dict[str, Any]:
    hits, facet = selection.result_set.hits, selection.state.get("by", "")
    titles = {"": "Topics"} | {
        name: each.title
        for name, each in facets.FACETS.items()
        if name == facet or name in selection.state or each.divides(hits, selection.scope)
    }
    first, folders, last = groups(selection, facet) if facet else topics(selection)
    more = folders[FOLDERS_SHOWN:MOST_GROUPS] if facet else folders[FOLDERS_SHOWN:]

    def nodes(folders: Sequence[Folder]) -> list[dict[str, Any]]:
        return [node(selection, facet, folder) for folder in folders]

    return {
        "facet": facet,
        "tabs": [
            {
                "name": name,
                "title": title,
                "url": selection.link(by=name, page=selection.state.get("page", "")),
                "in_use": name in selection.state if name else bool(selection.folders),
            }
            for name, title in titles.items()
        ],
        "count": len(folders),
        "first": nodes([first]),
        "shown": nodes(folders[:FOLDERS_SHOWN]),
        "more": nodes(more),
        "more_open": any(each.selected for folder in more for each in [folder, *folder.children]),
        "unlisted": len(folders[FOLDERS_SHOWN + len(more) :]),
        "last": nodes([last] if last else []),
        "find_fields": selection.form_fields(find=""),
    }


def node(selection: Selection, facet: str, folder: Folder) -> dict[str, Any]:
    """A folder's line, with its numbers as text: formatting them in the template is slow."""
    best = selection.tree.best_score or 1
    can_toggle = selection.folders and folder.key and not facet
    return {
        "id": f"{facet or 'folder'}-{folder.key or 'all'}",
        "key": folder.key,
        "label": folder.label,
        "url": folder.url,
        "selected": folder.selected,
        "open": folder.open,
        "count": str(folder.count),
        "left": "" if folder.left is None else str(folder.left),
        "score": "" if folder.score is None else f"{folder.score:.1f}",
        "share": f"{(folder.score or 0) / best:.3f}",
        "toggle_url": selection.toggle_link(folder) if can_toggle else "",
        "children": [node(selection, facet, child) for child in folder.children if child.shown],
    }


def topics(selection: Selection) -> tuple[Folder, list[Folder], Folder | None]:
    tree = selection.tree
    return tree.all, [folder for folder in tree.top if folder.shown], tree.other if tree.other.shown else None


def groups(selection: Selection, facet: str) -> tuple[Folder, list[Folder], Folder | None]:
    """A facet's values as folders. They count what the topics and the other filters let through."""

    def folder(value: str, label: str, positions: list[int]) -> Folder:
        made = Folder(value, label, positions, selected=value == selection.state.get(facet, ""))
        made.matching, made.left = positions, selection.count_left(positions)
        return made

    def linked(each: Folder) -> Folder:
        each.url = selection.link(**{facet: each.key})
        return each

    positions = sorted(selection.passing(but=facet) & selection.in_folders)
    folders = {
        value: folder(value, facets.label(facet, value, selection.source_titles), members)
        for value, members in facets.FACETS[facet].group(selection.result_set.hits, positions).items()
    }
    unknown = folders.pop(facets.UNKNOWN, None)
    if facet == "year":
        ordered = sorted(folders.values(), key=lambda each: each.key, reverse=True)
    else:
        ordered = sorted(folders.values(), key=lambda each: (-len(each.matching), each.label))
    for each in ordered[:MOST_GROUPS]:
        linked(each)
    everything = folder("", f"All {facets.FACETS[facet].title.lower()}", positions)
    return linked(everything), ordered, unknown and linked(unknown)


def controls(selection: Selection) -> dict[str, Any]:
    clustering = selection.clustering

    def link(**asked: object) -> str:
        return selection.link(folder="", **asked)  # the new folders have other keys

    def choice(name: str, value: str) -> tuple[str, str]:
        current = value == regrouping.chosen(clustering, name)
        return regrouping.choice_title(value), "" if current else link(regroup="adjust", **{name: value})

    return {
        "algorithm": ALGORITHMS[clustering.algorithm],
        "other_algorithms": [
            (ALGORITHMS[name], link(regroup="adjust", algorithm=name))
            for name in regrouping.algorithms_for(selection)
            if name != clustering.algorithm
        ],
        "choices": [
            (option, [choice(name, value) for value in option.choices])
            for name, option in regrouping.CHOICES.items()
            if clustering.algorithm in option.algorithms
        ],
        "steps": [
            (title, "" if step == regrouping.step_of(clustering) else link(regroup="adjust", step=str(step)))
            for step, title in enumerate(regrouping.STEPS)
        ],
        "remix_url": link(regroup="remix") if selection.tree.top else "",
        "recluster_url": selection.link(regroup="within") if regrouping.can_recluster(selection) else "",
    }
