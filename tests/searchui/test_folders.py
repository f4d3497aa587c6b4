from types import SimpleNamespace

from searchui.search.folders import Tree


def folder(label, size, children=()):
    return SimpleNamespace(label=label, score=1.0, documents=range(size), children=children, label_forms=[])


FOUND = SimpleNamespace(
    clusters=[folder("Cars", 6, [folder("Dealers", 2)]), *[folder("Cats", 5, [folder("Prey", 2)])] * 11],
    other=[],
)


def test_ten_folders_show_and_only_one_with_over_half_the_results_starts_open():
    tree = Tree(FOUND, 10, "")
    assert [shown.open for shown in tree.shown] == [True] + [False] * 9
    assert len(tree.more) == 2
    assert not tree.more_open


def test_the_way_to_the_selected_folder_is_open():
    tree = Tree(FOUND, 10, "12-1")
    assert [step.label for step in tree.trail] == ["Cats", "Prey"]
    assert tree.more_open
    assert [hidden.open for hidden in tree.more] == [False, True]
