import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clustering import ALGORITHMS, OPTIONS, Cluster, Clustering
from searchui.documents.preset_files import Tuning
from searchui.search import presets
from searchui.search.models import Preset, PresetVersion, ResultSet
from searchui.sources.models import Tab
from searchui.tuning import plots, urls
from searchui.tuning.editor.comparison import Move, Side, moves, only_in


@pytest.fixture
def preset(sample):
    return presets.default_preset()


def draft(**changed):
    values = {"algorithm": "semantic-lingo", "base": 1, "results": "sample:jaguar"}
    return values | changed


def post(client, preset, action, **changed):
    return client.post(f"/tuning/presets/{preset.pk}/{action}", draft(**changed), follow=True)


def error_at(response, name):
    return re.search(rf'id="id_{name}_error"[^>]*>([^<]*)', response.text)[1]


def addresses(patterns, prefix="/tuning/"):
    for each in patterns:
        path = prefix + re.sub("<.*?>", "1", str(each.pattern))
        yield from addresses(each.url_patterns, path) if hasattr(each, "url_patterns") else [path]


def test_only_staff_reach_any_address(preset, client, django_user_model):
    member = Client()
    member.force_login(django_user_model.objects.create_user("member"))
    paths = list(addresses(urls.urlpatterns))
    assert "/tuning/evidence/" in paths
    for path in paths:
        for method in ("get", "post"):
            assert getattr(client, method)(path).url.startswith("/sign-in")
            assert getattr(member, method)(path).status_code == 403


def test_the_admin_site_links_to_the_workbench(preset, admin_client):
    assert 'href="/tuning/"' in admin_client.get("/admin/").text


def test_every_option_has_a_field_and_the_papers_thresholds_follow_the_depth(preset, admin_client):
    page = admin_client.get(f"/tuning/presets/{preset.pk}/").text
    names = [name for name in re.findall(r' name="(\w+)"', page) if name in OPTIONS]
    assert set(names) == set(OPTIONS)
    assert names[0] == "depth" and all(name.endswith("_threshold") for name in names[1:5])


@pytest.mark.parametrize("action", ["save", "preview"])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("candidate_label_threshold", "1.5"),
        ("title_boost", "nan"),
        ("max_clusters", "2.5"),
        ("topology", "ring"),
        ("language", "xx"),
        ("stop_labels", "x" * 201),
        ("synonyms", "a\0b"),
        ("algorithm", "none"),
    ],
)
def test_a_bad_value_gets_a_message_at_its_field(preset, admin_client, action, name, value):
    assert error_at(post(admin_client, preset, action, publish="", **{name: value}), name)
    assert preset.versions.count() == 1


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_preview_with_its_inside_saves_nothing_and_searches_once(preset, admin_client, algorithm):
    for threshold in (0.3, 1):
        changed = {"algorithm": algorithm, "snippet_assignment_threshold": threshold, "inside": "on"}
        page = post(admin_client, preset, "preview", **changed).text
        assert "Membership strengths" in page
    assert (ResultSet.objects.count(), preset.versions.count()) == (1, 1)


def test_a_draft_without_changes_is_not_sorted_again(preset, admin_client):
    same = post(admin_client, preset, "preview").context
    assert same["draft"] is same["published"]
    changed = post(admin_client, preset, "preview", max_clusters=3).context
    assert len(changed["draft"].found.clusters) < len(changed["published"].found.clusters)


def test_another_visitors_upload_cannot_be_previewed(preset, admin_client):
    private = ResultSet.objects.create(hits=[{"title": "Secret"}], private=True, owner="someone")
    assert "no longer kept" in post(admin_client, preset, "preview", results=private.pk).text
    for set_id in (private.pk, "deleted"):
        page = admin_client.get(f"/tuning/results/{set_id}", follow=True).text
        assert "were deleted, are no longer kept, or are closed to you" in page and "expired" not in page


def test_a_large_set_is_previewed_in_part_and_says_so(preset, admin_client, monkeypatch):
    monkeypatch.setattr("searchui.tuning.editor.preview.MAX_RESULTS", 20)
    assert "only the first 20 of" in post(admin_client, preset, "preview").text


@pytest.mark.parametrize("action", ["save", "preview"])
def test_a_label_that_is_blocked_and_pinned_gets_a_message(preset, admin_client, action):
    response = post(admin_client, preset, action, stop_labels="big cats", pinned_labels="Big  Cats")
    assert "both blocked and pinned" in error_at(response, "pinned_labels")
    assert preset.versions.count() == 1


def test_a_version_that_was_rolled_back_is_not_the_next_draft(preset, admin_client):
    post(admin_client, preset, "save", stop_labels="Mistake", publish="")
    post(admin_client, preset, "roll-back", replacing=2)
    assert "Mistake" not in admin_client.get(f"/tuning/presets/{preset.pk}/").text
    assert "since you opened the page" in post(admin_client, preset, "2/publish", replacing=2).text
    post(admin_client, preset, "2/publish", replacing=1)
    assert presets.default_preset().live.number == 2


def test_scoring_saves_the_draft_and_compares_it_with_the_published(preset, admin_client):
    response = admin_client.post(f"/tuning/presets/{preset.pk}/save", draft(title_boost=2, score=""))
    assert response.url == f"/tuning/evidence/?a={preset.live.pk}&b={preset.latest.pk}"
    assert preset.latest != preset.live


def imported(client, content, name=""):
    file = SimpleUploadedFile("preset.json", content)
    return client.post("/tuning/presets/import", {"import-file": file, "import-name": name})


def test_a_preset_is_copied_exported_imported_and_given_to_a_tab(preset, admin_client):
    tuning = Tuning("lingo", {"stop_labels": ["Żółć <b>"]})
    original = presets.create("Original", tuning)
    admin_client.post("/tuning/presets/new", {"name": "Copy", "start": original.pk})
    copy = Preset.objects.get(name="Copy")
    imported(admin_client, admin_client.get(f"/tuning/presets/{copy.pk}/1/export").content, "Third")
    third = Preset.objects.get(name="Third")
    admin_client.post(f"/tuning/tabs/{Tab.objects.get(name='sample').pk}", {"preset": third.pk})
    assert presets.preset_of("sample").live.tuning == tuning
    assert "Żółć &lt;b&gt;" in admin_client.get(f"/tuning/presets/{third.pk}/history").text
    assert admin_client.post("/tuning/presets/new", {"name": "Copy", "start": original.pk}).status_code == 302
    assert "already a preset" in admin_client.post("/tuning/presets/new", {"name": "Copy"}).text


def test_an_import_under_a_name_in_use_is_only_a_draft(preset, admin_client):
    imported(admin_client, json.dumps({"name": preset.name, "algorithm": "stc"}).encode())
    assert (presets.default_preset().live.algorithm, preset.latest.algorithm) == ("semantic-lingo", "stc")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"{", "not JSON"),
        (b'{"name": "A", "options": {"title_boost": 0}}', "title_boost"),
        (b'{"name": "A", "options": {"stop_labels": ["a"], "pinned_labels": ["A"]}}', "blocked and pinned"),
    ],
)
def test_a_malformed_import_changes_nothing(preset, admin_client, content, named):
    before = PresetVersion.objects.count()
    assert named in imported(admin_client, content).text
    assert PresetVersion.objects.count() == before


def side(other, **folders):
    return Side(Clustering([Cluster(label, 1, held) for label, held in folders.items()], other, "", []), 6, 0)


def test_a_new_label_alone_moves_no_result():
    before, after = side([5], cats=[0, 1, 2], cars=[3, 4]), side([], felines=[0, 1, 2], cars=[2, 3, 4, 5])
    assert (only_in(after, before), only_in(before, after)) == (["felines"], ["cats"])
    assert moves(before, after) == [Move(2, ["cats"], ["felines", "cars"]), Move(5, [], ["cars"])]
    assert (before.coverage, after.overlap) == pytest.approx((500 / 6, 1 / 6))


def test_a_plot_puts_values_where_its_ticks_say():
    line = plots.line([(1, 0.2), (2, 0.6), (3, 1.0)], title="", marked=(2, 0.6), threshold=0.8)
    assert line.marked == ("50.00", "50.00")
    assert (line.threshold, "0.8") in line.y_ticks
    assert [text for _, text in line.x_ticks] == ["1", "2", "3"]
    dots = plots.dots([("gain", 0.1, -0.1, 0.3)], title="", reference=0)
    assert (dots.rows[0]["low"], dots.reference, dots.rows[0]["value"]) == ("0.00", "25.00", "50.00")


@pytest.mark.parametrize("points", [[(1, 0.0)], [(1, 0.5), (2, 0.5)], [(0.05, -3), (1.0, 2000)]])
def test_flat_and_single_point_plots_stay_in_their_frame(points):
    assert all(0 <= float(place) <= 100 for point in plots.line(points, title="").points for place in point)


def test_a_preset_is_renamed_unless_the_name_is_empty_or_taken(preset, admin_client):
    for name, kept in [("Biomedical", "Default"), (" ", "Default"), ("House style", "House style")]:
        page = admin_client.post(f"/tuning/presets/{preset.pk}/rename", {"name": name}, follow=True).text
        assert presets.default_preset().name == kept
        assert ("notice error" in page) == (name != kept)


def test_only_an_unused_preset_is_deleted_and_its_folders_stay(preset, admin_client):
    own, tab = presets.create("Own", Tuning("lingo")), Tab.objects.get(name="sample")
    presets.publish(presets.save_draft(own.live, "stc", {}).version, replacing=1)
    presets.assign(tab, own)
    url = admin_client.get("/search?q=jaguar").url
    folders = admin_client.get(url.replace("?", "/export.json?")).json()["clusters"]
    for used in (preset, own):
        assert "is in use" in post(admin_client, used, "delete").text
    presets.assign(tab, preset)
    assert "Deleted Own" in post(admin_client, own, "delete").text
    assert not PresetVersion.objects.filter(preset=own.pk).exists()
    assert admin_client.get(url.replace("?", "/export.json?")).json()["clusters"] == folders


def test_scoring_a_version_that_cannot_exist_gets_a_message(preset, admin_client):
    reply = admin_client.get(f"/tuning/evidence/?a={preset.live.pk}&b={10**30}", follow=True)
    assert reply.status_code == 400
