"""What a URL picks from a clustering, and the links that change one thing about it."""

import zlib
from array import array
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np
from django.http import Http404, QueryDict
from django.utils.functional import cached_property
from django.utils.text import Truncator

from clustering import OPTIONS
from searchui.search.explore import facets, similarity
from searchui.search.explore.finding import Finder, Found, texts_of
from searchui.search.explore.folders import Folder, Tree
from searchui.search.explore.useful_facets import tabs_of
from searchui.search.models import Clustering
from searchui.search.sets import json_cache, links
from searchui.search.sets.marks import LETTERS, Marks, Positions
from searchui.search.sets.own_folders.stored import OWN_KEY
from searchui.search.sets.own_folders.whose import laid_over, whose_folders

SHOW = {"left": "Left", "kept": "Kept", "rejected": "Rejected"}
VIEWS = ("map", "graph", "table")  # besides the list
# `shape` is the graph's.
CHOICES = {"show": SHOW, "new": ("1",), "view": VIEWS, "shape": OPTIONS["topology"].choices}
FACET_CHOICES = ("by", "against")  # the sidebar's tab, and the table's columns
PARAMETERS = ("find", "like", *CHOICES, *FACET_CHOICES, "page")  # besides a value for any facet
MAX_FIND_LENGTH, MAX_FACETS = 200, 30


class Selection:
    """The results in any of the chosen folders that pass every filter.

    The visitor's own folders come with their marks, and someone else's by the parameter `folders`.
    Every link starts with `base_url`, which has a query.
    """

    def __init__(
        self,
        clustering: Clustering,
        parameters: QueryDict,
        marks: Marks | None = None,
        base_url: str = "",
    ) -> None:
        self.clustering = clustering
        self.result_set = clustering.result_set
        self.marks = Marks(LETTERS["left"] * len(self.result_set.hits)) if marks is None else marks
        self.base_url = base_url or links.results_url(clustering)
        self.state = read_state(parameters)
        self.view = self.state.get("view", "list")
        self.whose = whose_folders(self.result_set, self.marks.saved, parameters.get("folders", ""))
        if self.whose.link_key:
            self.state["folders"] = self.whose.link_key
        self.scope: Sequence[int] = clustering.selection or range(len(self.result_set.hits))
        self.new: frozenset[int] = frozenset(self.result_set.growth.get("new", ()))
        overlay = laid_over(self.whose, clustering) if self.whose.own else None
        heirs = overlay.heirs if overlay else {}
        asked = dict.fromkeys(heirs.get(key, key) for key in parameters.getlist("folder") if key)
        self.tree = Tree(overlay.found if overlay else clustering.found, self.scope, asked)
        self.keys = [key for key in asked if key in self.tree.by_key]
        self.missing = [key for key in asked if key not in self.tree.by_key]  # undone, or someone else's
        if not all(OWN_KEY.fullmatch(key) or (overlay and key in overlay.made_keys) for key in self.missing):
            raise Http404
        self.folders = [self.tree.by_key[key] for key in self.keys]

        passing = self.passing() if self.filters else set()
        arrays = self.position_arrays() if self.marks and not self.filters else {}
        for folder in self.tree.by_key.values():
            folder.matching = (
                [each for each in folder.positions if each in passing] if self.filters else folder.positions
            )
            folder.url = self.folder_link([folder.key] if folder.key else [])
            folder.left = self.count_left(arrays.get(folder.key, folder.matching))
            folder.new = self.count_new(folder.matching)
        self.positions = self.matching()
        if ranking := self.similar or self.found.ranking:
            selected = set(self.positions)
            self.positions = [each for each in ranking if each in selected]

    def position_arrays(self) -> dict[str, Positions]:
        """By folder. Every click counts the marks in all folders, which is many times quicker with these."""
        folders = self.tree.by_key
        return json_cache.remembered(
            ("positions", self.clustering.pk, self.whose.text),
            self.clustering.size + len(self.whose.text),
            lambda: {key: np.array(folder.positions, np.intp) for key, folder in folders.items()},
        )

    def matching(self, but: str = "") -> list[int]:
        """The results in the chosen folders that pass the filters, in their order."""
        folders = self.folders or [self.tree.all]
        positions = folders[0].positions if len(folders) == 1 else sorted(self.in_folders)
        if not self.filters.keys() - {but}:
            return list(positions)
        return list(filter(self.passing(but).__contains__, positions))

    @cached_property
    def finder(self) -> Finder:
        return Finder(texts_of(self.clustering, self.scope), self.tree)

    @cached_property
    def found(self) -> Found:
        return self.finder.find(self.state["find"]) if "find" in self.state else Found()

    @cached_property
    def similar(self) -> list[int]:
        """The result whose rank is `like`, then those most like it, the nearest first."""
        if not (rank := self.state.get("like")):
            return []
        if not (rank.isdecimal() and len(rank) < 10 and int(rank) - 1 in self.scope):
            raise Http404
        return similarity.similar(self.clustering, self.scope, int(rank) - 1)

    @cached_property
    def in_folders(self) -> set[int]:
        return {position for folder in self.folders or [self.tree.all] for position in folder.positions}

    @cached_property
    def filters(self) -> dict[str, set[int]]:
        """The positions that each filter in use lets through."""
        hits, state = self.result_set.hits, self.state
        passed = {
            name: set(facets.named(name).holders(hits.whole, self.scope, value))
            for name, value in state.items()
            if facets.is_facet(name)
        }
        if "find" in state:
            passed["find"] = set(self.found.positions)
        if "like" in state:
            passed["like"] = set(self.similar)
        if "show" in state:
            passed["show"] = set(self.marks.only(state["show"], self.scope))
        if "new" in state:
            passed["new"] = set(self.new)
        return passed

    def passing(self, but: str = "") -> set[int]:
        return set(self.scope).intersection(*(each for name, each in self.filters.items() if name != but))

    def count_left(self, positions: Positions) -> int | None:
        """None where it would only repeat the count, or the filter by marks."""
        marked = self.marks.among(positions) if self.marks and "show" not in self.state else 0
        return len(positions) - marked if marked else None

    def count_new(self, positions: Sequence[int]) -> int:
        """None are counted while only new results show."""
        return len(self.new.intersection(positions)) if self.new and "new" not in self.state else 0

    def is_new(self, folder: Folder) -> bool:
        is_topic = folder is not self.tree.all and folder is not self.tree.other
        return is_topic and bool(folder.positions) and self.new.issuperset(folder.positions)

    @property
    def folders_digest(self) -> str:
        """A form that acts on all results sends this, and so finds out if another tab has changed them."""
        return digest(sorted(self.in_folders) if self.filters else self.positions)

    @property
    def results_digest(self) -> str:
        """Likewise, and it also differs once other results pass the filters."""
        return digest(self.positions)

    @cached_property
    def source_titles(self) -> dict[str, str]:
        return {outcome["name"]: outcome["title"] for outcome in self.result_set.outcomes}

    @cached_property
    def useful_facets(self) -> list[str]:
        return tabs_of(self.clustering, self.scope)

    def label_of(self, facet: str, value: str, holders: Sequence[int]) -> str:
        label = facets.named(facet).label(self.result_set.hits, value, holders)
        return self.source_titles.get(value, label) if facet == "via" else label

    @cached_property
    def filter_labels(self) -> dict[str, str]:
        labels = {}
        for name in self.filters:
            value = self.state[name]
            if facets.is_facet(name):
                column = f"{facets.named(name).title}: " if name.startswith(facets.COLUMN) else ""
                labels[name] = column + self.label_of(name, value, sorted(self.filters[name]))
            elif name == "like":
                title = self.result_set.hits[self.similar[0]]["title"] or "Untitled"
                labels[name] = f"Similar to “{Truncator(title).chars(50)}”"
            elif name == "new":
                labels[name] = "New"
            else:
                labels[name] = SHOW[value] if name == "show" else f"“{value}”"
        return labels

    @property
    def label(self) -> str:
        return " + ".join(folder.label for folder in self.folders)

    @property
    def title(self) -> str:
        """Names the folders and the filters. Empty when all results are selected."""
        return ", ".join(filter(None, [self.label, *self.filter_labels.values()]))

    def memberships(self, positions: Iterable[int]) -> dict[int, list[Folder]]:
        """These results' folders in the sidebar's order. A result in Other topics has no entry."""
        folders: dict[int, list[Folder]] = {}

        def look_in(siblings: list[Folder], wanted: list[int]) -> None:
            for folder in siblings:
                if held := folder.holds(wanted):
                    for position in held:
                        folders.setdefault(position, []).append(folder)
                    look_in(folder.children, held)

        look_in(self.tree.top, sorted(positions))
        return folders

    def parameters(self, **changes: Any) -> list[tuple[str, str]]:
        """The state with these changes, where "" removes one. Any change leads to the first page."""
        state = {"folder": self.keys, **self.state, **({"page": ""} if changes else {}), **changes}
        return [
            (name, str(value))
            for name, values in state.items()
            for value in (values if isinstance(values, list) else [values])
            if value
        ]

    @cached_property
    def query_string(self) -> str:
        """For the URLs of other views that act on this selection."""
        return urlencode(self.parameters())

    def link(self, **changes: Any) -> str:
        query = urlencode(self.parameters(**changes))
        return f"{self.base_url}&{query}" if query else self.base_url

    def folder_link(self, keys: Iterable[str]) -> str:
        """A page has hundreds, so the rest of their query is written once. A key needs no quoting."""
        return "&folder=".join([self.base_url, *keys]) + self.after_folders

    @cached_property
    def after_folders(self) -> str:
        return self.link(folder="").removeprefix(self.base_url)

    @cached_property
    def url(self) -> str:
        return self.link()

    @property
    def is_earlier_state(self) -> bool:
        return bool(self.marks.saved and self.marks.saved.latest_id)

    @property
    def may_edit(self) -> bool:
        """Editing someone else's folders makes a copy, which must not replace the visitor's own unasked."""
        if self.is_earlier_state:
            return False
        return not (self.whose.link_key and self.marks.saved and self.marks.saved.folders)

    @cached_property
    def same_folders(self) -> dict[str, str]:
        """What a link that starts afresh must keep, to go on showing someone else's folders."""
        return {"folders": self.whose.link_key} if self.whose.link_key else {}

    @cached_property
    def start_url(self) -> str:
        """Of these folders, with nothing selected."""
        return f"{self.base_url}&{urlencode(self.same_folders)}".rstrip("&")

    def form_fields(self, **changes: Any) -> list[tuple[str, str]]:
        """Hidden fields for a GET form, which drops the query of its action."""
        return parse_qsl(self.link(**changes).partition("?")[2], keep_blank_values=True)

    def action_url(self, name: str) -> str:
        """The URL that saves, marks, edits or undoes on this page."""
        return self.url.replace("?", f"/{name}?", 1)

    def toggle_link(self, folder: Folder) -> str:
        """Adds the folder to those selected, or takes it out."""
        others = [key for key in self.keys if key != folder.key]
        return self.folder_link(others if folder.selected else [*others, folder.key])


def digest(positions: Iterable[int]) -> str:
    return f"{zlib.crc32(array('L', positions)):x}"


def read_state(parameters: QueryDict) -> dict[str, str]:
    names = [*sorted(filter(facets.is_facet, parameters))[:MAX_FACETS], *PARAMETERS]
    state = {name: value for name in names if (value := parameters.get(name, "").strip())}
    if state.get("view") == "list":
        del state["view"]
    if any(name in state and state[name] not in allowed for name, allowed in CHOICES.items()):
        raise Http404
    if not all(facets.is_facet(state[name]) for name in FACET_CHOICES if name in state):
        raise Http404
    if "find" in state:
        state["find"] = state["find"][:MAX_FIND_LENGTH]
    return state
