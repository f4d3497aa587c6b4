"""What the sidebar shows: its tabs, their folders, and the controls below them."""

from collections.abc import Sequence
from dataclasses import dataclass

from clustering import ALGORITHMS, Option
from clustering.algorithms import Algorithm
from searchui.search.explore import facets, regrouping
from searchui.search.explore.folders import FOLDERS_SHOWN, Folder
from searchui.search.explore.selection import Selection
from searchui.search.sets import depth

MOST_GROUPS = 200  # an upload can have thousands of sites


Link = tuple[str, str]  # a title and a URL, which is empty for the choice in force


@dataclass(frozen=True)
class Tab:
    name: str  # a facet's, or empty for the topics
    title: str
    url: str
    in_use: bool


@dataclass(frozen=True)
class Node:
    """A folder's line."""

    id: str
    key: str
    label: str
    url: str
    selected: bool
    open: bool
    count: int
    left: int | None
    score: float | None
    share: float  # of the best score
    toggle_url: str
    children: list["Node"]


@dataclass(frozen=True)
class Sidebar:
    facet: str
    tabs: list[Tab]
    count: int
    first: list[Node]  # "All results"
    shown: list[Node]
    more: list[Node]
    more_open: bool
    unlisted: int
    last: list[Node]  # "Other topics", or the results without a value
    find_fields: list[tuple[str, str]]


@dataclass(frozen=True)
class Controls:
    algorithm: Algorithm
    other_algorithms: list[tuple[Algorithm, str]]
    choices: list[tuple[Option, list[Link]]]
    steps: list[Link]
    depth_url: str  # where to ask for the other depth; empty if there is no choice
    remix_url: str
    recluster_url: str


def sidebar(selection: Selection) -> Sidebar:
    hits, facet = selection.result_set.hits, selection.state.get("by", "")
    titles = {"": "Topics"} | {
        name: each.title
        for name, each in facets.FACETS.items()
        if name == facet or name in selection.state or each.divides(hits, selection.scope)
    }
    first, folders, last = groups(selection, facet) if facet else topics(selection)
    more = folders[FOLDERS_SHOWN:MOST_GROUPS] if facet else folders[FOLDERS_SHOWN:]

    def nodes(folders: Sequence[Folder]) -> list[Node]:
        return [node(selection, facet, folder) for folder in folders]

    return Sidebar(
        facet=facet,
        tabs=[
            Tab(
                name=name,
                title=title,
                url=selection.link(by=name, page=selection.state.get("page", "")),
                in_use=name in selection.state if name else bool(selection.folders),
            )
            for name, title in titles.items()
        ],
        count=len(folders),
        first=nodes([first]),
        shown=nodes(folders[:FOLDERS_SHOWN]),
        more=nodes(more),
        more_open=any(each.selected for folder in more for each in [folder, *folder.children]),
        unlisted=len(folders[FOLDERS_SHOWN + len(more) :]),
        last=nodes([last] if last else []),
        find_fields=selection.form_fields(find=""),
    )


def node(selection: Selection, facet: str, folder: Folder) -> Node:
    best = selection.tree.best_score or 1
    can_toggle = selection.folders and folder.key and not facet
    return Node(
        id=f"{facet or 'folder'}-{folder.key or 'all'}",
        key=folder.key,
        label=folder.label,
        url=folder.url,
        selected=folder.selected,
        open=folder.open,
        count=folder.count,
        left=folder.left,
        score=folder.score,
        share=(folder.score or 0) / best,
        toggle_url=selection.toggle_link(folder) if can_toggle else "",
        children=[node(selection, facet, child) for child in folder.children if child.shown],
    )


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


def controls(selection: Selection) -> Controls:
    clustering = selection.clustering
    other_depth = "quick" if clustering.depth == "deep" else "deep"
    may_change_depth = depth.may_choose(selection.result_set, clustering.algorithm, other_depth)

    def link(**asked: object) -> str:
        return selection.link(folder="", **asked)  # the new folders have other keys

    def choice(name: str, value: str) -> Link:
        current = value == regrouping.chosen(clustering, name)
        return regrouping.choice_title(value), "" if current else link(regroup="adjust", **{name: value})

    return Controls(
        algorithm=ALGORITHMS[clustering.algorithm],
        other_algorithms=[
            (ALGORITHMS[name], link(regroup="adjust", algorithm=name))
            for name in regrouping.algorithms_for(selection)
            if name != clustering.algorithm
        ],
        choices=[
            (option, [choice(name, value) for value in option.choices])
            for name, option in regrouping.CHOICES.items()
            if clustering.algorithm in option.algorithms
        ],
        steps=[
            (title, "" if step == regrouping.step_of(clustering) else link(regroup="adjust", step=str(step)))
            for step, title in enumerate(regrouping.STEPS)
        ],
        depth_url=selection.action_url("depth") if may_change_depth else "",
        remix_url=link(regroup="remix") if selection.tree.top else "",
        recluster_url=selection.link(regroup="within") if regrouping.can_recluster(selection) else "",
    )
