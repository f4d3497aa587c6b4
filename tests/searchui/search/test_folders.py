from clustering import Cluster, Clustering
from searchui.search.explore.folders import Tree


def folder(label, size, children=()):
    return Cluster(label, 1.0, list(range(size)), list(children))


CLUSTERS = [folder("Cars", 6, [folder("Dealers", 2)]), *[folder("Cats", 5, [folder("Prey", 2)])] * 11]
FOUND = Clustering(CLUSTERS, [], "lingo", ["en"])


def test_only_a_folder_with_over_half_the_results_starts_open():
    assert [top.open for top in Tree(FOUND, range(10)).top] == [True] + [False] * 11


def test_the_way_to_the_selected_folder_is_open():
    tree = Tree(FOUND, range(10), {"12-1"})
    assert [step.label for step in tree.trail(tree.by_key["12-1"])] == ["Cats", "Prey"]
    assert [top.open for top in tree.top[-2:]] == [False, True]
