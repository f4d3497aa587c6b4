"""What the results page shows of a selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from django.core.paginator import Page, Paginator

from clustering import ClusteringError
from clustering.display import treemap
from searchui.search.explore import regrouping, similarity, titles
from searchui.search.explore.folders import Folder, Tree
from searchui.search.explore.narrowing import narrowed
from searchui.search.explore.selection import VIEWS, Selection
from searchui.search.models import Clustering, ResultSet
from searchui.search.page import cross_table, graph, hits, sidebar
from searchui.search.page.cross_table import CrossTable
from searchui.search.page.export_menu import ExportChoice, export_choices
from searchui.search.page.graph import Graph, NoGraph
from searchui.search.page.sidebar import Controls, Link, Sidebar
from searchui.search.sets import links
from searchui.search.sets.marks import LETTERS, Marks
from searchui.sources.models import SAMPLE

PAGE_SIZE = 20


@dataclass(frozen=True)
class NewSearch:
    query: str
    url: str


@dataclass(frozen=True)
class RelatedTerms:
    terms: Sequence[Link] = ()
    problem: str = ""


class Explorer(TypedDict):
    """The context of `_explorer.html`."""

    title: str
    result_set: ResultSet
    clustering: Clustering
    selection: Selection
    marks: Marks
    tree: Tree
    in_sample: bool
    base_url: str
    sidebar: Sidebar
    controls: Controls | None
    crumbs: list[Link]
    filters: list[Link]
    unfiltered_url: str
    views: list[Link]
    exports: list[ExportChoice]
    tally: list[tuple[str, int, str]]
    maps: dict[str, treemap.Map[Folder]]
    graph: Graph | NoGraph | None
    table: CrossTable | None
    related_url: str
    related: RelatedTerms | None
    narrower_search: NewSearch | None
    other_spelling: NewSearch | None
    marked_words: list[str]
    page: "Page[int]"
    page_links: list[tuple[int | str, str]]
    previous_url: str
    next_url: str
    rows: list[hits.Row]


def context_of(selection: Selection, *, controls: bool = True, related: bool = False) -> Explorer:
    """`controls` are all but the folders and the list. `related` adds the related terms, which take time."""
    result_set, tree = selection.result_set, selection.tree
    page = Paginator(selection.positions, PAGE_SIZE).get_page(selection.state.get("page"))
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    trails = [step for folder in selection.folders for step in tree.trail(folder)]
    shows_graph = controls and selection.view == "graph" and selection.positions
    has_table = selection.view == "table" or (selection.useful_facets and tree.top)

    def page_url(number: int | str) -> str:
        return selection.link(page=number) if isinstance(number, int) else ""

    return {
        "title": title(selection),
        "result_set": result_set,
        "clustering": selection.clustering,
        "selection": selection,
        "marks": selection.marks,
        "tree": tree,
        "in_sample": SAMPLE in result_set.source_names,
        "base_url": selection.base_url,
        "sidebar": sidebar.sidebar(selection, details=controls),
        "controls": sidebar.controls(selection) if controls else None,
        "crumbs": crumbs(selection),
        "filters": [(label, selection.link(**{name: ""})) for name, label in selection.filter_labels.items()],
        "unfiltered_url": selection.link(**dict.fromkeys(selection.filters, "")),
        "views": [
            ("list", selection.link(view="", shape="", against="")),
            *((view, selection.link(view=view)) for view in VIEWS if view != "table" or has_table),
        ],
        "exports": export_choices(selection) if controls else [],
        "tally": tally(selection) if selection.marks else [],
        "maps": maps(tree) if selection.view == "map" and tree.all.count else {},
        "graph": graph.draw(selection, PAGE_SIZE) if shows_graph else None,
        "table": cross_table.draw(selection) if controls and selection.view == "table" else None,
        # Not part of the selection's state, so the next click does not pay for them.
        "related_url": selection.link(related=1, page=selection.state.get("page", "")),
        "related": related_terms(selection) if controls and related else None,
        "narrower_search": narrower_search(selection),
        "other_spelling": other_spelling(selection),
        "marked_words": [*(word for step in trails for word in step.words), *selection.found.words],
        "page": page,
        "page_links": [(number, page_url(number)) for number in numbers],
        "previous_url": page_url(page.number - 1) if page.has_previous() else "",
        "next_url": page_url(page.number + 1) if page.has_next() else "",
        "rows": hits.rows_in(selection, list(page)),
    }


def title(selection: Selection) -> str:
    step = titles.shown(selection, selection.clustering) if selection.clustering.title else ""
    return " · ".join([*filter(None, [selection.title, step]), selection.result_set.title, "Sheaf"])


def crumbs(selection: Selection) -> list[Link]:
    """Labels and links, from the whole set through each reclustering down to the selected folders."""
    clustering, result_set = selection.clustering, selection.result_set
    steps = [(titles.shown(selection, clustering) or result_set.title, selection.link(folder=""))]
    if parent_id := clustering.parent_id:
        known = result_set.clusterings.only("result_set", "parent", "title", "private_title").in_bulk()
        while parent_id:
            parent = known[parent_id]
            title = titles.shown(selection, parent) or result_set.title
            steps.insert(0, (title, links.results_url(parent, **selection.same_folders)))
            parent_id = parent.parent_id
    if len(selection.folders) == 1:
        return steps + [(step.label, step.url) for step in selection.tree.trail(selection.folders[0])]
    if selection.folders:
        return [*steps, (selection.label, "")]
    if selection.similar:
        return [*(steps if clustering.parent_id else []), ("Similar results", "")]
    return steps if clustering.parent_id else [(selection.tree.all.label, "")]


def tally(selection: Selection) -> list[tuple[str, int, str]]:
    """Each state, its count in the selection, and the link that shows only it, or all again."""
    shown = selection.state.get("show")
    letters = selection.marks.letters_at(selection.matching(but="show"))
    return [
        (state, letters.count(letter), selection.link(show="" if state == shown else state))
        for state, letter in LETTERS.items()
    ]


def maps(tree: Tree) -> dict[str, treemap.Map[Folder]]:
    """One for each width of screen, since a wide map shrunk to a phone could not be read."""
    top, other = tree.top, tree.other
    return {"wide": treemap.draw(top, other, 720, 460), "narrow": treemap.draw(top, other, 328, 420)}


def other_spelling(selection: Selection) -> NewSearch | None:
    """For a Find without results: one that finds something in the chosen folders, under the other filters."""
    if "find" not in selection.state or selection.found.positions:
        return None
    among = selection.passing(but="find") & selection.in_folders
    typed = selection.finder.suggestion(selection.state["find"], among)
    return NewSearch(typed, selection.link(find=typed)) if typed else None


def narrower_search(selection: Selection) -> NewSearch | None:
    """A new search of the same sources, for the query and the first phrase of the selected folder's label."""
    result_set = selection.result_set
    if result_set.upload_id or len(selection.folders) != 1 or not selection.folders[0].cluster:
        return None
    return search_with(result_set, selection.folders[0].phrases[0])


def related_terms(selection: Selection) -> RelatedTerms:
    """Each term leads to a new search. An upload cannot be searched, so there it narrows the selection."""

    def url(term: str) -> str:
        if selection.result_set.upload_id:
            return selection.link(find=f"{selection.state.get('find', '')} {term}".strip())
        return search_with(selection.result_set, term).url

    clustering = selection.clustering
    own = [phrase for folder in selection.folders for phrase in folder.phrases]
    options = regrouping.avoiding(clustering, clustering.options, "stop_labels", own)
    try:
        terms = similarity.terms(clustering, selection.scope, selection.positions, options)
    except ClusteringError as error:
        return RelatedTerms(problem=str(error))
    return RelatedTerms([(term, url(term)) for term in terms])


def search_with(result_set: ResultSet, phrase: str) -> NewSearch:
    query = narrowed(result_set.query, phrase)
    return NewSearch(query, links.search_url(query, result_set.source_names, result_set.limit))
