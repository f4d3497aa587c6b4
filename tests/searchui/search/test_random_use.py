"""Three people and an admin act at random, while a plain model says what each may read and has marked.

Two rules hold after every step: nobody reads what they may not, and no mark vanishes unless its owner
removed it or a delete was confirmed.
"""

import random
import re
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import product
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.test import Client
from django.utils import timezone

from searchui.search.models import ResultSet, Saved
from searchui.search.sets import visitors
from searchui.search.sets.expiry import delete_expired
from searchui.search.sets.marks import Marks
from searchui.search.sets.sharing import may_read
from searchui.sources.models import Source
from tests.support.visiting import act, delete_upload, upload

# A record is known by a name such as item3, whichever column is read. Either column skips a row.
TABLE = b"title,remark\n,item0 r\nitem1 t,\n" + b"".join(b"item%d t,item%d r\n" % (n, n) for n in (2, 3, 4))


@dataclass(eq=False)
class Person:
    client: Client = field(default_factory=Client)
    user: User | AnonymousUser = field(default_factory=AnonymousUser)

    @property
    def signed_in(self):
        return self.user.is_authenticated

    def request(self):
        cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}
        return SimpleNamespace(user=self.user, COOKIES=cookies)


@dataclass(eq=False)
class File:
    owner: Person
    shared: bool = False


@dataclass(eq=False)
class Collection:
    public: bool
    deleted: bool = False


@dataclass(eq=False)
class Results:
    url: str
    retry_url: str
    items: list[str]
    origin: File | Collection
    made_private: bool
    saves: dict[Person, dict[str, str]] = field(default_factory=dict)  # each saver's marks, by item
    old: bool = False
    deleted: bool = False

    @property
    def id(self):
        return self.url.split("/")[2]

    def open_to(self, person):
        origin = self.origin
        if self.deleted or (self.old and not self.saves):
            return False
        if isinstance(origin, File):
            return origin.shared or person is origin.owner
        if origin.deleted and not (origin.public and person in self.saves):
            return False
        return person.signed_in or (origin.public and not self.made_private)


def item_of(result):
    return re.search(r"item\d", str(result))[0]


class World:
    """Each step takes a person and results that they can open, and does nothing where it does not apply."""

    def __init__(self, seed, collect):
        self.random, self.collect = random.Random(seed), collect
        self.people, self.sets, self.checked = [Person(), Person(), Person()], [], {}
        self.collection = Collection(public=False, deleted=True)
        self.sign_in(self.people[0], None)
        self.reindex(None, None)

    def step(self):
        person = self.random.choice(self.people)
        results = self.random.choice([each for each in self.sets if each.open_to(person)][-3:] or [None])
        anywhere = {self.search: 3, self.upload: 1, self.reindex: 2, self.switch_public: 1}
        anywhere |= {self.delete_source: 1, self.pass_a_day: 1, self.sign_in: 0.2}
        on_results = {self.mark: 8, self.save: 1, self.undo: 1, self.again: 4, self.upload_export: 1}
        on_results |= {self.share: 4, self.delete_save: 1, self.delete_upload: 1}
        steps = anywhere | (on_results if results else {})
        (step,) = self.random.choices(list(steps), list(steps.values()))
        print(step.__name__, self.people.index(person), results and self.sets.index(results))
        step(person, results)

    def check(self):
        """Everything in the database, and through the site whatever the step was to change."""
        stored = ResultSet.objects.exclude(ResultSet.expired()).in_bulk()
        saves = {(each.owner, each.result_set_id): Marks(each.marks) for each in Saved.objects.all()}
        for results, person in product(self.sets, self.people):
            is_open, due = results.open_to(person), results.saves.get(person, {})
            request = person.request()
            assert is_open == (results.id in stored and may_read(request, stored[results.id]))
            marks = saves.get((visitors.owner(request), results.id), {})
            assert {results.items[position]: state for position, state in marks.items()} == due
            if self.checked.get((results, person)) != (is_open, due):
                self.checked[results, person] = is_open, dict(due)
                if is_open:
                    assert self.marks_seen(person, results) == due
                else:
                    reply = person.client.get(results.url)
                    assert reply.status_code in (302, 410)
                    assert not re.search(r"item\d", reply.text)
        # What is gone has now been checked, and cannot come back.
        self.sets = [each for each in self.sets if each.saves or not (each.deleted or each.old)]

    def marks_seen(self, person, results):
        file = person.client.get(results.url.replace("?", "/export.json?")).json()
        return {item_of(each): each["mark"] for each in file["results"] if each["mark"]}

    def arrive(self, person, page, origin, marks=None):
        """At new results, which must have these marks as far as they have the items."""
        items = [item_of(hit) for hit in page.context["result_set"].hits]
        private = isinstance(origin, Collection) and not origin.public
        results = Results(page.context["base_url"], page.context["retry_url"], items, origin, private)
        self.sets.append(results)
        if due := {item: state for item, state in (marks or {}).items() if item in items}:
            results.saves[person] = due
        if marks is not None and (seen := self.marks_seen(person, results)):
            assert seen.items() >= due.items()  # and some may come from still earlier results
            results.saves[person] = seen

    def search(self, person, results, url="/search?q=memo&source=notes", marks=None):
        page = person.client.get(url, follow=True)
        allowed = not self.collection.deleted and (self.collection.public or person.signed_in)
        assert (page.status_code == 200) == allowed
        if allowed:
            self.arrive(person, page, self.collection, marks)

    def upload(self, person, results):
        self.arrive(person, upload(person.client, TABLE), File(person))

    def upload_export(self, person, results):
        file = person.client.get(results.url.replace("?", "/export.csv?")).content
        self.arrive(person, upload(person.client, file), File(person), results.saves.get(person))

    def again(self, person, results):
        marks = results.saves.get(person, {})
        if isinstance(results.origin, Collection):
            self.search(person, results, results.retry_url, marks)
            return
        column = 1 if "rank" in self.columns(results) else self.random.randrange(2)
        page = person.client.post(f"/upload/{results.id}/columns", {"title": column}, follow=True)
        assert (page.status_code == 200) == (person is results.origin.owner)
        if page.status_code == 200:
            self.arrive(person, page, results.origin, marks)

    def columns(self, results):
        return ResultSet.objects.get(pk=results.id).reading["files"][0]["columns"]

    def mark(self, person, results):
        position, state = self.random.randrange(len(results.items)), self.random.choice(["kept", "rejected"])
        item = results.items[position]
        marks = results.saves.setdefault(person, {})
        if marks.pop(item, "") == state:
            state = "left"
        else:
            marks[item] = state
        act(person.client, results.url, "mark", **{state: position})

    def undo(self, person, results):
        """Of a change to all marks. Sent twice, it takes back no more."""
        reply = act(person.client, results.url, "mark", {"HX-Request": "true"}, rejected="all")
        results.saves.setdefault(person, {})
        for _ in range(2):
            act(
                person.client,
                results.url,
                "undo",
                change=re.search(r'"undo": "(\d*)', reply["HX-Trigger"])[1],
            )

    def save(self, person, results):
        act(person.client, results.url, "save")
        results.saves.setdefault(person, {})

    def share(self, person, results):
        shared = not getattr(results.origin, "shared", False)
        fields = {"clustering": re.split("[/?]", results.url)[3], "shared": "1" if shared else ""}
        person.client.post(f"/upload/{results.id}/share", fields)
        if getattr(results.origin, "owner", None) is person:
            results.origin.shared = shared

    def delete_save(self, person, results):
        for row in person.client.get("/saved").context["searches"]:
            if row.saved.result_set_id == results.id:
                person.client.post(f"/saved/{row.saved.pk}/delete")
                del results.saves[person]

    def delete_upload(self, person, results):
        person.client.post(f"/upload/{results.id}/delete")  # unconfirmed
        if getattr(results.origin, "owner", None) is person and self.random.random() < 0.7:
            delete_upload(person.client, results.id)
            for each in self.sets:
                if each.origin is results.origin:
                    each.deleted, each.saves = True, {}

    def reindex(self, person, results):
        if self.collection.deleted:
            self.collection = Collection(public=False)
        self.collection.public = self.random.random() < 0.6
        self.collect(
            [f"memo item{n}" for n in self.random.sample(range(5), 4)], public=self.collection.public
        )

    def switch_public(self, person, results):
        if not self.collection.deleted:
            self.collection.public = not self.collection.public
            Source.objects.update(public=self.collection.public)

    def delete_source(self, person, results):
        Source.objects.all().delete()
        self.collection.deleted = True

    def pass_a_day(self, person, results):
        ResultSet.objects.update(created=timezone.now() - timedelta(hours=25))
        delete_expired()
        for each in self.sets:
            each.old = True

    def sign_in(self, person, results):
        if not person.signed_in:
            name = f"reader{self.people.index(person)}"
            person.user = User.objects.create_user(name, password="secret")
            person.client.post("/sign-in", {"username": name, "password": "secret"})


@pytest.mark.parametrize(("seed", "steps"), [(2, 60), (3, 60), pytest.param(4, 250, marks=pytest.mark.slow)])
def test_nobody_reads_what_they_may_not_and_no_mark_vanishes(collect, no_models, settings, seed, steps):
    settings.RATE_FACTOR = 1000
    world = World(seed, collect)
    for _ in range(steps):
        world.step()
        world.check()
