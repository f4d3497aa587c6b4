"""Find in folders: which results hold the words that a visitor typed."""

from collections.abc import Sequence

from searchui.documents.record import RecordFields
from searchui.search.explore.folders import Tree, walk


def find(typed: str, hits: Sequence[RecordFields], scope: Sequence[int], tree: Tree) -> set[int]:
    """The results that hold all the words, and those of a folder whose label does."""
    words = typed.casefold().split()

    def holds(text: str) -> bool:
        text = text.casefold()
        return all(word in text for word in words)

    found = {each for each in scope if holds(f"{hits[each]['title']} {hits[each]['text']}")}
    return found.union(*(folder.positions for folder in walk(tree.top) if holds(folder.label)))
