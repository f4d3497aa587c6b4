from datetime import timedelta
from io import StringIO

import pytest
from django.contrib import admin
from django.core.management import call_command
from django.db.models import ProtectedError
from django.utils import timezone

from searchui.search import presets
from searchui.search.models import Preset, ResultSet
from searchui.search.sets.clusterings import VERSION
from searchui.search.sets.expiry import delete_expired
from searchui.search.sets.making import run_search
from searchui.sources.models import Source
from searchui.studies.design import defaults, demo, editing, launching
from searchui.studies.models import Participant, Stimulus, Study


@pytest.fixture
def staff(sample, client, django_user_model):
    client.force_login(django_user_model.objects.create(username="staff", is_staff=True))
    return client


@pytest.fixture
def draft(sample):
    """A task study that is ready to launch."""
    study = editing.create("tasks")
    editing.set_consent(study, "May we?")
    for query in ("jaguar", "apple"):
        editing.add_task(study, demo.search(query), prompt="Find it.", relevant=[1, 2])
    return study


def frozen(study):
    study = Study.objects.get(pk=study.pk)
    return [
        (study.title, study.state),
        list(study.conditions.values("name", "algorithm", "options", "preset_number")),
        list(study.tasks.values("prompt", "relevant", "practice")),
        [list(task.result_set.hits) for task in study.tasks.all()],
        list(study.questions.values()),
        list(Stimulus.objects.filter(task__study=study).values("pk", "sheet", "clustering__folders")),
    ]


def publish(algorithm):
    preset = presets.default_preset()
    presets.publish(presets.save_draft(preset.live, algorithm, {}).version, replacing=preset.live.number)


def test_only_staff_design_studies(draft, client, django_user_model):
    assert client.get(draft.manage_url).url.startswith("/sign-in")
    client.force_login(django_user_model.objects.create(username="reader"))
    assert client.post(f"{draft.manage_url}delete").status_code == 403
    assert Study.objects.exists()


def test_a_new_study_says_what_it_lacks_and_does_not_launch(staff):
    page = staff.post("/studies/manage/new", {"kind": "tasks"}, follow=True)
    study = Study.objects.get()
    assert "Add 2 more tasks" in page.text and defaults.CONTACT in launching.obstacles(study)[-1]
    staff.post(f"{study.manage_url}launch")
    assert Study.objects.get().is_draft


def test_launch_takes_the_preset_as_published_then_and_later_tuning_changes_nothing(draft):
    launching.freeze(draft)
    publish("stc")
    launching.launch(draft)
    stimuli = Stimulus.objects.filter(task=draft.tasks.first())
    assert [(each.clustering.algorithm, bool(each.clustering.found.clusters)) for each in stimuli] == [
        ("", False),
        ("stc", True),
    ]
    assert (draft.version, draft.conditions.last().preset_number) == (VERSION, 2)
    before = frozen(draft)
    publish("lingo")
    launching.launch(draft)
    assert frozen(draft) == before


def test_no_form_changes_or_deletes_a_launched_study(draft, staff):
    launching.launch(draft)
    before, task = frozen(draft), draft.tasks.first()
    for path, data in {
        "settings": {"title": "Other", "abandon_minutes": 30},
        "conditions": {"preset": Preset.objects.get(default=False).pk},
        f"conditions/{draft.conditions.first().pk}/remove": {},
        "tasks": {"stored": "sample:bank"},
        f"tasks/{task.pk}": {"prompt": "Other"},
        f"tasks/{task.pk}/remove": {},
        "questions": {"text": "Why?", "kind": "text", "when": "end"},
    }.items():
        assert "cannot be changed" in staff.post(draft.manage_url + path, data, follow=True).text, path
    assert (
        "Close the study" in staff.post(f"{draft.manage_url}delete", {"title": draft.title}, follow=True).text
    )
    assert frozen(draft) == before
    assert not [model for model in admin.site._registry if model._meta.app_label == "studies"]


def test_clean_up_and_deleted_sources_or_presets_leave_a_study_alone(draft):
    launching.launch(draft)
    before = frozen(draft)
    ResultSet.objects.update(created=timezone.now() - timedelta(days=400))
    delete_expired()
    Source.objects.all().delete()
    Preset.objects.all().delete()
    assert frozen(draft) == before
    assert ResultSet.objects.count() == 2
    with pytest.raises(ProtectedError):
        ResultSet.objects.all().delete()


def test_no_ordinary_link_opens_a_studys_folders(draft, staff):
    launching.launch(draft)
    folders = Stimulus.objects.last().clustering
    assert staff.get(f"/results/{folders.result_set_id}/{folders.pk}").status_code == 410


def test_private_results_are_shown_only_after_the_researcher_confirms(draft, staff, collect):
    collect(["secret plan", "secret map"], public=False)
    editing.add_task(draft, run_search("secret", [Source.objects.get(name="notes")], 50), prompt="Find it.")
    study = editing.copy(draft)
    url = f"{study.manage_url}launch"
    assert "“secret” come from a private source" in staff.get(url).text
    staff.post(url)
    assert Study.objects.get(pk=study.pk).is_draft
    staff.post(url, {"show_private": "on"})
    assert Study.objects.get(pk=study.pk).is_open


def test_an_amended_consent_is_a_new_version_and_participants_keep_theirs(draft):
    launching.launch(draft)
    draft.participants.create(consent=draft.consent, slot=0)
    for _ in range(2):
        editing.set_consent(draft, "May we, please?")
    assert (draft.consent.number, draft.consent.text) == (2, "May we, please?")
    assert Participant.objects.get().consent.text == "May we?"


def test_deleting_takes_the_title_and_spares_a_copy(draft):
    launching.launch(draft)
    participant = draft.participants.create(consent=draft.consent, slot=0)
    participant.trials.create(stimulus=Stimulus.objects.first(), number=0)
    copy = editing.copy(draft)
    assert frozen(copy)[1:3] == frozen(draft)[1:3]
    launching.close(draft)
    with pytest.raises(editing.DesignError, match="title"):
        editing.delete(draft, "yes")
    editing.delete(draft, draft.title)
    assert not Participant.objects.exists()
    assert ResultSet.objects.filter(owner="study").count() == 2
    launching.launch(copy)
    assert copy.is_open


def test_a_search_without_results_or_sent_twice_adds_no_task(draft, staff):
    for query, message in {"zzzzqq": "no results", "jaguar": "already has"}.items():
        page = staff.post(
            f"{draft.manage_url}tasks", {"q": query, "tab": "sample", "limit": 100}, follow=True
        )
        assert message in page.text
    assert draft.tasks.count() == 2


def test_the_demo_prints_two_open_studies_without_participants_and_only_once(data):
    for _ in range(2):
        call_command("demo_study", stdout=(printed := StringIO()))
    rating, tasks = Study.objects.order_by("kind")
    assert all(each.is_open and each.get_absolute_url() in printed.getvalue() for each in (rating, tasks))
    assert not Participant.objects.exists()
    stimuli = Stimulus.objects.filter(task__study=rating)
    assert len(stimuli) == 8
    assert {each.clustering.algorithm for each in stimuli} == {"lingo", "semantic-lingo"}
    assert {each.clustering.found.languages[0] for each in stimuli} == {"en", "pl"}
    for stimulus in stimuli:
        for row, folder in zip(stimulus.sheet, stimulus.clustering.found.clusters[:10], strict=True):
            assert row["label"] == folder.label and set(row["results"]) <= set(folder.documents)
            assert len(row["results"]) == min(8, len(folder.documents))
    assert [len(task.relevant) for task in tasks.tasks.all()] == [4, 6, 7, 5, 6]


def test_a_source_made_private_after_its_results_were_added_needs_confirming_too(draft):
    Source.objects.filter(name="sample").update(public=False)
    with pytest.raises(editing.DesignError, match="private"):
        launching.launch(draft)


def test_a_rating_study_goes_through_its_pages_from_draft_to_deletion(staff):
    url = staff.post("/studies/manage/new", {"kind": "rating"}).url
    settings = {"title": "Mine", "folders_to_rate": 3, "results_to_rate": 2, "abandon_minutes": 30}
    staff.post(f"{url}settings", settings)
    staff.post(f"{url}consent", {"text": "May we?"})
    staff.post(f"{url}tasks", {"stored": "sample:zamek"})
    study = Study.objects.get()
    assert "Malborku" in staff.get(f"{url}tasks/{study.tasks.get().pk}").text
    assert "no folders to rate" in staff.post(f"{url}conditions", {"preset": ""}, follow=True).text
    staff.post(f"{url}launch")
    assert [len(folder["results"]) for folder in Stimulus.objects.get().sheet] == [2, 2, 2]
    study.participants.create(consent=study.consent, slot=0)
    assert "1 participant is under way" in staff.get(f"{url}close").text
    assert "Open again" in staff.post(f"{url}close", follow=True).text
    assert "its 1 participant." in staff.get(f"{url}delete").text
    staff.post(f"{url}delete", {"title": "Mine"})
    assert not Study.objects.exists()


def test_a_copy_keeps_every_setting(draft):
    changed = {"panel_code": "C0DE", "panel_parameters": "id wave", "abandon_minutes": 7, "sus": False}
    editing.change(draft, **changed)
    launching.launch(draft)
    copy = editing.copy(draft)
    assert {name: getattr(copy, name) for name in changed} == changed
    assert copy.is_draft and not copy.launched


def test_a_question_can_be_edited_until_launch(draft, staff):
    asked = {"text": "How often?", "kind": "choice", "when": "end", "choices": "Daily\nWeekly"}
    for text in ("How often?", "Why?"):
        staff.post(f"{draft.manage_url}questions", asked | {"text": text})
    url = f"{draft.manage_url}questions/{draft.questions.first().pk}"
    assert f'href="{url}"' in staff.get(draft.manage_url).text
    assert "Daily\nWeekly</textarea>" in staff.get(url).text
    assert "already asks" in staff.post(url, asked | {"text": "Why?"}).text
    staff.post(url, asked | {"choices": "Daily\nNever", "required": "on"})
    launching.launch(draft)
    assert "cannot be changed" in staff.post(url, asked).text
    assert list(draft.questions.values_list("text", "choices", "required")) == [
        ("How often?", ["Daily", "Never"], True),
        ("Why?", ["Daily", "Weekly"], False),
    ]


def test_an_algorithm_is_a_condition_without_a_preset(draft, staff):
    url, option = f"{draft.manage_url}conditions", '<option value="lingo">'
    assert option in staff.get(draft.manage_url).text
    for value in ("lingo", "lingo", "no-such", "999"):
        staff.post(url, {"preset": value})
    assert option not in staff.get(draft.manage_url).text
    editing.add_task(draft, demo.search("bank"), prompt="Find it.")
    launching.launch(draft)
    assert draft.conditions.count() == 3
    assert {each.clustering.algorithm for each in draft.conditions.get(name="Lingo").stimuli.all()} == {
        "lingo"
    }


def test_removing_a_task_asks_first_and_says_what_goes(draft, staff):
    url = f"{draft.manage_url}tasks/{draft.tasks.first().pk}/remove"
    assert "your pick of 2 relevant results" in staff.get(url).text
    assert draft.tasks.count() == 2
    staff.post(url)
    assert draft.tasks.count() == 1
