"""One visitor edits, marks and undoes at random, in three clusterings of one set."""

import random

import pytest
from django.http import QueryDict

from searchui.search.explore.folders import walk
from searchui.search.explore.selection import Selection
from searchui.search.models import UNDO_STEPS, Saved
from searchui.search.sets.marks import Marks
from tests.support.organising import edit, folder, results, sorted_into
from tests.support.visiting import act

SIZE = 24
NAMES = ["Ash", "Elm", "Oak", "Yew", "a > b; c", "Other topics"]


class Walk:
    def __init__(self, client, seed):
        self.client, self.random, self.result_set = client, random.Random(seed), results(range(SIZE))
        self.urls = [self.some_folders(scope) for scope in (None, None, list(range(8)))]
        self.history = [self.state()]
        self.links = set()

    def some_folders(self, selection):
        def sample(positions, count):
            return [(name, self.random.sample(positions, len(positions) // 2)) for name in NAMES[:count]]

        clusters = [
            folder(name, held, *(folder(*child) for child in sample(held, 2)))
            for name, held in sample(selection or range(SIZE), 3)
        ]
        return sorted_into(self.result_set, *clusters, selection=selection)

    def selection(self, url, query=""):
        clustering = self.result_set.clusterings.get(pk=url.split("?")[0].rsplit("/")[-1])
        saved = Saved.objects.first()
        return Selection(clustering, QueryDict(query), saved and Marks(saved.marks, saved))

    def state(self):
        selections = [self.selection(url) for url in self.urls]
        trees = [
            [(key, each.label, list(each.positions)) for key, each in s.tree.by_key.items()]
            for s in selections
        ]
        return trees, dict(selections[0].marks)

    def step(self):
        url = self.random.choice(self.urls)
        before = self.selection(url)
        keys = [each.key for each in walk(before.tree.top) if each.positions] or ["other"]
        self.links |= {(url, key) for key in keys}
        one, other, name = self.random.choice(keys), self.random.choice(keys), self.random.choice(NAMES)
        position = self.random.choice(before.scope)
        action, fields = self.random.choice(
            [
                ("rename", {"subject": one, "name": name}),
                *[("merge", {"subject": one, "to": other})] * 2,
                *[("move", {"result": position, "to": self.random.choice([other, other, "other"])})] * 2,
                ("move", {"result": position, "name": name}),
                ("move", {"to": other}),
                ("mark", {"kept": position}),
                *[("undo", {})] * 2,
                ("restore" if self.random.random() < 0.3 else "undo", {}),
            ]
        )
        print(self.urls.index(url), action, one, fields)
        if action == "undo":
            return self.undo()
        reply = edit(self.client, f"{url}&folder={one}", action, **fields)
        assert reply.status_code in (302, 400, 409)
        saved = Saved.objects.first()
        if saved and saved.undos.count() == len(self.history):
            self.history.append(self.state())
            self.check_effect(before, self.selection(url), action, fields)
        assert self.state() == self.history[-1]
        return None

    def check_effect(self, before, after, action, fields):
        if action == "rename":
            assert after.tree.by_key[fields["subject"]].label == fields["name"]
        if action in ("rename", "merge") and not after.clustering.selection:
            assert after.tree.other.positions == before.tree.other.positions
        if action == "merge":
            both = {each for key in fields.values() for each in before.tree.by_key[key].positions}
            assert set(after.tree.by_key[fields["to"]].positions) == both
        if action == "move" and fields.keys() == {"result", "to"}:
            holders = after.memberships([fields["result"]]).get(fields["result"], [after.tree.other])
            assert holders == after.tree.trail(after.tree.by_key[fields["to"]])

    def undo(self):
        act(self.client, self.urls[0], "undo")
        if len(self.history) > 1:
            self.history.pop()
        assert self.state() == self.history[-1]

    def check(self):
        for url in self.urls:
            selection = self.selection(url)
            tree = selection.tree
            filed = {position for each in tree.top for position in each.positions}
            assert sorted([*filed, *tree.other.positions]) == list(selection.scope)
            assert len(tree.by_key) == 2 + len(list(walk(tree.top)))
            for each in walk(tree.top):
                assert all(set(child.positions) <= set(each.positions) for child in each.children)
            for siblings in [tree.top, *(each.children for each in walk(tree.top))]:
                labels = [each.label for each in siblings if each.positions]
                assert len(labels) == len(set(labels))
            # No link that ever worked ends in Http404.
            self.selection(url, "&".join(f"folder={key}" for at, key in self.links if at == url))


@pytest.mark.django_db
@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
def test_every_result_stays_reachable_and_undoing_all_restores_the_start(client, seed):
    visitor = Walk(client, seed)
    start = visitor.state()
    for _ in range(UNDO_STEPS):
        visitor.step()
        visitor.check()
    assert len(visitor.history) > 1
    while len(visitor.history) > 1:
        visitor.undo()
    visitor.check()
    assert (visitor.state(), Saved.objects.get().folders) == (start, "")
