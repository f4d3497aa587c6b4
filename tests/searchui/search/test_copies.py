"""Copies are merged, can be split again, and doubtful pairs can be decided."""

from dataclasses import replace
from datetime import timedelta
from itertools import chain

import numpy as np
import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest_django.asserts import assertContains, assertNotContains

from clustering import Encoding
from searchui.documents.record import Record
from searchui.search.models import Copies, ResultSet, Saved
from searchui.search.sets import clusterings, encoding_jobs, sharing, uploads, vectors
from searchui.search.sets.copies import revising
from searchui.search.sets.copies.decisions import decided, positions_in
from searchui.search.sets.expiry import delete_expired
from tests.support.visiting import act, delete_upload, marked, upload_all

ONE = b"""title,abstract,doi,authors,journal,remark
Red fox dens,Where the red fox digs,10.1000/fox,"Vix, A.",Mammals,hush
Red fox cubs,How the red fox plays,10.1000/cub,"Vix, B.",Mammals,
Oak bark,The oak tree's bark,10.1000/bark,"Quer, C.",Trees,
Oak leaves,The oak tree's leaves,10.1000/leaf,"Quer, D.",Trees,
"""
TWO = b"""title,abstract,doi,authors,journal
Red fox dens.,,10.1000/fox,"Vix, A.",Mamm.
RED FOX DENS,,10.1000/fox,"Vix, A.",Mammals
Oak foliage,An oak tree in leaf,10.1000/foliage,"Quer, D.",Trees
"""
PAIR = "pair-3-4"
COPIES_ONLY = {"details": False, "copies": True, "columns": []}

pytestmark = pytest.mark.usefixtures("data", "no_models")


@pytest.fixture
def page(client, monkeypatch):
    """Five works. The first has three copies, and the last two are doubtful."""
    find = uploads.find_works
    monkeypatch.setattr(uploads, "find_works", lambda records: replace(find(records), doubtful=[(3, 6)]))
    return upload_all(client, [("one.csv", ONE), ("two.csv", TWO)])


def url_of(page):
    return page.context["base_url"]


def copies_url(page, state=""):
    return url_of(page).replace("?", "/copies?") + state


def decide(client, page, state="", **fields):
    return client.post(copies_url(page, state), fields, follow=True)


def counts(page):
    return page.context["result_set"].copy_counts


def words(page):
    return " ".join(strip_tags(page.text).split())


def folders(page):
    hits = page.context["result_set"].hits
    return {
        key: (folder.label, {hits[position]["identifiers"]["doi"] for position in folder.positions})
        for key, folder in page.context["tree"].by_key.items()
    }


def test_the_page_has_a_reviews_counts_and_a_fragment_brings_the_marks(client, page):
    assert "one.csv 4 two.csv 3 2 duplicates removed 5 works 0 kept 0 rejected 1 doubtful pair" in words(page)
    assertContains(page, "3 copies")
    act(client, url_of(page), "mark", kept=0)
    assert "5 works 1 kept 0 rejected" in words(client.get(url_of(page), headers={"HX-Request": "true"}))
    assert "two.csv · Vix, A. · Mamm. · 10.1000/fox" in words(client.get(copies_url(page, "&work=0")))


def test_a_split_keeps_the_folders_the_vectors_and_the_place(client, page, monkeypatch):
    vectors.store(page.context["result_set"], Encoding("model", np.eye(5)))
    monkeypatch.delattr(clusterings, "cluster")
    after = decide(client, page, "&folder=1&find=fox&like=2&work=0", split=0)
    assert counts(after) == [1] * 7
    assert folders(after) == folders(page)
    assert after.redirect_chain[-1][0].endswith("&folder=1&find=fox&like=4#hit-0")
    assert vectors.stored(after.context["result_set"]).vectors.argmax(axis=1).tolist() == [
        0,
        0,
        0,
        1,
        2,
        3,
        4,
    ]
    assert ResultSet.objects.get(pk=page.context["result_set"].pk).copy_counts == [3, 1, 1, 1, 1]


@pytest.mark.slow
def test_vectors_that_are_on_their_way_reach_the_revision(client, page, started, monkeypatch):
    def encode_while_deciding(documents, **_):
        decide(client, decide(client, page, **{PAIR: "same"}), split=0)
        return Encoding("model", np.eye(len(documents)))

    monkeypatch.setattr(encoding_jobs, "encode", encode_while_deciding)
    encoding_jobs.start(page.wsgi_request, page.context["result_set"], "")
    encoding_jobs.work(started[-1])
    revision = client.get(url_of(page), follow=True).context["result_set"]
    assert vectors.stored(revision).vectors.argmax(axis=1).tolist() == [0, 0, 0, 1, 2, 3]


@pytest.mark.slow
def test_own_folders_follow_a_decision_with_their_link_and_their_undo(client, page):
    def mine(page):
        return {each.label: list(each.positions) for each in page.context["tree"].top}.get("Mine")

    sharing.share(page.context["result_set"].upload_id, shared=True)
    for result in (0, 4):
        act(client, f"{url_of(page)}&result={result}", "move", name="Mine")
    act(client, url_of(page), "share-folders", shared="1")
    after = decide(client, decide(client, page, **{PAIR: "same"}), split=0)
    assert mine(after) == [0, 1, 2, 5]
    link = f"{url_of(page)}&folders={Saved.objects.get().link_key}"
    assert mine(Client().get(link, follow=True)) == [0, 1, 2, 5]
    act(client, url_of(after), "undo")
    assert mine(client.get(url_of(after))) == [0, 1, 2]


def test_one_copy_can_be_taken_out_and_the_mark_stays_with_the_rest(client, page):
    act(client, url_of(page), "mark", rejected=0)
    after = decide(client, page, split=0, copy="0:0")
    assert counts(after) == [2, 1, 1, 1, 1, 1]
    assert [hit["sources"] for hit in after.context["result_set"].hits[:2]] == [["two.csv"], ["one.csv"]]
    assert dict(after.context["marks"]) == {0: "rejected"}
    assertContains(after, "What was split off has no mark yet")


def test_merging_opposite_marks_says_so_and_taking_it_back_restores_them(client, page):
    act(client, url_of(page), "mark", rejected=3)
    act(client, url_of(page), "mark", kept=4)
    after = decide(client, page, **{PAIR: "same"})
    assert (counts(after), dict(after.context["marks"])) == ([3, 1, 1, 2], {3: "kept"})
    assertContains(after, "both kept and rejected")
    back = decide(client, after, **{"take-back": 0})
    assert back.context["result_set"].hits == page.context["result_set"].hits
    assert marked(back) == {"Oak leaves": "rejected", "Oak foliage": "kept"}
    assertContains(back, "doubtful pair")
    act(client, url_of(back), "undo")
    assert marked(client.get(url_of(back))) == {"Oak leaves": "rejected"}


@pytest.mark.slow
def test_many_decisions_leave_one_save_one_revision_and_every_link_working(client, page):
    act(client, url_of(page), "save", name="Review")
    sharing.share(page.context["result_set"].upload_id, shared=True)
    pages = [page]
    for _ in range(6):
        pages.append(decide(client, pages[-1], **{PAIR: "different"}))
        assertNotContains(pages[-1], "doubtful pair<")
        pages.append(decide(client, pages[-1], **{"take-back": 0}))
    assert (ResultSet.objects.count(), Copies.objects.count(), Saved.objects.get().name) == (2, 1, "Review")
    assert client.get(url_of(page) + "&folder=1").url == url_of(pages[-1]) + "&folder=1"
    assert Client().get(url_of(page)).status_code == 200
    ResultSet.objects.update(created=timezone.now() - timedelta(hours=25))
    delete_expired()
    assert {Client().get(url_of(each)).url for each in pages[:-1]} == {url_of(pages[-1])}
    Saved.objects.all().delete()
    delete_expired()
    assert not Copies.objects.exists()


def test_a_page_from_before_a_decision_changes_nothing(client, page):
    after = decide(client, page, split=0)
    again = decide(client, page, split=0)
    assert url_of(again) == url_of(after)
    assertContains(again, "changed nothing more")
    assert act(client, url_of(page), "mark", {"HX-Request": "true"}, kept=1).status_code == 409
    assert not Saved.objects.exists()


def test_decisions_and_marks_survive_other_columns(client, page):
    after = decide(client, decide(client, page, **{PAIR: "same"}), split=0, copy="1:1")
    act(client, url_of(after), "mark", kept=4)
    address = f"/upload/{after.context['result_set'].pk}/columns"
    again = client.post(address, {"file": 0, "title": 0}, follow=True)
    assert (counts(again), dict(again.context["marks"])) == ([2, 1, 1, 1, 2], {4: "kept"})
    assert counts(decide(client, again, **{"take-back": 1})) == [3, 1, 1, 2]


def test_others_get_no_copies_unless_chosen_and_then_no_other_column(client, page):
    stranger, upload_id = Client(), page.context["result_set"].upload_id
    assert stranger.get(copies_url(page)).status_code == 410
    sharing.share(upload_id, shared=True)
    assertNotContains(stranger.get(url_of(page)), "/copies")
    assert {stranger.get(copies_url(page)).status_code, decide(stranger, page, split=0).status_code} == {404}
    sharing.share(upload_id, shared=True, more=COPIES_ONLY)
    seen = [stranger.get(copies_url(page, state)) for state in ("&list=pairs", "&list=merged", "&work=0")]
    seen.append(decide(stranger, page, split=0))
    seen.append(stranger.get(copies_url(seen[-1], "&list=decisions")))
    for reply in seen:
        assertContains(reply, "10.1000/" if "lists" in reply.context else "Oak foliage")
        assert not any(word in reply.text for word in ("Vix", "Quer", "Mamm", "hush"))


def test_a_strangers_decision_is_theirs_alone_and_ends_with_the_sharing(client, page):
    stranger, result_set = Client(), page.context["result_set"]
    sharing.share(result_set.upload_id, shared=True, more=COPIES_ONLY)
    act(client, url_of(page), "mark", kept=0)
    theirs = decide(stranger, page, split=0)
    mine = client.get(url_of(page))
    assert (counts(mine), len(marked(mine))) == ([3, 1, 1, 1, 1], 1)
    assert client.get("/saved").context["files"] == [result_set]
    assert "hush" in str(client.get(url_of(theirs)).context["result_set"].hits)
    sharing.share(result_set.upload_id, shared=False)
    assert {stranger.get(url_of(each)).status_code for each in (page, theirs)} == {410}
    delete_upload(client, result_set.pk)
    assert not Copies.objects.exists()


@pytest.mark.slow
def test_a_revision_that_a_colleague_has_saved_stays_as_it_is(client, page):
    colleague = Client()
    sharing.share(page.context["result_set"].upload_id, shared=True)
    second = decide(client, page, split=0)
    act(colleague, url_of(second), "mark", kept=6)
    third = decide(client, second, **{"take-back": 0})
    assert dict(colleague.get(url_of(second)).context["marks"]) == {6: "kept"}
    assert marked(colleague.get(url_of(third))) == {"Oak foliage": "kept"}


@pytest.mark.slow
def test_only_so_many_guests_keep_a_revision(client, page, monkeypatch):
    monkeypatch.setattr(revising, "MAX_GUESTS", 1)
    sharing.share(page.context["result_set"].upload_id, shared=True, more=COPIES_ONLY)
    assert [decide(each, page, split=0).status_code for each in (Client(), Client(), client)] == [
        200,
        400,
        200,
    ]


@pytest.mark.slow
def test_decisions_go_with_a_visitor_who_signs_in(client, page, admin_user):
    after = decide(client, page, split=0)
    admin_user.set_password("tied-bundle")
    admin_user.save()
    client.post("/sign-in", {"username": admin_user.username, "password": "tied-bundle"})
    assert client.get("/saved").wsgi_request.user == admin_user
    assert client.get(url_of(page)).url == url_of(after)


def test_a_searchs_merged_result_can_be_split_too(client, collect):
    for name in ("north", "south"):
        collect([Record("Woods fox", name, identifiers={"doi": "10.1000/fox"}), f"Woods {name}"], name)
    page = client.get("/search?q=woods&source=north&source=south", follow=True)
    assert "1 duplicate removed" in words(page)
    act(client, url_of(page), "mark", kept=2)
    after = decide(client, page, split=0)
    assert [hit["sources"] for hit in after.context["result_set"].hits[:2]] == [["north"], ["south"]]
    assert marked(after) == marked(client.get(url_of(page), follow=True)) == {"Woods south": "kept"}
    assert counts(Client().get(url_of(page))) == [2, 1, 1]


@pytest.mark.parametrize(
    "fields", [{"split": 1}, {"split": 0, "copy": "0:1"}, {"take-back": 0}, {"split": "x"}]
)
def test_a_decision_about_nothing_is_refused(client, page, fields):
    assert decide(client, page, **fields).status_code == 400


KEYS = st.lists(st.sampled_from("abcdefgz"), min_size=2, max_size=4, unique=True)


@settings(derandomize=True, max_examples=60, database=None, deadline=None)
@given(st.lists(st.tuples(st.booleans(), KEYS), min_size=1, max_size=6))
def test_no_decisions_lose_or_repeat_a_record_and_the_last_one_holds(verdicts):
    decisions = [{"same": same, "sides": [[key] for key in keys]} for same, keys in verdicts]
    groups = decided([[*"abc"], ["d"], [*"ef"], ["g"]], decisions)
    assert sorted(chain(*groups)) == [*"abcdefg"]
    assert all(groups)
    same, keys = verdicts[-1]
    works = [positions_in(groups)[key] for key in keys if key != "z"]
    assert len(set(works)) == (1 if same else len(works))
