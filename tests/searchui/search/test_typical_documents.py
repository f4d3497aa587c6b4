"""Wherever the app renumbers a folder's documents, the typical ones follow."""

from clustering import Cluster
from searchui.documents.management.printing import with_copies
from searchui.search.sets.clusterings import renumbered
from searchui.search.sets.copies.carrying import Change, carried

FOLDER = Cluster("Foxes", 1, [1, 2], strengths=[1, 1], words=[[], []], typical_documents=[2, 1])


def test_in_folders_of_a_selection():
    assert renumbered(FOLDER, [10, 20, 30]).typical_documents == [30, 20]


def test_among_a_files_copies():
    assert with_copies(FOLDER, [[0, 1], [2, 4], [3]]).typical_documents == [3, 2]


def test_when_works_are_joined():
    before = [["a"], ["b"], ["c"]]
    assert carried(FOLDER, Change(before, [["a", "b"], ["c"]])).typical_documents == [1, 0]
    assert carried(FOLDER, Change(before, [["a"], ["b", "c"]])).typical_documents == [1]
