import json
import re
from collections import Counter
from datetime import timedelta
from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from searchui.search.models import ResultSet
from searchui.search.models.hits import HitBatch, batches_of, store_batches
from searchui.studies.design import demo, editing, launching
from searchui.studies.models import Answer, Event, Judgment, PanelId, Participant, Trial
from searchui.studies.results import download
from searchui.studies.taking.plan import latin_square, plan, slot_count
from tests.support.participants import Page


@pytest.fixture
def study(sample):
    return demo.demo_study("tasks", "")


@pytest.fixture
def rating(sample):
    return demo.demo_study("rating", "")


class Person:
    def __init__(self, study, query="", client=None):
        self.client, self.base = client or Client(), study.get_absolute_url()
        self.get(query)
        if "ticket" in self.page.hidden:
            self.read(self.client.post(self.base + query, self.page.hidden, follow=True))
        self.who = self.page.hidden.get("who")

    def read(self, reply):
        self.status = reply.status_code
        self.page = Page(reply.request["PATH_INFO"], reply.text)
        return self.page

    def get(self, path):
        return self.read(self.client.get(self.base + path, follow=True))

    def answer(self, **changes):
        form = self.page.hidden | {name: values[0] for name, values in self.page.choices.items()} | changes
        return self.read(self.client.post(f"{self.base}step", form, follow=True))

    def go_to(self, step):
        while self.page.step and not self.page.step.startswith(step):
            self.answer()
        return self.page

    def send(self, *events):
        usual = {
            "trial": 1,
            "client": "a",
            "sequence": 1,
            "kind": "more",
            "client_time": "2026-01-01T10:00:00Z",
        }
        batch = [usual | event for event in events]
        return self.client.post(f"{self.base}events?who={self.who}", batch, content_type="application/json")


@pytest.mark.parametrize("conditions", range(1, 7))
def test_a_round_of_slots_balances_order_carry_over_and_pairing(conditions):
    square = latin_square(conditions)
    follows = Counter(pair for row in square for pair in pairwise(row))
    assert len(follows) == conditions * (conditions - 1)
    assert len(set(follows.values())) <= 1
    for tasks in (1, conditions, 2 * conditions + 1):
        plans = [plan(slot, tasks, conditions) for slot in range(slot_count(conditions))]
        assert all(sorted(task for task, _ in each) == list(range(tasks)) for each in plans)
        pairs = Counter(pair for each in plans for pair in each)
        assert list(pairs.values()) == [len(square)] * (tasks * conditions)


def test_nothing_is_stored_before_consent_or_on_declining(study, client):
    link = study.get_absolute_url()
    assert "I agree" in client.get(f"{link}?PROLIFIC_PID=abc").text
    assert "Nothing was recorded" in client.get(f"{link}declined").text
    assert client.post(f"{link}events", [{}], content_type="application/json").status_code == 410
    assert client.get(f"{link}task/1", follow=True).request["PATH_INFO"] == link
    assert not Participant.objects.exists()
    assert not PanelId.objects.exists()


def test_consent_counts_once_and_only_for_the_text_that_was_shown(study, client):
    link = study.get_absolute_url()
    old = Page(link, client.get(link).text).hidden
    editing.set_consent(study, "New terms.")
    reply = client.post(link, old)
    assert "New terms." in reply.text
    assert not Participant.objects.exists()
    for _ in range(2):  # the first reply, with its cookie, is lost
        Client().post(link, Page(link, reply.text).hidden)
    assert Participant.objects.get().consent.number == 2


def test_a_panel_id_resumes_anywhere_and_never_as_somebody_else(study):
    first = Person(study, "?PROLIFIC_PID=one")
    first.go_to("task-2")
    again = Person(study, "?PROLIFIC_PID=one")
    assert (again.who, again.page.step) == (first.who, "task-2-0")
    other = Person(study, "?PROLIFIC_PID=two", first.client)
    assert other.who != first.who
    assert first.send({}).status_code == 410  # from a tab left open
    assert Person(study, "?PROLIFIC_PID={{%PROLIFIC_PID%}}").status == 400
    assert Participant.objects.count() == 2


def test_an_abandoned_slot_is_refilled_and_a_completed_one_is_not(study):
    people = [Person(study) for _ in range(3)]
    people[0].go_to("the end")
    Participant.objects.filter(slot__lt=2).update(last_seen=timezone.now() - timedelta(hours=2))
    Person(study), Person(study)
    assert [each.slot for each in Participant.objects.all()] == [0, 1, 2, 1, 3]


def test_previews_are_for_staff_and_take_no_slot(study, admin_client):
    Person(study, "?preview=1", admin_client)
    Person(study, "", admin_client)
    assert "Leave preview" not in Client().get(f"{study.get_absolute_url()}?preview=1", follow=True).text
    assert list(Participant.objects.values_list("preview", "slot")) == [(True, 0), (False, 0)]


def test_a_draft_opens_only_as_a_preview(study, admin_client):
    draft = editing.copy(study)
    assert Person(draft).status == 404
    assert Person(draft, "?preview=1", admin_client).status == 404
    admin_client.post(reverse("study-design-preview", args=[draft.pk]))
    assert "completion code" in Person(draft, "?preview=1", admin_client).go_to("the end").text


def test_no_url_of_the_study_shows_folders_under_the_list_condition(study):
    person = Person(study)
    plain = person.go_to("task-2")
    trial = Trial.objects.get(number=2)
    assert not trial.stimulus.condition.has_folders
    for query in ("folder=1", "folder=other", "view=map", "view=graph", "like=1", "regroup=remix"):
        assert person.get(f"task/2?{query}").links == plain.links
    for query in ("", "by=site", "find=car"):
        page = person.get(f"task/2?{query}")
        assert not any("folder=" in link for link in page.links)
        assert not re.search("folder|topic", strip_tags(page.text), re.IGNORECASE)
    for number in (1, 4):  # over, and not yet reached: both have folders
        assert person.get(f"task/{number}?folder=1").path == plain.path


def test_a_task_page_links_only_into_the_study_and_names_no_stored_set(study):
    person = Person(study)
    person.go_to("task-1")
    stimulus = Trial.objects.get(number=1).stimulus
    for path in ("task/1", "task/1?folder=1&view=map", "task/1?by=site", "task/1/0"):
        page = person.get(path)
        assert person.status == 200
        assert [link for link in page.links if not link.startswith((person.base, "#"))] == []
        assert stimulus.clustering_id not in page.text
        assert stimulus.task.result_set_id not in page.text


def test_a_rater_cannot_tell_the_condition(rating):
    people = [Person(rating), Person(rating)]
    pages = [person.go_to("rate") for person in people]
    assert len({trial.stimulus.condition for trial in Trial.objects.filter(number=1)}) == 2
    assert pages[0].links == pages[1].links
    assert pages[0].step == pages[1].step
    assert not any("lingo" in page.text.lower() or "<meter" in page.text for page in pages)
    assert people[0].get("task/1").step == pages[0].step


def test_a_repeated_or_incomplete_rating_stores_nothing_more(rating):
    person = Person(rating)
    first = person.go_to("rate")
    assert "Choose an answer" in person.answer(useful="").text
    assert not Judgment.objects.exists()
    second = person.answer(useful="no")
    person.page = first
    assert person.answer().step == second.step
    judgment = Judgment.objects.get()
    assert (judgment.meaningful, judgment.useful) == (True, False)
    assert judgment.belongs == {str(at): "yes" for at in judgment.trial.stimulus.sheet[0]["results"]}


def test_bad_events_are_refused_without_the_good_ones_beside_them(study):
    person = Person(study)
    person.go_to("task-1")
    bad = [{"trial": 2}, {"kind": "x"}, {"kind": "mark"}, {"result": 999}, {"sequence": 2**70}]
    bad += [{"client_time": [1]}, {"client_time": "0001-01-01T00:00+05:00"}, {"folder": "=1+1"}]
    assert person.send(*bad, {}).json()["refused"] == len(bad)
    assert person.send(*[{}] * 201).status_code == 413
    path = f"{person.base}events?who={person.who}"
    assert person.client.post(path, "{", content_type="application/json").status_code == 400
    assert Event.objects.count() == 1


def test_a_form_sent_as_events_is_refused_after_the_csrf_check_has_read_it(study):
    person = Person(study, client=Client(enforce_csrf_checks=True))
    reply = person.client.post(f"{person.base}events?who={person.who}", person.page.hidden)
    assert reply.status_code == 400


@pytest.mark.parametrize("by_code", [False, True])
def test_withdrawal_deletes_one_participant_wholly_even_after_closing(study, by_code):
    person, other = Person(study, "?PROLIFIC_PID=one"), Person(study)
    person.go_to("task-1")
    person.send({})
    [code] = person.go_to("the end").all(r'id="completion-code">(\w+)')
    launching.close(study)
    assert Client().post(f"{person.base}withdraw", {"code": "WRONG"}).status_code == 404
    client, form = (
        (Client(), {"code": f" {code.lower()} "}) if by_code else (person.client, {"who": person.who})
    )
    assert "You have withdrawn" in client.post(f"{person.base}withdraw", form).text
    assert {trial.participant.pseudonym for trial in Trial.objects.all()} == {other.who}
    assert not any(table.objects.exists() for table in (Event, Answer, PanelId))


def test_a_closed_study_takes_nothing_more_but_still_shows_a_code(study):
    done, busy = Person(study), Person(study)
    done.go_to("the end")
    busy.go_to("task-1")
    launching.close(study)
    assert "is closed" in busy.answer().text
    assert busy.send({}).status_code == Person(study).status == 410
    assert "before you finished" in busy.get("").text
    assert "completion code" in done.get("step").text


def test_a_panel_id_cannot_withdraw_even_by_finishing_the_study(study, admin_client):
    owner = Person(study, "?PROLIFIC_PID=one")
    code = Participant.objects.get().code
    assert code in owner.page.text
    stranger = Person(study, "?PROLIFIC_PID=one")
    shown = [stranger.page, stranger.get("withdraw"), stranger.get(""), stranger.get("step")]
    shown.append(stranger.go_to("the end"))
    assert not any(code in page.text for page in shown)
    [receipt] = stranger.page.all(r'id="completion-code">(\w+)')
    for form in ({"who": stranger.who}, {"code": receipt}):
        stranger.client.post(f"{stranger.base}withdraw", form)
    assert Participant.objects.exists()
    checked = admin_client.post(f"{study.manage_url}check-code", {"code": receipt}, follow=True)
    assert "That code belongs" in checked.text

    assert code in owner.get("?PROLIFIC_PID=one").text  # their own link takes nothing from them
    assert "You have withdrawn" in stranger.client.post(f"{stranger.base}withdraw", {"code": code}).text


@pytest.mark.parametrize("state", ["completed", "closed"])
def test_a_panel_id_opens_nothing_once_the_study_is_over(study, client, state):
    link = f"{study.get_absolute_url()}?PROLIFIC_PID=one"
    form = Page(link, client.get(link).text).hidden
    owner = Person(study, "?PROLIFIC_PID=one")
    owner.go_to("the end") if state == "completed" else launching.close(study)
    participant = Participant.objects.get()
    for reply in (client.get(link, follow=True), client.post(link, form, follow=True)):
        assert state in reply.text
        assert not any(secret in reply.text for secret in (participant.code, participant.receipt, owner.who))
    assert "sheaf_participant" not in client.cookies


def test_agreeing_again_under_a_taken_panel_id_only_resumes(study, client):
    link = f"{study.get_absolute_url()}?PROLIFIC_PID=one"
    form = Page(link, client.get(link).text).hidden
    owner = Person(study, "?PROLIFIC_PID=one")
    assert owner.who in client.post(link, form, follow=True).text
    client.post(f"{owner.base}withdraw", {"who": owner.who})
    assert Participant.objects.count() == 1


@pytest.mark.parametrize("reached", ["task-2", "the end"])
def test_the_next_person_at_a_computer_can_start_as_someone_else(study, reached):
    last = Person(study)
    last.go_to(reached)
    asked = last.get("")
    assert "start as someone else" in asked.text and not asked.step
    assert Participant.objects.get().code not in asked.text
    last.client.post(f"{last.base}hand-over")
    assert Person(study, client=last.client).who != last.who
    assert Participant.objects.count() == 2


def test_the_panels_parameters_are_those_that_the_designer_named(study, admin_client):
    draft = editing.copy(study)
    settings = {"title": "T", "abandon_minutes": 60}
    for bad in ("id=7", "preview", "id completed"):
        reply = admin_client.post(f"{draft.manage_url}settings", settings | {"panel_parameters": bad})
        assert reply.status_code == 400
    admin_client.post(f"{draft.manage_url}settings", settings | {"panel_parameters": "participant, hit wave"})
    launching.launch(draft)
    assert "?participant=…&amp;hit=…&amp;wave=…" in admin_client.get(draft.manage_url).text
    first = Person(draft, "?participant=007&hit=H1&wave=[wave]&email=a@example.org&PROLIFIC_PID=x")
    assert Person(draft, "?participant=007&hit=H2").who == first.who
    assert Person(draft, "?participant=%25ID%25").status == 400
    ids = admin_client.get(f"{draft.manage_url}panel-ids.csv").getvalue().decode("utf-8-sig")
    assert ids.splitlines() == [
        '"panel_id","participant","completed","hit","wave"',
        f'"\'007","{first.who}","","H1",""',
    ]


def test_the_list_condition_has_find_and_sites_like_the_other(study):
    task = study.tasks.filter(practice=False).first()
    hits = [hit | {"url": f"https://site{n % 2}.example/{n}"} for n, hit in enumerate(task.result_set.hits)]
    HitBatch.objects.filter(result_set=task.result_set).delete()
    store_batches(task.result_set_id, batches_of(hits))
    shown = []
    for person in (Person(study), Person(study)):
        first = person.go_to("task-2")
        assert 'id="find"' in first.text and 'id="by-site"' in first.text
        pages = [person.get(f"task/2?{query}") for query in ("by=site&site=site1.example", "find=fender")]
        shown.append([page.all(r'data-position="(\d+)"') for page in pages])
    trials = Trial.objects.filter(number=2)
    assert [(each.stimulus.task, each.stimulus.condition.has_folders) for each in trials] == [
        (task, False),
        (task, True),
    ]
    (site, found), (site_with_folders, found_with_folders) = shown
    assert site == site_with_folders == [str(position) for position in range(1, 40, 2)]
    assert 0 < len(found) < 20 and set(found) <= set(found_with_folders)


@pytest.mark.parametrize("kind", ["rating", "tasks"])
def test_neither_participants_nor_the_download_see_a_files_name(sample, admin_client, kind):
    study = editing.create(kind)
    editing.set_consent(study, "May we?")
    for query in ("jaguar", "apple"):
        content = json.dumps([{"title": hit.title, "text": hit.text} for hit in demo.search(query).records])
        admin_client.post("/upload", {"file": SimpleUploadedFile(f"hush-{query}.json", content.encode())})
    for found in ResultSet.objects.exclude(upload=None):
        editing.add_task(study, found, prompt="Find it.")
    launching.launch(study, show_private=True)
    assert "hush-jaguar" in admin_client.get(study.manage_url).text
    person = Person(study)
    while person.page.step:
        assert "hush" not in person.page.text and "“<bdi></bdi>”" not in person.page.text
        if person.page.step.startswith("task"):
            assert '"auto"></a>' not in person.get(f"task/{person.page.step[5]}?folder=1").text
        person.answer()
    download.write_zip(study, file := BytesIO())
    with ZipFile(file) as archive:
        assert not any(b"hush" in archive.read(name) for name in archive.namelist())


def test_a_page_learns_what_is_stored_and_a_second_tab_adds_no_end(study):
    person = Person(study)
    person.go_to("task-1")
    assert person.send({"kind": "mark", "result": 3}).json() == {
        "refused": 0,
        "step": "task-1-0",
        "marks": [3],
    }
    person.send({"kind": "end", "sequence": 2})
    person.answer()
    assert person.send({"kind": "end", "client": "b"}).json()["step"] == "begin-2-0"
    assert Event.objects.filter(kind="end").count() == 1
    seen = Participant.objects.get().last_seen
    person.send()
    assert Participant.objects.get().last_seen == seen


def test_a_closed_or_deleted_study_is_called_so(study):
    person = Person(study)
    person.go_to("task-1")
    launching.close(study)
    for path in ("", "step", "task/1", "task/1/0"):
        assert "is closed" in person.get(path).text and "expired" not in person.page.text
    editing.delete(study, study.title)
    for path in ("", "step", "task/1", "withdraw"):
        assert "the study has been deleted" in person.get(path).text and person.status == 404
    assert person.client.get(f"{person.base}task/1", headers={"HX-Request": "true"})["HX-Redirect"]


def test_the_bare_address_leads_staff_to_their_studies_and_lists_none_to_others(study, client, admin_client):
    assert admin_client.get("/studies/").url == "/studies/manage/"
    reply = client.get("/studies/")
    assert reply.status_code == 200 and "its own link" in reply.text and study.pk not in reply.text
