"""The Graph view: the selected results as a tree or graph, each with the words that it adds."""

from collections.abc import Sequence
from dataclasses import dataclass

from clustering import OPTIONS, ClusteringError
from clustering.display.treemap import COLOURS, GREY, ems, shortened
from searchui.search.explore import regrouping, similarity
from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.page.graph_layout import MARGIN, Layout, lay_out

MOST_NODES = 150
WIDTH = 670
TYPE_SIZE = 13
TITLE_EMS = 19
LEAST_LABEL_EMS = 36
WORDS_IN_TOOLTIP = 30
# The map's colours come round again after eight folders, so the shape changes.
SHAPES = (
    "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
    "M-5.5-5.5h11v11h-11z",
    "M0-7l7 7l-7 7l-7-7z",
    "M0-7l7 12h-14z",
)
SMALL_DOT = "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"


@dataclass(frozen=True)
class Symbol:
    colour: str
    path: str


@dataclass(frozen=True)
class Row:
    x: int
    y: int
    title: str
    words: str
    # The node of the stop words is no result, and has none of these.
    rank: int | None = None
    tooltip: str = ""
    url: str = ""
    folder: Folder | None = None
    symbol: Symbol | None = None


@dataclass(frozen=True)
class Graph:
    shapes: list[tuple[str, str, bool]]  # each topology's title and URL, and whether it is drawn
    width: int
    height: int
    layout: Layout
    rows: list[Row]
    legend: list[tuple[Folder, Symbol]]
    drawn: int
    left_out: int


@dataclass(frozen=True)
class NoGraph:
    problem: str


def draw(selection: Selection, page_size: int) -> Graph | NoGraph:
    topology = selection.state.get("shape") or regrouping.chosen(selection.clustering, "topology")
    shapes = [
        (regrouping.choice_title(name), selection.link(shape=name), name == topology)
        for name in OPTIONS["topology"].choices
    ]
    positions = sorted(selection.positions[:MOST_NODES])
    try:
        nodes = similarity.nodes(selection.clustering, positions, topology)
    except ClusteringError as error:
        return NoGraph(str(error))
    layout = lay_out(nodes)
    deepest = max(x for x, _ in layout.places.values())
    width = max(WIDTH, deepest + LEAST_LABEL_EMS * TYPE_SIZE)
    symbols, memberships = symbols_of(selection), selection.memberships(positions)
    pages = {position: at // page_size + 1 for at, position in enumerate(selection.positions[:MOST_NODES])}

    def row(number: int, x: int, y: int) -> Row:
        node, room = nodes[number], (width - x - 2 * MARGIN) / TYPE_SIZE
        if node.position is None:
            title = "Stop words"
            return Row(x, y, title, fitted(node.words, room - ems(title)))
        position = positions[node.position]
        whole = " ".join(selection.result_set.hits[position]["title"][:300].split()) or "Untitled"
        title, folder = shortened(whole, TITLE_EMS), folder_of(selection, memberships.get(position))
        adds = listed(node.words, WORDS_IN_TOOLTIP) or "nothing"
        page = pages[position] if pages[position] > 1 else ""
        return Row(
            x=x,
            y=y,
            rank=position + 1,
            title=title,
            words=fitted(node.words, room - ems(f"{position + 1} {title}")),
            tooltip=f"{whole}\nIn: {folder.label}\nAdds: {adds}",
            url=f"{selection.link(page=page)}#hit-{position}",
            folder=folder,
            symbol=symbols[folder],
        )

    rows = [row(number, x, y) for number, (x, y) in layout.places.items()]
    used = {each.folder for each in rows}
    return Graph(
        shapes=shapes,
        width=width,
        height=rows[-1].y + MARGIN,
        layout=layout,
        rows=rows,
        legend=[(folder, symbol) for folder, symbol in symbols.items() if folder in used],
        drawn=len(positions),
        left_out=len(selection.positions) - len(positions),
    )


def symbols_of(selection: Selection) -> dict[Folder, Symbol]:
    symbols = {
        folder: Symbol(COLOURS[at % len(COLOURS)], SHAPES[at // len(COLOURS) % len(SHAPES)])
        for at, folder in enumerate(selection.tree.top)
    }
    return symbols | {selection.tree.other: Symbol(GREY, SMALL_DOT)}


def folder_of(selection: Selection, folders: list[Folder] | None) -> Folder:
    """The top-level folder that colours a result: a selected one before the others."""
    folders = folders or [selection.tree.other]
    return selection.tree.trail(next((each for each in folders if each.selected), folders[0]))[0]


def listed(words: Sequence[str], count: int) -> str:
    return ", ".join(words[:count]) + (" …" if len(words) > count else "")


def fitted(words: Sequence[str], room: float) -> str:
    """As many whole words as fit."""
    count = 1
    while count < len(words) and ems(f"+ {listed(words, count + 1)}") <= room:
        count += 1
    return shortened(f"+ {listed(words, count)}", room) if words else ""
