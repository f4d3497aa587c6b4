"""When the app goes deep, how a set's vectors are kept, and the jobs that make them."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

import clustering
from clustering.meaning.encoder import Encoder
from searchui.documents import bundled_sample, jobs
from searchui.documents.models import Job
from searchui.documents.preset_files import Tuning
from searchui.documents.record import as_documents
from searchui.limits import Refused
from searchui.search import presets
from searchui.search.models import EncodingJob, ResultSet, Vectors
from searchui.search.sets import depth, storage_limit, uploads, vectors
from searchui.search.sets.expiry import delete_expired
from searchui.studies.design import demo, editing, launching
from searchui.studies.models import Stimulus
from searchui.tuning.evidence import optimiser, runs, testsets
from tests.support.visiting import delete_upload

pytestmark = pytest.mark.usefixtures("sample")

FILE = next(file for file in bundled_sample.files() if file.stem == "jaguar").read_bytes()


@pytest.fixture
def passes(models, monkeypatch):
    """The number of hits in each pass of the encoder over some."""
    sizes, encode = [], clustering.meaning.choice.encode_with

    def counted(model, documents, progress):
        sizes.append(len(documents))
        return encode(model, documents, progress)

    for module in ("algorithms", "meaning.choice"):
        monkeypatch.setattr(f"clustering.{module}.encode_with", counted)
    return sizes


@pytest.fixture
def in_jobs(models, monkeypatch):
    """Any set is too large to encode within a request."""
    monkeypatch.setattr(depth, "SHORT_ENCODING_SECONDS", 0)


def search(client, query="jaguar"):
    return client.get("/search", {"q": query, "source": "sample"}, follow=True)


def upload(client):
    return client.post("/upload", {"file": SimpleUploadedFile("jaguar.jsonl", FILE)}, follow=True)


def ask(client, page, **form):
    return client.post(page.context["depth_url"], form, follow=True)


def depth_of(page):
    return page.context["clustering"].depth


def state_of(page):
    return page.context["notice"] and page.context["notice"].state


def publish(**options):
    preset = presets.default_preset()
    draft = presets.save_draft(preset.live, "semantic-lingo", options).version
    presets.publish(draft, replacing=preset.live.number)
    return draft


def test_files_and_other_languages_go_deep_unasked(client, models, started):
    pages = [search(client), search(client, "zamek"), upload(client)]
    assert list(map(depth_of, pages)) == ["quick", "deep", "deep"]
    assert not any(map(state_of, pages)) and not started


def test_a_few_foreign_results_do_not_have_all_texts_read_again(client, collect, monkeypatch):
    german = "Der Fuchs ist ein Tier, das in den Wäldern lebt und auch nicht selten ist: fox"
    collect([*(f"The red fox of the hill number {number}" for number in range(20)), german])
    monkeypatch.setattr(vectors, "model_for", lambda *_, **__: pytest.fail("They were read again."))
    page = client.get("/search?q=fox&source=notes", follow=True)
    assert page.context["clustering"].found.languages == ["en", "de"]
    assert depth_of(page) == "quick"


def test_too_much_text_stays_quick(client, models, monkeypatch):
    monkeypatch.setattr(depth, "SEARCH_SECONDS", 0.01)
    monkeypatch.setattr(depth, "FILE_SECONDS", 0.01)
    assert [depth_of(page) for page in (search(client, "zamek"), upload(client))] == ["quick", "quick"]
    assert not Vectors.objects.exists()


def test_a_preset_fixes_the_depth(client, models):
    publish(depth="quick")
    page = upload(client)
    assert depth_of(page) == "quick" and not page.context["controls"].depth_url
    assert ask(client, page, depth="deep").status_code == 400
    publish(depth="deep")
    assert depth_of(search(client)) == "deep"
    assert client.get("/api/v1/search?q=jaguar&source=sample").json()["depth"] == "deep"
    assert publish(depth="auto").tuning == Tuning()


def test_deep_is_the_librarys_and_keeps_marks_filters_and_the_selected_folder(client, models):
    quick = search(client)
    client.post(quick.context["selection"].action_url("mark"), {"kept": 3})
    cars = next(each for each in quick.context["tree"].top if "Car" in each.label)
    deep = ask(client, client.get(f"{cars.url}&show=left"), depth="deep")
    documents = as_documents(quick.context["result_set"].records)
    assert deep.context["clustering"].found == clustering.cluster(documents, query="jaguar", depth="deep")
    selection = deep.context["selection"]
    assert "Car" in selection.label and selection.state == {"show": "left"} and selection.marks == {3: "kept"}
    assert ask(client, deep, depth="quick").context["clustering"] == quick.context["clustering"]


def test_a_set_is_encoded_once_for_all_its_folders_and_the_preview(admin_client, passes):
    page = upload(admin_client)
    controls, result_set = (
        admin_client.get(page.context["tree"].top[0].url).context["controls"],
        page.context["result_set"],
    )
    for url in (controls.recluster_url, controls.remix_url, controls.steps[0][1], controls.steps[-1][1]):
        assert depth_of(admin_client.get(url, follow=True)) == "deep"
    lingo = admin_client.get(controls.other_algorithms[0][1], follow=True)
    back = admin_client.get(lingo.context["controls"].other_algorithms[0][1], follow=True)
    assert (
        not lingo.context["controls"].depth_url and back.context["clustering"] == page.context["clustering"]
    )

    form = {"algorithm": "semantic-lingo", "base": 1, "results": result_set.pk}
    url = f"/tuning/presets/{presets.default_preset().pk}/preview"
    preview = admin_client.post(url, form | {"inside": 1}).context
    assert preview["draft"].found == preview["published"].found == page.context["clustering"].found
    assert admin_client.post(url, form | {"depth": "quick"}).context["draft"].found.depth == "quick"
    assert passes == [len(result_set.hits)]


def test_vectors_count_as_stored_and_go_with_their_set(client, models, monkeypatch):
    page = search(client)
    before = storage_limit.all_bytes()
    ask(client, page, depth="deep")
    size = Vectors.objects.get().size
    assert size == vectors.BYTES_A_HIT * len(page.context["result_set"].hits)
    with_vectors = storage_limit.all_bytes()
    Vectors.objects.update(size=0)
    assert with_vectors - storage_limit.all_bytes() == size < with_vectors - before
    ResultSet.objects.update(created=timezone.now() - timedelta(days=2))
    delete_expired()
    assert not Vectors.objects.exists()

    monkeypatch.setattr(uploads, "MAX_STORED_BYTES", 2 * len(FILE))
    mine = upload(client).context["result_set"]
    assert upload(client).status_code == 409
    delete_upload(client, mine.pk)
    assert not Vectors.objects.exists()


def test_a_busy_server_shows_quick_folders(client, models, monkeypatch):
    def busy(seconds):
        raise Refused("Busy.")

    monkeypatch.setattr(vectors, "encoding_slot", busy)
    page = search(client, "zamek")
    assert depth_of(page) == "quick"
    assertContains(ask(client, page, depth="deep"), "Busy.", status_code=400)


def test_a_large_file_shows_quick_folders_until_its_job_is_done(client, in_jobs, started):
    page = upload(client)
    assert (depth_of(page), state_of(page)) == ("quick", "encoding")
    assertContains(client.get(page.context["depth_url"]), 'http-equiv="refresh"')
    jobs.run(*started)
    assert state_of(client.get(page.context["base_url"])) == "ready"
    assert depth_of(client.get(page.context["depth_url"], follow=True)) == "deep"
    assert state_of(client.get(page.context["base_url"])) is None
    assert EncodingJob.objects.get().origin == ""


def test_only_its_starter_cancels_a_job_and_it_stays_cancelled(client, in_jobs, started):
    page, other = upload(client), Client()
    progress = page.context["selection"].action_url("progress")
    assert other.get(progress).status_code == 404
    ResultSet.objects.update(private=False)
    assertNotContains(other.get(progress), "Cancel")
    assert state_of(ask(other, page, cancel="")) == "encoding"
    assert state_of(ask(client, page, cancel="")) is None
    jobs.run(Job.objects.get())
    assert Job.objects.get().status == "cancelled" and not Vectors.objects.exists()
    client.get(f"/upload/{page.context['result_set'].pk}", follow=True)
    assert len(started) == 1
    assert state_of(ask(client, page, depth="deep")) == "encoding" and len(started) == 2


def test_jobs_cannot_be_piled_up(client, in_jobs, started):
    def go_deep(visitor):
        return ask(visitor, search(visitor), depth="deep").status_code

    page = search(client)
    assert [ask(each, page, depth="deep").status_code for each in (client, client, Client())] == [200] * 3
    assert len(started) == 1
    assert go_deep(client) == 429 and depth_of(upload(client)) == "quick"
    assert [go_deep(Client()) for _ in range(2)] == [200, 503]
    assert [go_deep(Client(REMOTE_ADDR=f"192.0.2.{number}")) for number in (1, 2)] == [200, 503]
    assert len(started) == 3


def test_a_killed_job_is_reported_and_frees_its_place(client, in_jobs):
    page = upload(client)
    Job.objects.update(heartbeat=timezone.now() - timedelta(minutes=5))
    assertContains(client.get(page.context["base_url"]), "could not be made")
    assert state_of(ask(client, page, depth="deep")) == "encoding"


def test_a_file_that_is_deleted_during_its_job_leaves_nothing(client, in_jobs, started, monkeypatch):
    result_set, encode = upload(client).context["result_set"], Encoder.encode

    def encode_then_delete(*arguments):
        encoded = encode(*arguments)
        delete_upload(client, result_set.pk)
        return encoded

    monkeypatch.setattr(Encoder, "encode", encode_then_delete)
    jobs.run(*started)
    assert not any(table.objects.exists() for table in (ResultSet, Vectors, Job))


def test_offline_pages_say_what_they_lack_and_start_nothing(client, no_models, started):
    for page, missing in ((upload(client), "english"), (search(client, "zamek"), "multilingual")):
        assert page.context["tree"].top and page.context["clustering"].missing_models == [missing]
        assertContains(page, "cannot be fetched at present")
    assert state_of(search(client)) is None and not started


def test_the_sample_starts_a_download_only_when_asked(client, no_models, started, monkeypatch):
    monkeypatch.setattr("searchui.documents.model_downloads.is_out_of_reach", lambda model: False)
    page = search(client, "zamek")
    client.get(page.context["controls"].remix_url)
    client.get("/api/v1/search?q=zamek&source=sample")
    assertContains(page, "Fetch it")
    assert not started
    assert [state_of(ask(client, page, fetch="")) for _ in range(2)] == ["fetching"] * 2
    assert [job.title for job in started] == ["multilingual"]


def test_a_full_disk_withholds_no_folders_for_want_of_a_download(client, no_models, started, monkeypatch):
    result_set = upload(client).context["result_set"]
    monkeypatch.setattr("searchui.documents.model_downloads.is_out_of_reach", lambda model: False)
    monkeypatch.setattr("searchui.limits.disk.is_full", lambda: True)
    assert client.get(f"/results/{result_set.pk}", follow=True).status_code == 200
    assert post_documents(client, depth="deep").status_code == 200 and not started


def test_folders_that_lacked_a_model_give_way_once_it_is_there(client, models, monkeypatch, tmp_path):
    with monkeypatch.context() as before:
        before.setenv("SHEAF_MODELS_DIR", str(tmp_path))
        page = search(client, "zamek")
    assert state_of(client.get(page.context["base_url"])) == "ready"
    assert client.get(f"/api/v1/results/{page.context['result_set'].pk}").json()["missing_models"] == []
    assert depth_of(client.get(page.context["depth_url"], follow=True)) == "deep"


def post_documents(client, **options):
    documents = [{"title": row["title"]} for row in map(json.loads, FILE.splitlines())]
    return client.post("/api/v1/cluster", {"documents": documents, "options": options}, "application/json")


def test_the_api_is_quick_unless_told_and_bounds_deep_requests(client, models, monkeypatch):
    found = client.get("/api/v1/search?q=zamek&source=sample").json()
    assert found["depth"] == post_documents(client).json()["depth"] == "quick"
    assert client.get(f"/api/v1/results/{found['id']}?depth=deep").json()["depth"] == "deep"
    assert post_documents(client, depth="deep").json()["depth"] == "deep"
    monkeypatch.setattr(vectors, "MAX_SECONDS", 0)
    assertContains(post_documents(client, depth="deep"), "Use the depth quick", status_code=400)


def test_the_api_says_what_was_lacking(client, no_models):
    found = post_documents(client, depth="deep").json()
    assert found["clusters"] and (found["depth"], found["missing_models"]) == ("quick", ["english"])


def draft_study():
    study = editing.create("tasks")
    editing.set_consent(study, "May we?")
    for query in ("jaguar", "zamek"):
        editing.add_task(study, demo.search(query), prompt="Find it.")
    return study


@pytest.mark.parametrize(("chosen", "shown"), [("auto", "quick"), ("deep", "deep")])
def test_all_of_a_studys_tasks_have_the_presets_depth(models, chosen, shown):
    publish(depth=chosen)
    launching.launch(draft_study())
    assert [each.clustering.depth for each in Stimulus.objects.exclude(condition__algorithm="")] == [
        shown
    ] * 2


def test_a_deep_study_is_not_launched_on_quick_folders(no_models):
    publish(depth="deep")
    with pytest.raises(editing.DesignError, match="sheaf models fetch english"):
        launching.launch(draft_study())


def scored(started, versions):
    test_set = testsets.sample()
    test_set.replace_queries(each for each in test_set.queries() if each.id in ("jaguar", "zamek"))
    run = runs.start(test_set, "Scores", "compare", versions=[each.pk for each in versions])
    jobs.run(started.pop())
    run.refresh_from_db()
    return run


def test_a_test_set_is_encoded_once_and_scored_at_each_presets_depth(passes, started):
    versions = [
        publish(depth="quick"),
        publish(depth="deep"),
        publish(depth="deep", title_boost=2),
        publish(),
    ]
    rows = {row["query"]: row["cells"] for row in scored(started, versions).result["rows"]}
    assert len(passes) == 2
    (deep, _, auto), english_auto = rows["zamek"], rows["jaguar"][2]
    assert auto == deep and (english_auto["change"], english_auto["gained"]) == (0, [])
    assert "depth" not in [option.name for option in optimiser.tunable("semantic-lingo")]


def test_scores_never_pass_quick_off_as_deep(no_models, started):
    usual = scored(started, [presets.default_preset().live])
    assert usual.status == "done" and "fetch multilingual" in usual.message
    deep = scored(started, [publish(depth="deep")])
    assert deep.status == "failed" and "fetch english" in deep.message
