import csv
import io
import json
from collections import defaultdict
from datetime import timedelta
from statistics import fmean
from zipfile import ZipFile

import pytest
from nltk.metrics.agreement import AnnotationTask
from pytest import approx
from scipy import stats
from selectolax.lexbor import LexborHTMLParser

from searchui.studies.design import demo
from searchui.studies.models import Judgment
from searchui.tuning.models import TestSet
from tests.support.scripted import add_participant, seconds


@pytest.fixture
def staff(sample, client, django_user_model):
    client.force_login(django_user_model.objects.create(username="staff", is_staff=True))
    return client


@pytest.fixture
def tasks(sample):
    return demo.demo_study("tasks", "")


@pytest.fixture
def rating(sample):
    return demo.demo_study("rating", "")


def page(client, study):
    found = LexborHTMLParser(client.get(f"{study.manage_url}results").text).css_first("main")
    return " ".join(found.text(separator=" ").split())


def files(client, study):
    with ZipFile(io.BytesIO(client.get(f"{study.manage_url}data.zip").getvalue())) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def rows(text, **wanted):
    return [row for row in csv.DictReader(io.StringIO(text)) if wanted.items() <= row.items()]


def test_only_staff_see_results(tasks, client):
    for ending in ("results", "data.zip", "panel-ids.csv", "check-code", "test-set", "withdraw"):
        assert client.get(tasks.manage_url + ending).url.startswith("/sign-in")


def test_with_too_few_participants_the_page_says_so_and_compares_nothing(staff, tasks):
    assert "Nobody has completed" in page(staff, tasks)
    assert rows(files(staff, tasks)["trials.csv"]) == []
    for number in range(4):
        add_participant(tasks, number)
    text = page(staff, tasks)
    assert "Too few participants: 4 completed" in text
    assert "against" not in text and "95%" not in text
    assert not any(row["low"] or row["p"] for row in rows(files(staff, tasks)["summary.csv"]))


def test_task_statistics_leave_out_practice_previews_dropouts_and_the_withdrawn(staff, tasks):
    for number in range(6):
        add_participant(tasks, number)
    left = add_participant(tasks, 50, completed=False)
    preview = add_participant(tasks, 60, preview=True)
    withdrawn = add_participant(tasks, 70)
    withdrawn.delete()
    plain, sidebar = ([seconds(number, second) for number in range(6)] for second in (0, 1))
    test = stats.ttest_rel(sidebar, plain)
    low, high = test.confidence_interval()

    text = page(staff, tasks)
    assert "Consented 7 Completed 6 Under way 1 Left unfinished 0" in text
    assert f"Time −23 s {low:.0f} to {high:.0f} {test.statistic / 6**0.5:.2f}".replace("-", "−") in text
    assert "SUS +5 all alike" in text
    assert "not yet evenly filled (3, 3, 0, 0)" in text
    assert "=1+1 <b>żółw</b>" in text

    found = files(staff, tasks)
    (row,) = rows(found["summary.csv"], statistic="difference", measure="seconds")
    assert [float(row[name]) for name in ("n", "low", "high", "p")] == approx([6, low, high, test.pvalue])
    assert [row["value"] for row in rows(found["summary.csv"], measure="sus")] == ["47.5", "52.5", "5.0"]
    assert len(rows(found["trials.csv"], counted="1")) == 6 * 4
    assert len(rows(found["events.csv"], participant=left.pseudonym, counted="0")) == 5 * 3
    assert preview.pseudonym not in str(found) and withdrawn.pseudonym not in str(found)


def test_the_download_is_explained_keeps_text_as_text_and_holds_no_secret(staff, tasks):
    person = add_participant(tasks, 0)
    tasks.panel_ids.create(participant=person, value="=panel-77")
    found = files(staff, tasks)
    for secret in ("panel-77", person.token, person.code, tasks.pk):
        assert secret not in str(found)
    for name in ("participants", "trials", "events", "judgments", "questionnaires", "summary"):
        section = found["codebook.md"].split(f"## {name}.csv")[1].split("##")[0]
        assert all(f"`{column}`" in section for column in next(csv.reader(io.StringIO(found[f"{name}.csv"]))))
    assert rows(found["questionnaires.csv"], when="end")[0]["answer"] == "'=1+1 <b>żółw</b>"

    task = json.loads(found["stimuli.json"])["tasks"][1]
    (mark,) = rows(found["events.csv"], task=str(task["id"]), kind="mark")
    assert int(mark["rank"]) == task["relevant"][0]
    assert "guitar" in str(task["results"][int(mark["rank"]) - 1]).lower()
    assert sorted(map(bool, task["folders"].values())) == [False, True]

    (row,) = rows(staff.get(f"{tasks.manage_url}panel-ids.csv").getvalue().decode("utf-8-sig"))
    assert (row["panel_id"], row["participant"]) == ("'=panel-77", person.pseudonym)
    assert "'007" in found["codebook.md"] and "'007" in page(staff, tasks)


def test_a_completion_code_is_known_only_once_it_is_earned(staff, tasks):
    for person, known in ((add_participant(tasks, 0), True), (add_participant(tasks, 1, False), False)):
        reply = staff.post(f"{tasks.manage_url}check-code", {"code": f" {person.code.lower()}"}, follow=True)
        assert ("That code belongs" in reply.text) == known


def test_the_raw_judgments_give_the_pages_statistics(staff, rating):
    for number in range(6):
        add_participant(rating, number)
    found, text = files(staff, rating), page(staff, rating)
    useful = rows(found["judgments.csv"], condition="lingo", question="useful")
    votes = defaultdict(lambda: defaultdict(list))
    for row in useful:
        votes[row["participant"]][row["task"]].append(row["answer"] == "yes")
    means = [fmean(map(fmean, own.values())) * 100 for own in votes.values()]
    low, high = stats.ttest_1samp(means, 0).confidence_interval()
    assert f"called useful. {fmean(means):.0f}% {low:.0f} to {high:.0f}" in text

    alpha = AnnotationTask(
        [(row["participant"], row["task"] + "/" + row["folder"], row["answer"]) for row in useful]
    )
    assert f"The folder is useful {alpha.alpha():.2f}".replace("-", "−") in text
    (row,) = rows(found["summary.csv"], condition="lingo", folder_rank="3")
    assert float(row["value"]) == approx(
        fmean(r["answer"] == "yes" for r in useful if r["folder_rank"] == "3")
    )

    Judgment.objects.update(meaningful=True)
    assert "The label is meaningful undefined the ratings never vary" in page(staff, rating)


def test_what_most_raters_confirm_becomes_one_test_set(staff, rating):
    url = f"{rating.manage_url}test-set"
    assert "No test set was made" in staff.post(url, follow=True).text
    people = [add_participant(rating, number) for number in (0, 2, 4)]
    stimulus = people[0].trials.first().stimulus
    Judgment.objects.update(useful=False)
    votes = [["yes", "yes", "yes", "no"], ["yes", "yes", "partly", "yes"], ["yes", "no", "no", "no"]]
    for person, own in zip(people, votes, strict=True):
        judged = Judgment.objects.filter(trial__participant=person, trial__stimulus=stimulus)
        judged.filter(folder="1").update(useful=True, belongs=dict(enumerate(own)))
        judged.filter(folder="2").update(useful=person != people[0], belongs={0: "yes", 1: "yes"})
        judged.filter(folder="3").update(useful=person == people[0], belongs={9: "yes"})
    assert staff.post(url).url == staff.post(url).url
    (query,) = TestSet.objects.get().queries()
    assert query.subtopics == {0: stimulus.sheet[0]["label"], 1: stimulus.sheet[1]["label"]}
    assert len(query.documents) == len(stimulus.task.result_set.hits)


def test_own_questions_are_compared_after_conditions_and_may_be_skipped(staff, tasks):
    people = [add_participant(tasks, number) for number in range(6)]
    easy = tasks.questions.create(text="It was easy", when="condition")
    often = tasks.questions.create(text="I search often", when="start")
    for number, person in enumerate(people[:5]):
        person.answers.create(when="start", values={often.item: number + 1})
        for second, answer in enumerate(person.answers.filter(when="condition")):
            answer.values[easy.item] = number + 1 if second else 2
            answer.save()
    text = page(staff, tasks)
    assert "2.0 all alike, n = 5 3.0 1.0 to 5.0, n = 5" in text
    assert "It was easy +1.0 −1.0 to +3.0 +0.63 0.230 5" in text
    assert "I search often 5 answers Mean agreement, from 1 to 5: 3.0 (1.0 to 5.0)" in text


def test_a_test_set_needs_three_raters_of_the_same_folders(staff, rating):
    url = f"{rating.manage_url}test-set"
    for number in range(4):  # two under each condition
        add_participant(rating, number)
        assert "No test set was made" in staff.post(url, follow=True).text
    add_participant(rating, 4)
    staff.post(url)
    assert TestSet.objects.count() == 1


@pytest.mark.parametrize("raters", [2, 3, 4])
def test_a_pilot_shows_its_agreement_as_the_download_has_it(staff, rating, raters):
    for number in range(raters):
        assert ("Agreement between raters" in page(staff, rating)) == (number > 1)
        add_participant(rating, 2 * number)
    row, _ = rows(files(staff, rating)["summary.csv"], statistic="alpha", measure="useful")
    value, low, high = (f"{round(float(row[name]), 2) + 0:.2f}" for name in ("value", "low", "high"))
    assert f"The folder is useful {value} {low} to {high}".replace("-", "−") in page(staff, rating)


def test_the_time_runs_to_the_end_that_closed_the_task(staff, tasks):
    trial = add_participant(tasks, 0).trials.get(number=1)
    trial.events.filter(kind="end").delete()
    # A Finish that failed, the one that worked, and one from a tab that was left open.
    for second, arrival in ((20, -30), (50, -1), (300, 250)):
        trial.events.create(
            participant=trial.participant,
            sequence=1000 + second,
            kind="end",
            client_time=trial.started + timedelta(seconds=second),
            server_time=trial.finished + timedelta(seconds=arrival),
        )
    (row,) = rows(files(staff, tasks)["trials.csv"], trial="1")
    assert float(row["seconds"]) == 50


def test_the_panels_own_code_is_known(staff, tasks):
    url = f"{tasks.manage_url}check-code"
    assert "Nobody who completed" in staff.post(url, {"code": "-"}, follow=True).text
    tasks.panel_code = "c1-Ab7"
    tasks.save()
    assert "which everybody gets" in staff.post(url, {"code": "c1-Ab7 "}, follow=True).text


def test_staff_can_withdraw_somebody_by_their_panel_id(staff, tasks):
    leaving, staying = add_participant(tasks, 0), add_participant(tasks, 1)
    tasks.panel_ids.create(participant=leaving, value="one")
    for typed, said in (("", "Nothing was deleted"), ("two", "Nothing was deleted"), (" one", "is deleted")):
        assert said in staff.post(f"{tasks.manage_url}withdraw", {"panel_id": typed}, follow=True).text
    assert list(tasks.participants.all()) == [staying]
