"""Which preset a search takes, and what it keeps of it."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from pytest_django.asserts import assertContains

from clustering import ALGORITHMS
from searchui.search import presets
from searchui.search.explore import regrouping
from searchui.search.explore.folders import walk
from searchui.search.models import Preset, Search
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.search.sets import links
from searchui.sources.models import Tab
from tests.support.abstracts import abstracts

pytestmark = pytest.mark.usefixtures("sample")
JAGUAR = "/search?q=jaguar"


def publish(algorithm="semantic-lingo", **options):
    live = presets.default_preset().live
    presets.publish(presets.save_draft(live, algorithm, options).version, replacing=live.number)


def labels(page):
    return [folder.label for folder in walk(page.context["tree"].top)]


def regroup(client, page, **asked):
    return client.get(page.context["selection"].link(**{"regroup": "adjust"} | asked), follow=True)


@pytest.fixture
def science(collect):
    """The Science tab, with a local collection in place of its services."""
    collect(abstracts(60), "papers")
    tab = Tab.objects.get(name="science")
    tab.sources.set(tab.sources.model.objects.filter(name="papers"))
    return tab


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("tab=science", "Biomedical"),
        ("source=papers", "Biomedical"),
        ("source=papers&source=sample", "Default"),
        ("tab=sample", "Default"),
    ],
)
def test_a_search_takes_the_preset_of_its_tab(client, science, asked, name):
    page = client.get(f"/search?q=sepsis&{asked}", follow=True)
    assert page.context["clustering"].options == Preset.objects.get(name=name).live.options


def test_a_publish_shows_in_the_next_search_and_never_in_a_saved_one(client):
    before = client.get(JAGUAR, follow=True)
    url, label = before.redirect_chain[-1][0], labels(before)[0]
    assert client.post(url.replace("?", "/save?"), {"name": "Mine"}).status_code == 302
    lingo = labels(regroup(client, before, algorithm="lingo"))
    publish(stop_labels=[label, *lingo])
    assert label not in labels(client.get(JAGUAR, follow=True))
    assert label not in [each["label"] for each in client.get(f"{JAGUAR}&format=json").json()["clusters"]]
    assert labels(client.get(url)) == labels(before)
    assert labels(regroup(client, before, algorithm="lingo")) == lingo
    presets.roll_back(presets.default_preset(), replacing=2)
    assert labels(client.get(JAGUAR, follow=True)) == labels(before)


def test_the_waiting_page_ends_in_the_version_that_the_search_began_with(client):
    publish("stc")
    search = Search.objects.create(due=timezone.now(), preset_version=presets.default_preset().live)
    publish("lingo")
    url = links.waiting_url(search, [], "")
    assert client.get(url, follow=True).context["clustering"].algorithm == "stc"


def test_an_upload_takes_the_default_preset_unless_it_is_too_large_for_its_algorithm(client, monkeypatch):
    def upload():
        file = SimpleUploadedFile("a.csv", b"title\nred fox\nred fox cub\noak bark\n")
        made = client.post("/upload", {"file": file}, follow=True).context["clustering"]
        return made.algorithm, made.options

    publish("lingo", title_boost=2, stop_words=["red"])
    assert upload() == ("lingo", {"title_boost": 2, "stop_words": ["red"]})
    monkeypatch.setitem(ALGORITHMS, "lingo", replace(ALGORITHMS["lingo"], max_documents=2))
    assert upload() == ("semantic-lingo", {"depth": "deep", "stop_words": ["red"]})


def test_every_way_to_regroup_keeps_the_word_lists_and_leads_back(client):
    publish(stop_words=["car"], snippet_assignment_threshold=0.3, max_clusters=9)
    page = client.get(JAGUAR, follow=True)
    others = [regroup(client, page, algorithm=name) for name in ALGORITHMS if name != "semantic-lingo"]
    assert [each.context["clustering"].options for each in others] == [{"stop_words": ["car"]}] * 3
    others += [regroup(client, page, step=step) for step in ("0", "4")]
    for other in others:
        back = regroup(client, other, algorithm="semantic-lingo", step="2")
        assert back.context["clustering"] == page.context["clustering"]
    for other in [*others, regroup(client, page, regroup="remix")]:
        assert "car" in other.context["clustering"].options["stop_words"]
    related = client.get(page.context["related_url"]).context["related"].terms
    assert related
    assert not {"car", "cars"} & {term.lower() for term, _ in related}


@pytest.mark.parametrize(
    ("algorithm", "name", "usual"), [("lingo", "candidate_label_threshold", 0.9), ("stc", "max_clusters", 40)]
)
def test_fewer_and_more_lie_around_the_presets_own_value(client, algorithm, name, usual):
    publish(algorithm, **{name: usual})
    page = client.get(JAGUAR, follow=True)
    made = [regroup(client, page, step=str(step)).context["clustering"] for step in range(5)]
    values = [each.options[name] for each in made]
    assert values == sorted(set(values))
    assert values[2] == usual
    assert list(map(regrouping.step_of, made)) == [0, 1, 2, 3, 4]


def test_a_remix_never_pushes_the_presets_entries_out_of_a_full_list(client):
    full = [f"word{number}" for number in range(1999)]
    publish(stop_labels=full)
    remixed = regroup(client, client.get(JAGUAR, follow=True), regroup="remix")
    assert remixed.context["clustering"].options["stop_labels"][:-1] == full


def test_a_restart_keeps_an_admins_choice_and_the_admin_shows_it(admin_client, science):
    assertContains(admin_client.get("/admin/sources/tab/"), "Biomedical, version 1")
    presets.assign(science, presets.default_preset())
    ensure_tabs_and_presets()
    assertContains(admin_client.get(f"/admin/sources/tab/{science.pk}/change/"), "Default, version 1")
