"""Two admins work on one preset, through its pages."""

import html
import random
import re

import pytest
from django.test import Client

from searchui.documents.preset_files import Tuning
from searchui.search import presets
from searchui.search.models import Preset
from searchui.tuning.evidence import runs


class Admin:
    """One tab of a browser, with the editor in it."""

    def __init__(self, user, preset):
        self.client, self.name, self.home = Client(), user.username, f"/tuning/presets/{preset.pk}/"
        self.client.force_login(user)
        self.open()

    def open(self, address=None):
        self.show(self.client.get(address or self.home, follow=True))

    def show(self, response):
        assert response.status_code == 200
        self.address, self.text = response.wsgi_request.get_full_path(), response.text
        self.form = dict(response.context["form"].initial)

    def reload(self):
        self.open(self.address)

    @property
    def labels(self):
        return self.form["stop_labels"]

    def press(self, button, **edits):
        form = self.form | edits | {button: ""}
        sent = {name: "\n".join(value) if isinstance(value, list) else value for name, value in form.items()}
        self.show(self.client.post(f"{self.home}save", sent, follow=True))

    def review(self, action):
        """The labels that the page says will come and go, and the press of its button."""
        page = self.client.get(self.home + action, follow=True)
        form = dict(re.findall(r'name="(replacing|publication)" value="(\d+)"', page.text))
        return listed(page.text), lambda: form and self.client.post(self.home + action, form)


def listed(page):
    found = (re.search(pattern, page) for pattern in (r"<ins>\+ (.*?)</ins>", "<del>− (.*?)</del>"))
    return tuple(set(each[1].split("; ")) if each else set() for each in found)


@pytest.fixture
def preset(data):
    return presets.create("Woods", Tuning("lingo"))


@pytest.fixture
def admins(preset, django_user_model):
    return [
        Admin(django_user_model.objects.create(username=name, is_staff=True), preset)
        for name in ("ann", "bob")
    ]


def live():
    return Preset.objects.get(name="Woods").live


def blocked():
    return set(live().tuning.value("stop_labels"))


def auto_tune(base, author, **options):
    found = {
        "algorithm": base.algorithm,
        "options": base.options | options,
        "changes": options,
        "held_out": {"verdict": "Better", "summary": ""},
    }
    return runs.with_draft(found, base, author)["draft"]["number"]


@pytest.mark.parametrize("first", ["save", "publish"])
def test_a_reload_never_undoes_what_a_colleague_published(admins, first):
    ann, bob = admins
    ann.press(first, stop_labels=["Anns"])
    bob.open()
    bob.press("publish", stop_labels=[*bob.labels, "Bobs"])
    ann.reload()
    ann.press("publish", title_boost=3)
    assert (blocked(), live().options["title_boost"]) == ({"Anns", "Bobs"}, 3)


def test_a_publish_over_an_unseen_one_first_shows_its_changes_and_conflicts(admins):
    ann, bob = admins
    bob.press("publish", stop_labels=["Bobs"], title_boost=3)
    ann.press("publish", stop_labels=["Anns"], title_boost=4)
    assert blocked() == {"Bobs"}
    assert "Nothing was published. bob has published version 2" in ann.text
    assert "Title boost: publishing takes back “<bdi>3.0</bdi>”" in ann.text
    assert listed(ann.text) == ({"Anns"}, set())
    ann.press("publish")
    assert (blocked(), live().options["title_boost"]) == ({"Anns", "Bobs"}, 4)


def test_a_draft_that_lacks_a_colleagues_publish_is_brought_up_to_date_before_it_is_scored(admins):
    ann, bob = admins
    bob.press("publish", stop_labels=["Bobs"])
    ann.press("score", stop_labels=["Anns"])
    assert "Not scored" in ann.text
    assert ann.labels == ["Bobs", "Anns"]


@pytest.mark.parametrize("author", ["", "ann"], ids=["command", "site"])
def test_an_auto_tuned_draft_is_published_only_when_asked_and_undoes_nothing(admins, author):
    ann, _ = admins
    number = auto_tune(live(), author, title_boost=3)
    ann.open()
    ann.press("publish", stop_labels=["Anns"])
    assert live().options == {"stop_labels": ["Anns"]}
    ann.review(f"{number}/publish")[1]()
    assert live().options == {"stop_labels": ["Anns"], "title_boost": 3}


def test_the_editor_resumes_ones_own_draft_and_only_links_to_a_colleagues(admins):
    ann, bob = admins
    ann.press("save", stop_labels=["Unfinished"])
    ann.open()
    bob.open()
    assert (ann.labels, bob.labels) == (["Unfinished"], [])
    assert "version 2, by ann</a>" in bob.text
    ann.press("save", stop_labels=[])
    ann.open()
    bob.open()
    assert ann.labels == []
    assert "by ann</a>" not in bob.text


def test_an_earlier_version_opens_from_the_history_and_keeps_what_is_published_later(admins):
    ann, bob = admins
    bob.press("publish", stop_labels=["Early"])
    *_, oldest = re.findall(r'href="([^"]*)">Open<', ann.client.get(f"{ann.home}history").text)
    ann.open(html.unescape(oldest))
    assert listed(ann.text) == (set(), {"Early"})
    bob.press("publish", stop_labels=["Early", "Late"])
    ann.reload()
    ann.press("publish")
    assert blocked() == {"Late"}


def test_a_rollback_that_would_now_lead_elsewhere_is_refused(admins):
    ann, bob = admins
    ann.press("publish", stop_labels=["Second"])
    _, roll_back = ann.review("roll-back")
    bob.open()
    bob.press("publish", stop_labels=["Third"])
    bob.review("2/publish")[1]()
    roll_back()
    assert blocked() == {"Second"}


@pytest.mark.parametrize("button", ["save", "publish"])
def test_a_double_click_makes_one_version(admins, preset, button):
    ann, _ = admins
    ann.press("save", stop_labels=["One"])
    form = ann.form
    for _ in range(2):
        ann.form = form
        ann.press(button, stop_labels=["One", "Two"])
        assert "notice success" in ann.text
    assert preset.versions.count() == 3


@pytest.mark.parametrize("seed", range(4))
def test_whatever_two_admins_do_visitors_get_only_the_changes_that_were_meant(admins, preset, seed):
    """Each label is blocked by one admin, once, so it is plain whose work came or went."""
    dice = random.Random(seed)
    added, removed = ({admin: set() for admin in admins} for _ in range(2))
    reviews = []
    for step in range(60):
        admin, before = dice.choice(admins), blocked()
        # What may change now, given what this admin typed or was shown.
        may_come, may_go = set(), set()
        action = dice.choice(
            [
                "block",
                "block",
                "unblock",
                "open",
                "reload",
                "save",
                "publish",
                "publish",
                "tune",
                "review",
                "confirm",
            ]
        )
        if action == "block":
            admin.labels.append(label := f"{admin.name}{step}")
            added[admin].add(label)
        elif action == "unblock" and admin.labels:
            removed[admin].add(admin.labels.pop(dice.randrange(len(admin.labels))))
        elif action in ("open", "reload"):
            getattr(admin, action)()
            assert set(admin.labels) - before <= added[admin]
            assert before - set(admin.labels) <= removed[admin]
            assert listed(admin.text) == (set(admin.labels) - before, before - set(admin.labels))
        elif action in ("save", "publish"):
            typed, seen = set(admin.labels), preset.versions.get(number=admin.form["base"])
            seen_labels = set(seen.tuning.value("stop_labels"))
            was_current = seen == live()
            admin.press(action)
            # Nothing that was typed is lost, whether or not it was published.
            assert typed - seen_labels <= set(admin.labels)
            assert not (seen_labels - typed) & set(admin.labels)
            if action == "publish" and was_current:
                assert blocked() == typed
                may_come, may_go = added[admin], removed[admin]
        elif action == "tune":
            auto_tune(live(), dice.choice(["", admin.name]), max_clusters=step + 1)
        elif action == "review":
            number = dice.randint(1, preset.latest.number)
            reviews.append(
                (preset.publications.count(), *admin.review(dice.choice(["roll-back", f"{number}/publish"])))
            )
        elif action == "confirm" and reviews:
            count, shown, confirm = reviews.pop()
            was_current = count == preset.publications.count()
            if confirm() and was_current:
                may_come, may_go = shown
                assert blocked() == (before | may_come) - may_go
        assert blocked() - before <= may_come, (step, action)
        assert before - blocked() <= may_go, (step, action)
    assert preset.publications.count() > 2
