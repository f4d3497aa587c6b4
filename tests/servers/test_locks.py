"""Two servers that share a PostgreSQL database and no file keep the rules that one server keeps."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from types import SimpleNamespace
from uuid import uuid4

import pytest

from searchui.search.sets.uploads import MAX_UPLOADS
from tests.support.databases import ON_POSTGRESQL, database_url, sql
from tests.support.participants import Page
from tests.support.people import PASSWORD, Person, path_of, remove_services
from tests.support.racing import overlapping, race, reply_to, tab
from tests.support.running import serving
from tests.support.updating import FIRST, about, table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.database,
    pytest.mark.skipif(not ON_POSTGRESQL, reason="needs PostgreSQL: make test-postgresql"),
]

ROWS = [f"{each.title},{each.text},10.1000/{number}" for number, each in enumerate(FIRST)]
WITH_COPIES = "\n".join(["title,text,doi", *ROWS, *ROWS[:3]])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data, key = tmp_path_factory.mktemp("site"), uuid4().hex
    folders, url = [data / "one", data / "two"], database_url(data)

    def start(folder):
        folder.mkdir()
        (folder / "secret-key").write_text(key)
        return stack.enter_context(serving(folder, workers=1, SHEAF_DATABASE_URL=url))

    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            one, two = pool.map(start, folders)
        remove_services(data)
        admin = Person(one).become_admin()
        yield SimpleNamespace(
            data=data, one=one, two=two, admin=admin, sql=partial(sql, data), race=partial(race, data)
        )


def tabs(site, person, count=2):
    return [tab(person, server) for _, server in zip(range(count), cycle([site.one, site.two]))]


def set_of(path):
    return path.split("/")[2]


def marks_in(site, path):
    saves = site.sql("SELECT marks FROM search_saved WHERE result_set_id = ?", [set_of(path)])
    return sorted(marks.rstrip("-") for (marks,) in saves)


def upload(person, **options):
    return person.post("/upload", files={"file": ("rows.csv", WITH_COPIES)}, **options)


def share(person, path, shared="on"):
    clustering = path.split("/")[3]
    form = {"shared": shared, "clustering": clustering, "show": "copies"}
    return person.post(f"/upload/{set_of(path)}/share", follow=False, **form)


def shared_upload(site):
    """Its owner, a reader on the other server, and its path."""
    owner, reader = Person(site.one), Person(site.two)
    path = path_of(upload(owner))
    share(owner, path)
    reader.read(path)
    return owner, reader, path


def test_marks_from_several_tabs_all_count_and_can_each_be_undone(site):
    ann = Person(site.one)
    path = ann.search("jaguar")
    for first in (0, 4):  # before the search is saved, and after
        marking = enumerate(tabs(site, ann, 4), first)
        site.race("search_saved", *(partial(each.post, f"{path}/mark", kept=at) for at, each in marking))
    assert marks_in(site, path) == ["k" * 8]
    site.race("search_undo", *(partial(each.post, f"{path}/undo") for each in tabs(site, ann, 4)))
    assert marks_in(site, path) == ["k" * 4]


def test_a_slow_write_holds_up_no_other_visitor_of_the_same_set(site):
    ann, bob, path = shared_upload(site)
    ann.post(f"{path}/mark", kept=0)
    replies, early = overlapping(
        site.data,
        f"SELECT FROM search_saved WHERE result_set_id = '{set_of(path)}' FOR UPDATE",
        partial(ann.post, f"{path}/mark", kept=1),
        partial(bob.post, f"{path}/mark", rejected=0),
        partial(tab(bob, site.one).post, f"{path}/copies", split=1),
        partial(upload, Person(site.one)),
    )
    assert early == [False, True, True, True]
    assert all(reply.ok for reply in replies)
    assert marks_in(site, path) == ["kk"]


def test_a_mark_that_is_made_while_signing_in_goes_to_the_account(site):
    ann = Person(site.one)
    path = ann.search("mercury")
    signing_in = partial(tab(ann, site.two).post, "/sign-in", username="admin", password=PASSWORD)
    site.race("search_undo", partial(ann.post, f"{path}/mark", kept=0), signing_in)
    assert "1 kept" in site.admin.read(path)


def test_an_upload_is_not_deleted_with_marks_that_its_owner_was_not_told_of(site):
    ann, bob, path = shared_upload(site)
    deleting = partial(ann.post, f"/upload/{set_of(path)}/delete", confirmed="0-0-0")
    site.race("search_undo", partial(bob.post, f"{path}/mark", kept=0), deleting)
    assert marks_in(site, path) == ["k"]


def test_a_mark_in_an_upload_that_is_being_deleted_finds_it_gone(site):
    ann, bob, path = shared_upload(site)
    deleting = partial(ann.post, f"/upload/{set_of(path)}/delete", confirmed="0-0-0")
    deleted, marked = site.race("search_uploadedfile", deleting, partial(bob.post, f"{path}/mark", kept=0))
    assert (path_of(deleted), marked.status_code, marks_in(site, path)) == ("/saved", 410, [])
    assert marked.text.count("<h1") == 1
    assert re.search("<h1.*</h1>", marked.text)[0] in bob.get(path).text


@pytest.mark.parametrize("change", ["reading", "revision"])
def test_a_set_that_is_made_while_sharing_ends_is_private_too(site, change):
    ann, bob, path = shared_upload(site)
    making = {
        "reading": partial(ann.post, f"/upload/{set_of(path)}/columns", follow=False, title=1),
        "revision": partial(bob.post, f"{path}/copies", follow=False, split=0),
    }
    # A new set's preset is checked when it is committed.
    site.race("search_presetversion", making[change], partial(share, tab(ann, site.two), path, ""))
    upload_id = "SELECT upload_id FROM search_resultset WHERE id = ?"
    sets = site.sql(f"SELECT private FROM search_resultset WHERE upload_id = ({upload_id})", [set_of(path)])
    assert sets == [(True,), (True,)]


def test_only_one_of_two_uploads_gets_a_visitors_last_room(site):
    ann = Person(site.one)
    for _ in range(MAX_UPLOADS - 1):
        upload(ann, follow=False)
    replies = site.race("search_upload", *(partial(upload, each, follow=False) for each in tabs(site, ann)))
    assert [reply.status_code for reply in replies] == [302, 409]


def test_drafts_get_their_own_numbers_and_only_one_replaces_what_both_admins_saw(site):
    home = path_of(site.admin.post("/tuning/presets/new", name="Woods"))
    both = tabs(site, site.admin)

    def draft(admin, algorithm):
        file = admin.get(f"{home}1/export").text.replace("semantic-lingo", algorithm)
        return admin.post("/tuning/presets/import", {"import-file": ("woods.json", file)}, follow=False)

    site.race("search_presetversion", *map(partial, [draft] * 2, both, ["stc", "lingo"]))
    publishing = [partial(each.post, f"{home}{n}/publish", replacing=1) for n, each in enumerate(both, 2)]
    first, second = site.race("search_publication", *publishing)
    assert "Version 2 is published" in first.text
    assert "admin has published version 2 since you opened the page" in second.text
    back = [partial(each.post, f"{home}roll-back", replacing=2) for each in tabs(site, site.admin)]
    replies = site.race("search_publication", *back)
    assert ["Rolled back" in reply.text for reply in replies] == [True, False]


@pytest.fixture(scope="module")
def study(site):
    """The path of a study with two conditions, and so four places."""
    site.admin.post("/studies/manage/demo")
    [(study_id,)] = site.sql("SELECT id FROM studies_study WHERE kind = 'tasks'")
    return f"/studies/{study_id}/"


def agreeing(person, study):
    return partial(person.post, study, **Page(study, person.get(study).text).hidden)


def test_people_who_agree_at_once_get_different_places(site, study):
    people = [Person(server) for server in [site.one, site.two] * 2]
    site.race("studies_participant", *(agreeing(each, study) for each in people))
    assert site.sql("SELECT slot FROM studies_participant ORDER BY slot") == [(0,), (1,), (2,), (3,)]


def test_a_withdrawal_takes_a_step_that_is_being_stored_with_it(site, study):
    ann = Person(site.one)
    form = Page(study, agreeing(ann, study)().text).hidden
    ann.post(f"{study}step", **form)
    event = {"trial": 1, "client": "a", "sequence": 1, "kind": "start", "client_time": "2024-01-01T00:00Z"}
    sending = partial(
        ann.session.post,
        f"{site.one.url}{study}events?who={form['who']}",
        json=[event],
        headers={"X-CSRFToken": form["csrfmiddlewaretoken"]},
    )
    leaving = partial(tab(ann, site.two).post, f"{study}withdraw", who=form["who"])
    sent, left = site.race("studies_trial", sending, leaving)  # checked when the event is committed
    assert (sent.json()["refused"], left.status_code) == (0, 200)
    assert site.sql("SELECT count(*) FROM studies_event") == [(0,)]


def test_a_job_that_is_asked_of_both_servers_runs_once(site):
    site.admin.read("/tuning/evidence/")
    [(test_set,)] = site.sql("SELECT id FROM tuning_testset")
    [(version,)] = site.sql('SELECT published_id FROM search_preset WHERE "default"')
    path = f"/tuning/evidence/sets/{test_set}/compare"
    replies = site.race(
        "documents_job", *(partial(each.get, path, a=version) for each in tabs(site, site.admin))
    )
    runs = site.sql("UPDATE documents_job SET cancelling = true RETURNING id")
    assert [path_of(reply) for reply in replies] == [f"/tuning/evidence/runs/{pk}" for (pk,) in runs] * 2


def test_two_admins_who_are_deleted_at_once_leave_one(site):
    site.admin.post("/admin/auth/user/add/", username="other", password1=PASSWORD, password2=PASSWORD)
    users = site.sql("UPDATE auth_user SET is_staff = true, is_superuser = true RETURNING id")
    paths = [f"/admin/auth/user/{pk}/delete/" for (pk,) in sorted(users, reverse=True)]
    both = zip(tabs(site, site.admin), paths, strict=True)
    site.race("auth_user", *(partial(each.post, path, post="yes") for each, path in both))
    assert site.sql("SELECT username FROM auth_user") == [("admin",)]


class Visitor:
    """Does anything to whichever results somebody has lately seen, on either server."""

    def __init__(self, site, seed, seen):
        self.site, self.seen, self.random = site, seen, random.Random(seed)
        self.person, self.own = Person(site.one), []

    def act(self):
        person, choice = self.person, self.random.choice
        person.server = choice([self.site.one, self.site.two])
        path = choice(choice([self.seen[-3:], self.own[-1:], self.own[-1:]]))
        more = table(about("stars", [self.random.randrange(1000)]))
        actions = [
            self.begin,
            *[partial(person.post, f"{path}/mark", kept=self.random.randrange(9))] * 4,
            partial(person.post, f"{path}/undo"),
            partial(person.post, f"{path}/move?result=4", name=uuid4().hex[:5]),
            *[partial(person.post, f"{path}/copies", split=self.random.randrange(3))] * 2,
            partial(person.post, f"{path}/copies", **{"take-back": 0}),
            partial(person.post, f"{path}/add-files", files={"file": ("more.csv", more)}),
            partial(person.post, f"/upload/{set_of(path)}/columns", title=choice([0, 1])),
            partial(share, person, path, choice(["on", "on", ""])),
            partial(self.delete_upload, path),
            self.delete_save,
        ]
        reply = reply_to(choice(actions))
        if reply.ok and re.fullmatch("/results/[^/]+/[^/]+", path := path_of(reply)):
            self.seen.append(path)
            self.own.append(path)
        return reply.status_code

    def begin(self):
        reply = upload(self.person)
        share(self.person, path_of(reply))
        return reply

    def delete_upload(self, path):
        path = f"/upload/{set_of(path)}/delete"
        return self.person.post(path, **Page(path, self.person.get(path).text).hidden)

    def delete_save(self):
        page = self.person.get("/saved")
        saves = re.findall(r"/saved/[\w-]+/delete", page.text)
        return self.person.post(self.random.choice(saves)) if saves else page


def test_a_storm_of_mixed_requests_ends_with_no_error_and_no_deadlock(site):
    seen = [shared_upload(site)[2]]
    visitors = [Visitor(site, seed, seen) for seed in range(8)]
    for first, second in zip(visitors[::2], visitors[1::2], strict=True):  # four people, with two tabs each
        first.own.append(path_of(first.begin()))
        second.person, second.own = tab(first.person, site.two), first.own

    def use(visitor):
        statuses = [visitor.act() for _ in range(30)]
        visitor.person.post("/sign-in", username="admin", password=PASSWORD)
        return statuses + [visitor.act() for _ in range(10)]

    with ThreadPoolExecutor(len(visitors)) as pool:
        statuses = Counter(status for each in pool.map(use, visitors) for status in each)
    logs = site.one.log.read_text() + site.two.log.read_text()
    assert "Traceback" not in logs, logs
    assert max(statuses) < 500
    assert statuses[200] > statuses.total() / 3
    assert site.sql("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()") == [(0,)]
