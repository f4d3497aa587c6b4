"""Find in folders: which results hold the words that a visitor typed."""

from collections.abc import Sequence

from clustering.text.searching import Finder
from searchui.documents.record import RecordFields
from searchui.search.explore.folders import Tree, walk

LANGUAGE_SAMPLE = 100


def find(typed: str, hits: Sequence[RecordFields], scope: Sequence[int], tree: Tree) -> set[int]:
    """The results that hold all the words, and those of a folder whose label does."""
    texts = {each: f"{hits[each]['title']} {hits[each]['text']}" for each in scope}
    holds = Finder(typed, [texts[each] for each in scope[:: 1 + len(scope) // LANGUAGE_SAMPLE]]).matches
    found = {each for each, text in texts.items() if holds(text)}
    return found.union(*(folder.positions for folder in walk(tree.top) if holds(folder.label)))
