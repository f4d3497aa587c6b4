"""Update on a saved search."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from clustering import ALGORITHMS
from searchui.documents.record import Record
from searchui.search.explore.folders import walk
from searchui.search.models import ResultSet, Saved
from searchui.search.sets import saving
from searchui.search.sets.expiry import delete_expired
from searchui.search.sets.updates import growing, states
from searchui.sources.models import Source
from tests.support.organising import edit, folders, shared_link
from tests.support.updating import FIRST, about, folder_of, held, post, titles, url_of
from tests.support.visiting import act, marked

CAT, CAR, LOAF = about("cats", [6])[0], about("cars", [6])[0], about("bread", [6])[0]
OLD_CAT, OLD_CAR, OLD_LOAF = FIRST[0].title, FIRST[6].title, FIRST[12].title

pytestmark = pytest.mark.usefixtures("data", "no_models")


def saved_search(client, query="q=news&source=notes"):
    return post(client, client.get(f"/search?{query}", follow=True), "save", name="Weekly")


@pytest.fixture
def first(client, collect):
    collect(FIRST)
    return saved_search(client)


def a_day_later():
    ResultSet.objects.update(created=F("created") - timedelta(hours=25))
    delete_expired()


def test_new_results_join_the_folders_or_get_their_own_and_nothing_is_lost(client, collect, first):
    post(client, first, "mark", kept=titles(first).index(OLD_CAT))
    stars = about("stars")
    collect([*FIRST[1:], CAT, *stars])
    later = post(client, first, "update")

    assert titles(later)[:18] == titles(first)
    assert marked(later) == {OLD_CAT: "kept"}
    before, after = held(first), held(later)
    cats = folder_of(first, OLD_CAT).label
    assert list(after.items())[: len(before)] == list((before | {cats: before[cats] | {CAT.title}}).items())
    new_folders = list(after.values())[len(before) :]
    assert new_folders
    assert set().union(*new_folders) <= {each.title for each in stars}
    assert folder_of(later, CAT.title).new == 1
    assertContains(later, "7 new results</a>, with")

    only_new = client.get(f"{url_of(later)}&new=1&folder={folder_of(later, CAT.title).key}")
    assert [row.hit.title for row in only_new.context["rows"]] == [CAT.title]
    act(client, f"{url_of(later)}&new=1", "mark", rejected="all")
    assert len(marked(client.get(url_of(later)))) == 8
    assert len(client.get(url_of(later).replace("?", "/export.csv?new=1&")).text.splitlines()) == 8
    post(client, later, "undo")
    assert marked(post(client, later, "undo")) == {}


def test_own_folders_gain_results_and_undo_gives_them_to_sheafs(client, collect, first):
    cats, cars, bread = (folder_of(first, title) for title in (OLD_CAT, OLD_CAR, OLD_LOAF))
    edit(client, f"{url_of(first)}&folder={bread.key}", "move", result="all", name="Mine")
    edit(client, url_of(first), "merge", subject=cars.key, to=cats.key)
    edit(client, url_of(first), "rename", subject=cats.key, name="Things")
    collect([*FIRST, CAT, CAR, LOAF])
    later = post(client, first, "update")
    own = {label: members for label, members in held(later).items() if members}
    assert {label: members - set(titles(first)) for label, members in own.items()} == {
        "Mine": {LOAF.title},
        "Things": {CAT.title, CAR.title},
    }
    sheafs = held(Client().get(url_of(later)))
    assert (CAR.title in sheafs[cars.label], LOAF.title in sheafs[bread.label]) == (True, True)
    assert held(post(client, later, "restore")) == sheafs
    for _ in range(4):
        undone = post(client, later, "undo")
    assert held(undone) == sheafs


@pytest.mark.slow
def test_folders_that_undo_brings_back_take_what_came_meanwhile(client, collect, first):
    edit(client, url_of(first), "rename", subject=folder_of(first, OLD_CAT).key, name="Pets")
    post(client, first, "restore")
    collect([*FIRST, CAT])
    assert CAT.title in held(post(client, post(client, first, "update"), "undo"))["Pets"]


def test_the_earlier_state_stays_as_it_was_for_everyone(client, collect, first):
    post(client, first, "mark", kept=0)
    edit(client, url_of(first), "rename", subject="1", name="Pets")
    link, friend = shared_link(client, url_of(first)), Client()
    seen = held(friend.get(link))
    collect([*FIRST, CAT])
    later = post(client, first, "update")
    a_day_later()

    assert held(friend.get(link)) == seen
    earlier = client.get(later.context["update"].earlier_url)
    assert (held(earlier), len(marked(earlier))) == (seen, 1)
    assertContains(post(client, first, "mark", rejected=1), "This is an earlier state", status_code=409)
    assert url_of(post(client, first, "update")) == url_of(later)
    [row] = client.get("/saved").context["searches"]
    assert (row.url, [each.url for each in row.earlier_states]) == (url_of(later), [url_of(first)])
    post(client, later, "share-folders")
    assert "Pets" not in held(friend.get(link))


@pytest.mark.slow
def test_an_earlier_state_can_go_on_as_a_search_of_its_own(client, collect, first):
    collect([*FIRST, CAT])
    later = post(client, first, "update")
    post(client, first, "branch")
    client.post(f"/saved/{later.context['marks'].saved.pk}/delete")
    assert len(marked(post(client, first, "mark", kept=0))) == 1
    assert Saved.objects.get().name == "Weekly (earlier state)"


@pytest.mark.slow
def test_many_updates_are_one_saved_search_with_a_bounded_past(client, collect, first, monkeypatch):
    monkeypatch.setattr(saving, "MAX_SAVED", 1)
    monkeypatch.setattr(states, "MAX_EARLIER", 2)
    page = first
    for end in range(7, 10):
        collect([*FIRST, *about("cats", range(6, end))])
        page = post(client, page, "update")
        assert page.context["selection"].new == {11 + end}
    a_day_later()
    assert sorted(len(each.hits) for each in ResultSet.objects.all()) == [19, 20, 21]
    client.post(f"/saved/{page.context['marks'].saved.pk}/delete")
    assert not ResultSet.objects.exists()


def test_nothing_new_or_too_much_stores_nothing(client, collect, first, monkeypatch):
    assertContains(post(client, first, "update"), "Nothing new was found.")
    monkeypatch.setattr(growing, "MAX_RESULTS", 18)
    collect([*FIRST, CAT])
    assertContains(post(client, first, "update"), "the limit is 18")
    assert ResultSet.objects.count() == 1


@pytest.mark.slow
def test_a_failing_source_is_named_and_keeps_its_results(client, collect):
    collect(FIRST[:12])
    collect(FIRST[12:], "baking")
    first = saved_search(client, "q=&source=notes&source=baking")
    Source.objects.filter(name="baking").update(config={})
    collect([*FIRST[:12], CAT])
    later = post(client, first, "update")
    assertContains(later, "baking could not be searched.")
    assert titles(later) == [*titles(first), CAT.title]
    assert [each["count"] for each in later.context["result_set"].outcomes] == [13, 6]


@pytest.mark.slow
def test_a_source_that_has_become_private_is_not_asked(client, collect, first):
    collect([*FIRST, CAT])
    Source.objects.update(public=False)
    assert "sign-in" in post(client, first, "update").request["PATH_INFO"]
    client.force_login(User.objects.create(username="ann"))
    saved = Saved.objects.get()
    Saved.objects.update(owner=f"account {User.objects.get().pk}")
    assert post(client, first, "update").context["result_set"].restricted
    assert Saved.objects.get(latest=None).pk == saved.pk


def test_a_new_copy_joins_its_work_and_a_split_stays_split(client, collect):
    paper = Record("Where the red fox digs its dens", "news", identifiers={"doi": "10.1000/fox"})
    collect([*FIRST, paper])
    collect([paper], "second")
    collect(["nothing"], "third")
    first = saved_search(client, "q=news&source=notes&source=second&source=third")
    split = post(client, first, "copies", split=titles(first).index(paper.title))
    collect([replace(paper, text="news of foxes"), CAT], "third")
    later = post(client, split, "update")
    assert titles(later) == [*titles(split), CAT.title]
    assert (later.context["result_set"].duplicates, later.context["selection"].new) == (1, {20})
    assertContains(post(client, later, "update"), "Nothing new")
    assert post(client, split, "copies", **{"take-back": 0}).status_code == 409
    assert post(client, later, "copies", **{"take-back": 0}).context["selection"].new == {19}


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_reclustered_page_of_any_algorithm_gains_its_folders_results(client, collect, algorithm):
    collect(FIRST)
    first = saved_search(client, f"q=news&source=notes&algorithm={algorithm}")
    keys = "&".join(
        f"folder={each.key}" for each in first.context["tree"].top if "car" not in each.label.lower()
    )
    part = client.get(f"{url_of(first)}&{keys}&regroup=within", follow=True)
    collect([*FIRST, CAT, *about("stars")])
    later = post(client, part, "update")
    assert list(held(later)) == list(held(part))
    assert [titles(later)[at] for at in later.context["selection"].scope if at >= 18] == [CAT.title]


def test_a_reclustered_page_shows_a_folders_own_name_only_to_whoever_gave_it(client, first):
    edit(client, url_of(first), "rename", subject="1", name="Hush hush")
    part = client.get(f"{url_of(first)}&folder=1&regroup=within", follow=True)
    assert part.context["crumbs"][-1][0] == "Hush hush"
    assertNotContains(Client().get(url_of(part)), "Hush")


@pytest.mark.slow
def test_try_again_keeps_the_decisions_on_copies(client, collect):
    paper = Record("Where the red fox digs its dens", "news", identifiers={"doi": "10.1000/fox"})
    for name in ("notes", "second", "third"):
        collect([paper], name)
    Source.objects.filter(name="third").update(config={})
    first = client.get("/search?q=news&source=notes&source=second&source=third", follow=True)
    split = post(client, first, "copies", split=0)
    assertNotContains(split, "again=")
    collect([paper], "third")
    result_set = post(client, split, "update").context["result_set"]
    assert (len(result_set.hits), result_set.troubles) == (2, [])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_whatever_was_edited_an_update_moves_no_old_result(client, collect, first, seed):
    chance, page, records = random.Random(seed), first, list(FIRST)
    for week in range(4):
        for step in range(4):
            tree = page.context["tree"]
            one, other = (
                chance.choice([each.key for each in [*walk(tree.top), tree.other]]) for _ in range(2)
            )
            result, name = chance.randrange(tree.size), f"Name {week} {step}"
            action, fields = chance.choice(
                [
                    ("rename", {"subject": one, "name": name}),
                    ("merge", {"subject": one, "to": other}),
                    ("move", {"result": result, "name": name}),
                    ("move", {"result": result, "to": one}),
                    ("undo", {}),
                    ("restore", {}),
                ]
            )
            edit(client, url_of(page), action, **fields)
            page = client.get(url_of(page) + chance.choice(["", "", "", "&regroup=remix"]), follow=True)
        before, known = folders(client, url_of(page)), len(records)
        for subject in chance.sample(["cats", "cars", "bread", "stars"], 2):
            records += about(subject, range(10 * week + 10, 10 * week + 14))
        collect(records)
        page = post(client, page, "update")
        after = folders(client, url_of(page))
        old = [
            (path, kept) for path, members in after.items() if (kept := [at for at in members if at < known])
        ]
        assert old == list(before.items())
        assert set().union(*after.values()) == set(range(len(records)))
