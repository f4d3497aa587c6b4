"""Forty participants at once, against three workers on SQLite, with a restart in the middle."""

import json
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests
from selectolax.lexbor import LexborHTMLParser

from tests.support.participants import Page, Scripted, demo_paths, stored
from tests.support.running import serving
from tests.support.worked_out import expected_rows

pytestmark = [pytest.mark.slow, pytest.mark.database]


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    server, steps = SimpleNamespace(), threading.Semaphore(0)
    _, study = demo_paths(data)
    with ThreadPoolExecutor(40) as pool:
        with serving(data, workers=3) as first:
            server.url = first.url
            scripts = [Scripted(server, study, f"panel{number}", steps.release) for number in range(40)]
            running = [pool.submit(script.take_part) for script in scripts]
            assert all(steps.acquire(timeout=120) for _ in range(200))
        log = first.log.read_text()
        with serving(data, workers=3) as second:
            server.url = second.url
            people = [each.result() for each in running]
            assert "Traceback" not in log + second.log.read_text()
            assert any(person.outages for person in people)
            yield SimpleNamespace(people=people, data=data, server=second, study=study)


def test_everybody_is_stored_once_and_gets_a_code_of_their_own(crowd):
    rows = stored(crowd.data, "SELECT pseudonym, code FROM studies_participant WHERE completed IS NOT NULL")
    assert sorted(rows) == sorted((person.pseudonym, person.code) for person in crowd.people)
    assert stored(crowd.data, "SELECT count(*) FROM studies_participant") == [(40,)]
    assert stored(crowd.data, "SELECT count(*) FROM studies_answer") == [(40 * 3,)]


def test_conditions_are_balanced_over_tasks_and_places(crowd):
    trials = stored(
        crowd.data,
        "SELECT task_id, number, condition_id FROM studies_trial "
        "JOIN studies_stimulus s ON s.id = stimulus_id WHERE number > 1",  # the first is for practice
    )
    assert list(Counter((task, condition) for task, _, condition in trials).values()) == [20] * 8
    assert list(Counter((place, condition) for _, place, condition in trials).values()) == [20] * 8
    for person in crowd.people:
        assert [task["folders"] for task in person.tasks.values()].count(False) == 2


def test_every_event_is_stored_exactly_once(crowd):
    rows = stored(
        crowd.data,
        "SELECT pseudonym, sequence, number, kind, result FROM studies_event e "
        "JOIN studies_participant p ON p.id = e.participant_id JOIN studies_trial t ON t.id = trial_id",
    )
    sent = [
        (person.pseudonym, event["sequence"], event["trial"], event["kind"], event.get("result"))
        for person in crowd.people
        for event in person.events
    ]
    assert len(sent) == 40 * 5 * 10
    assert sorted(rows) == sorted(sent)


def test_the_marks_that_stand_are_those_last_made(crowd):
    rows = stored(
        crowd.data,
        "SELECT pseudonym, number, marks FROM studies_trial "
        "JOIN studies_participant p ON p.id = participant_id",
    )
    assert sorted(rows) == sorted(
        (person.pseudonym, number, str(task["marks"]))
        for person in crowd.people
        for number, task in person.tasks.items()
    )


def test_the_results_page_agrees_with_what_the_scripts_did(crowd):
    staff, link = requests.Session(), crowd.server.admin_link
    account = {"username": "admin", "password1": "tied-bundle", "password2": "tied-bundle"}
    form = staff.get(link)
    staff.post(form.url, Page(link, form.text).hidden | account)
    url = crowd.server.url + crowd.study.replace("/studies/", "/studies/manage/") + "results"
    page = LexborHTMLParser(staff.get(url).text)

    def numbers(table, title):
        rows = page.css("tbody")[table].css("tr")
        [row] = [row for row in rows if (row.css_first("bdi") or row.css_first("th")).text() == title]
        text = re.sub(r"n = \d+", "", " ".join(cell.text() for cell in row.css("td")))
        return [float(each) for each in re.findall(r"-?[\d.]+", text.replace("−", "-"))]

    plans = stored(
        crowd.data,
        "SELECT pseudonym, number, relevant FROM studies_trial "
        "JOIN studies_participant p ON p.id = participant_id "
        "JOIN studies_stimulus s ON s.id = stimulus_id JOIN studies_task t ON t.id = task_id",
    )
    expected = list(expected_rows(crowd.people, {(who, at): json.loads(each) for who, at, each in plans}))
    assert len(expected) == 6
    for title, means, gain, effect_and_p in expected:
        *compared, _count = numbers(1, title)
        # The page rounds.
        assert numbers(0, title) == pytest.approx(means, abs=0.501), title
        assert compared[:3] == pytest.approx(gain, abs=0.501), title
        assert compared[3:] == pytest.approx(effect_and_p, abs=0.0051), title
