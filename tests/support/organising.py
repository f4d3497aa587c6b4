"""Hand-made folders, and what a visitor does to them through Django's test client."""

from urllib.parse import urlencode

from clustering import Cluster
from clustering import Clustering as Found
from searchui.documents.record import Record
from searchui.search.explore.folders import walk
from searchui.search.models import ResultSet
from searchui.search.sets import links
from tests.support.visiting import act


def folder(label, documents, *children):
    documents = sorted(documents)
    return Cluster(
        label, len(documents), documents, list(children), words=[[label.lower()] for _ in documents]
    )


CATS = folder("Cats", range(5), folder("Prey", [0, 1]), folder("Range", [2, 3]))
CARS = folder("Cars", range(4, 9), folder("Range", [5, 6]), folder("Dealers", [7, 8]))
GAMES = folder("Games", [9, 10])


def results(numbers, earlier=None):
    hits = [Record(f"Item {number}", url=f"https://example.org/{number}").fields() for number in numbers]
    return ResultSet.objects.create(query="woods", hits=hits, earlier=earlier.pk if earlier else "")


def sorted_into(result_set, *clusters, selection=None):
    """The URL of a new clustering."""
    scope = set(selection or range(len(result_set.hits)))
    other = sorted(scope.difference(*(each.documents for each in clusters)))
    found = Found(list(clusters), other, "lingo", ["en"]).as_dict()
    return links.results_url(
        result_set.clusterings.create(folders=found, algorithm="lingo", selection=selection)
    )


def edit(client, url, action, headers=None, **fields):
    """`subject` is the key of the folder to rename or merge, and `result` the position to move."""
    named = {name: fields.pop(name) for name in ("subject", "result") if name in fields}
    return act(client, f"{url}&{urlencode(named)}", action, headers, **fields)


def tree_at(client, url):
    return client.get(url).context["tree"]


def folders(client, url):
    """The positions in each folder that shows, by the labels down to it."""
    tree = tree_at(client, url)
    shown = [each for each in [*walk(tree.top), tree.other] if each.positions]
    return {"/".join(step.label for step in tree.trail(each)): list(each.positions) for each in shown}


def shared_link(client, url):
    act(client, url, "share-folders", shared=1)
    return f"{url}&folders={client.get(url).context['marks'].saved.link_key}"
