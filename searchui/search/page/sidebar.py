"""What the sidebar shows: its tabs, their folders, and the controls below them."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from clustering import ALGORITHMS, Option
from clustering.algorithms import Algorithm
from searchui.search.explore import facets, regrouping
from searchui.search.explore.folders import FOLDERS_SHOWN, Folder, leads_to_selection
from searchui.search.explore.selection import Selection
from searchui.search.sets import depth

MOST_GROUPS = 200  # an upload can have thousands of sites
TABS_SHOWN = 4


Link = tuple[str, str]  # a title and a URL, which is empty for the choice in force


@dataclass(frozen=True)
class Tab:
    name: str  # a facet's, or empty for the topics
    title: str
    url: str
    in_use: bool

    @property
    def id(self) -> str:
        return element_id("by", self.name or "topic")


@dataclass(slots=True)  # a frozen one takes several times as long to make
class Node:
    """A folder's line."""

    id: str
    key: str
    label: str
    url: str
    is_own: bool
    selected: bool
    open: bool
    count: int
    left: int | None
    new: int
    is_new: bool  # all that it holds is
    score: float | None
    share: float  # of the best score
    toggle_url: str
    children: list["Node"]


@dataclass(frozen=True)
class Sidebar:
    facet: str
    tabs: list[Tab]
    more_tabs: list[Tab]
    count: int
    first: list[Node]  # "All results"
    shown: list[Node]
    more: list[Node]
    more_open: bool
    more_new: int  # results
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


def sidebar(selection: Selection, *, details: bool = True) -> Sidebar:
    """`details` adds the tabs for authors, venues and columns."""
    facet = selection.state.get("by", "")
    tabs = tabs_of(selection, details)
    in_line = tabs if len(tabs) <= TABS_SHOWN + 1 else tabs[:TABS_SHOWN]
    in_line = [tab for tab in tabs if tab in in_line or tab.in_use or tab.name == facet]
    first, folders, last = groups(selection, facet) if facet else topics(selection)
    more = folders[FOLDERS_SHOWN:MOST_GROUPS] if facet else folders[FOLDERS_SHOWN:]

    def nodes(folders: Sequence[Folder]) -> list[Node]:
        return [node(selection, facet, folder) for folder in folders]

    return Sidebar(
        facet=facet,
        tabs=in_line,
        more_tabs=[tab for tab in tabs if tab not in in_line],
        count=len(folders),
        first=nodes([first]),
        shown=nodes(folders[:FOLDERS_SHOWN]),
        more=nodes(more),
        more_open=any(map(leads_to_selection, more)),
        more_new=selection.count_new([at for folder in more if folder.new for at in folder.matching]),
        unlisted=len(folders[FOLDERS_SHOWN + len(more) :]),
        last=nodes([last] if last else []),
        find_fields=selection.form_fields(find=""),
    )


def tabs_of(selection: Selection, details: bool) -> list[Tab]:
    state = selection.state
    useful = [name for name in selection.useful_facets if details or name in facets.BASIC]
    names = dict.fromkeys(filter(facets.is_facet, [*useful, *state, state.get("by", "")]))

    def tab(name: str, title: str, in_use: bool) -> Tab:
        return Tab(name, title, selection.link(by=name, page=state.get("page", "")), in_use)

    others = [tab(name, facets.named(name).title, name in state) for name in names]
    return [tab("", "Topics", bool(selection.folders)), *others]


def node(selection: Selection, facet: str, folder: Folder) -> Node:
    best = selection.tree.best_score or 1
    can_toggle = selection.folders and folder.key and not facet
    return Node(
        id=element_id(facet, folder.key or "all") if facet else f"folder-{folder.key or 'all'}",
        key=folder.key,
        label=folder.label,
        url=folder.url,
        is_own=folder.is_own,
        selected=folder.selected,
        open=folder.open,
        count=folder.count,
        left=folder.left,
        new=folder.new,
        is_new=not facet and selection.is_new(folder),
        score=folder.score,
        share=(folder.score or 0) / best,
        toggle_url=selection.toggle_link(folder) if can_toggle else "",
        children=[node(selection, facet, child) for child in folder.children if child.shown],
    )


def element_id(*parts: str) -> str:
    """A column and its values may hold any sign, and an id no space."""
    return quote("-".join(parts), safe="").replace("%", "_")


def topics(selection: Selection) -> tuple[Folder, list[Folder], Folder | None]:
    tree = selection.tree
    return tree.all, [folder for folder in tree.top if folder.shown], tree.other if tree.other.shown else None


def groups(selection: Selection, name: str) -> tuple[Folder, list[Folder], Folder | None]:
    """A facet's values as folders. They count what the topics and the other filters let through."""
    facet = facets.named(name)
    positions = selection.matching(but=name)
    holders = facet.group(selection.result_set.hits.whole, positions)
    chosen = facet.key_of(selection.state[name]) if name in selection.state else ""

    def folder(key: str) -> Folder:
        members = holders[key] if key else positions
        everything = facet.everything or f"All {facet.title.lower()}"
        made = Folder(key, selection.label_of(name, key, members) if key else everything, members)
        made.matching, made.left = members, selection.count_left(members)
        made.new = selection.count_new(members)
        made.selected, made.url = key == chosen, selection.link(**{name: key})
        return made

    keys = facet.ordered(holders)
    unlisted = [Folder(key, key, holders[key]) for key in keys[MOST_GROUPS:]]  # only counted
    unknown = folder(facets.UNKNOWN) if facets.UNKNOWN in holders else None
    return folder(""), [*map(folder, keys[:MOST_GROUPS]), *unlisted], unknown


def controls(selection: Selection) -> Controls:
    clustering = selection.clustering
    other_depth = "quick" if clustering.depth == "deep" else "deep"
    may_change_depth = depth.may_choose(selection.result_set, clustering.algorithm, other_depth)

    def link(**asked: object) -> str:
        return selection.link(folder="", **asked)  # the new folders have other keys

    step_now = regrouping.step_of(clustering)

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
            (title, "" if step == step_now else link(regroup="adjust", step=str(step)))
            for step, title in enumerate(regrouping.STEPS)
        ],
        depth_url=selection.action_url("depth") if may_change_depth else "",
        remix_url=link(regroup="remix") if selection.tree.top else "",
        recluster_url=selection.link(regroup="within") if regrouping.can_recluster(selection) else "",
    )
