import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clustering import Document
from searchui.documents import jobs
from searchui.documents.readers import ReadError, uploads
from searchui.search import presets
from searchui.search.models import Clustering, ResultSet, Saved
from searchui.search.sets import saving
from searchui.tuning.evidence import testsets
from searchui.tuning.evidence.judged_files import read_upload
from searchui.tuning.models import Run, TestSet
from tests.searchui.documents.test_evaluate import FILES

HOME = "/tuning/evidence/"
TABLE = "Title;Query;Category\nden;Fox;Wild life\nnews;fox ;TV shows\nnoise;ｆｏｘ.;\nbark;oak;Tall trees\n"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def staff(sample, admin_client):
    return admin_client


def finish():
    run = Run.objects.first()
    jobs.run(run)
    run.refresh_from_db()
    return run


def test_a_file_is_parted_by_query_and_its_categories_never_become_its_text():
    [fox], report = read_upload("judged.csv", [TABLE.encode()])
    assert (fox.query, fox.subtopics) == ("Fox", {0: "wild life", 1: "tv shows"})
    assert fox.documents == [Document("den"), Document("news"), Document("noise")]
    assert "under two judged results: 1." in report[1]


def test_a_zipped_collection_is_read_from_any_folder_and_letter_case():
    content = zipped({f"../woods/{name.upper()}": text for name, text in FILES.items()})
    [woods], _ = read_upload("woods.ZIP", [content])
    assert (woods.query, woods.subtopics) == ("deep woods", {1: "1.1", 2: "1.1", 3: "1.2", 4: "1.2"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"title,url\nden,x\n", "no column “category”"),
        ("a.csv", TABLE.replace(";oak;", ";;").encode(), "nothing under “Query”"),
        ("a.csv", b"title,topic\nden,fox\nbark,\n", "two records"),
        ("a.zip", b"nonsense", "no ZIP file"),
        ("a.zip", zipped({"topics.txt": ""}), "Cannot read a.zip: .* found no subTopics.txt"),
        ("a.zip", zipped(FILES | {"b/topics.txt": ""}), "topics.txt twice"),
        ("a.zip", zipped({"results.txt": " " * (uploads.MAX_BYTES + 1)}), "Once unzipped"),
        ("a.csv", b"title,topic\n" + b"den,fox\n" * 20_001, "20,000 documents"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_a_message_that_names_the_cause(name, content, message):
    with pytest.raises(ReadError, match=message):
        read_upload(name, [content])


def test_an_upload_becomes_a_test_set_and_a_bad_one_changes_nothing(staff):
    assert staff.post(HOME, {"file": SimpleUploadedFile("a.csv", b"title\nden\n")}).status_code == 400
    assert [each.name for each in TestSet.objects.all()] == ["Sample"]
    page = staff.post(HOME, {"file": SimpleUploadedFile("a.csv", TABLE.encode())}, follow=True)
    assert "1 query, 2 judged results" in page.text
    path = f"{HOME}sets/{page.context['set'].pk}"
    version = presets.default_preset().live.pk
    assert "two different queries" in staff.post(f"{path}/tune", {"version": version, "trials": 20}).text
    staff.post(f"{path}/delete")
    assert TestSet.objects.count() == 1


def test_a_draft_is_scored_in_one_click_with_the_losses_on_top_and_only_once(staff):
    live = presets.default_preset().live
    draft = presets.save_draft(live, "stc", {}).version
    link = f"{HOME}?a={live.pk}&b={draft.pk}"
    assert "<progress" in staff.get(link, follow=True).text
    result = finish().result
    changes = [row["cells"][0]["change"] for row in result["rows"]]
    assert changes == sorted(changes)
    assert changes[0] < 0
    assert result["totals"][1]["gain"]["gain"] == pytest.approx(sum(changes) / len(changes), abs=0.001)
    assert "model-labelled" in staff.get(link, follow=True).text
    assert Run.objects.count() == 1
    assert staff.get(f"{HOME}?a=nonsense&b=0", follow=True).status_code == 400


def test_a_cancelled_search_saves_nothing_and_only_three_run_at_once(staff):
    path, preset = f"{HOME}sets/{testsets.sample().pk}/tune", presets.default_preset()
    for trials in range(20, 24):
        page = staff.post(path, {"version": preset.live.pk, "trials": trials}, follow=True)
    assert "3 runs are under way" in page.text
    staff.post(f"{HOME}runs/{Run.objects.first().pk}")
    assert finish().status == "cancelled"
    assert preset.versions.count() == 1


def test_a_corrected_search_outlives_the_search(staff):
    page = staff.get("/search?q=jaguar&source=sample", follow=True)
    saving.save(page.wsgi_request, Clustering.objects.get(), "Jaguar")
    path = f"{HOME}correct/{Saved.objects.get().pk}"
    form = staff.get(path).context["form"]
    one, two, three = (found.label for found in Clustering.objects.get().found.clusters[:3])
    moved, dropped, *left = (position for position, label in form.folders.items() if label == three)
    answer = {"group-0": "Merged", "group-1": "merged", "group-2": three}
    answer |= {f"result-{moved}": one, f"result-{dropped}": "-"}
    made = staff.post(path, answer, follow=True).context["set"]
    staff.post(path, answer | {"into": made.pk})
    ResultSet.objects.all().delete()

    [query] = TestSet.objects.get(pk=made.pk).queries()
    merged = [position for position, label in form.folders.items() if label in (one, two)]
    assert query.subtopics == dict.fromkeys([*merged, moved], "merged") | dict.fromkeys(
        left, three.casefold()
    )
    assert (query.query, len(query.documents)) == ("jaguar", len(form.folders))


def test_a_form_that_is_sent_twice_makes_one_test_set(staff):
    def upload(table):
        return staff.post(HOME, {"file": SimpleUploadedFile("a.csv", table.encode())}).url

    assert upload(TABLE) == upload(TABLE) != upload(TABLE.replace("den", "lair"))
    page = staff.get("/search?q=jaguar&source=sample", follow=True)
    saving.save(page.wsgi_request, Clustering.objects.get(), "Jaguar")
    path = f"{HOME}correct/{Saved.objects.get().pk}"
    assert staff.post(path, {"group-0": "One"}).url == staff.post(path, {"group-0": "One"}).url


def test_the_scores_lead_back_to_the_draft_and_its_preview(staff):
    preset = presets.default_preset()
    form = {"algorithm": "stc", "base": 1, "results": "sample:python", "score": ""}
    page = staff.post(f"/tuning/presets/{preset.pk}/save", form, follow=True).text
    assert f'href="/tuning/presets/{preset.pk}/?version=2&amp;results=sample%3Apython"' in page


def test_a_run_whose_preset_is_deleted_meanwhile_says_so(staff, tuning_that_deletes):
    staff.post(
        f"{HOME}sets/{testsets.sample().pk}/tune", {"version": tuning_that_deletes.live.pk, "trials": 20}
    )
    run = finish()
    assert run.status == "failed"
    assert "The preset has been deleted" in staff.get(f"{HOME}runs/{run.pk}").text


def test_the_page_of_a_deleted_run_stops_waiting(staff):
    assert staff.get(f"{HOME}runs/1", headers={"HX-Request": "true"}).headers["HX-Refresh"] == "true"
