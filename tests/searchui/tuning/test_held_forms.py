"""An admin's form that is sent after the sign-in has ended."""

import html
import re

import pytest
from django.test import Client

from searchui.search import presets

OWN = {"Origin": "http://testserver"}
EDIT = {"algorithm": "lingo", "base": "1", "stop_labels": 'One\r\n"Two" <b>'}
PASSWORD = {"username": "admin", "password": "password"}


@pytest.fixture
def save(data, admin_user):
    return f"/tuning/presets/{presets.default_preset().pk}/save"


@pytest.fixture
def browser_like():
    return Client(enforce_csrf_checks=True, headers=OWN)


def held(response):
    found = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}


def saved_labels():
    return presets.default_preset().latest.tuning.value("stop_labels")


@pytest.mark.parametrize("closed_site", [False, True])
def test_edits_outlast_the_sign_in_and_a_wrong_password(save, browser_like, settings, closed_site):
    settings.SIGN_IN_ONLY = closed_site
    page = browser_like.post(save, EDIT)
    assert "Your sign-in has ended" in page.text
    page = browser_like.post(save, held(page) | PASSWORD | {"password": "wrong"})
    assert page.status_code == 403
    page = browser_like.post(save, held(page) | PASSWORD)
    assert "password" not in held(page)
    assert saved_labels() == []
    browser_like.post(save, held(page))
    assert saved_labels() == ["One", '"Two" <b>']


def test_a_form_from_before_a_new_sign_in_can_be_sent_again(save, browser_like, admin_user):
    browser_like.force_login(admin_user)
    page = browser_like.post(save, EDIT | {"csrfmiddlewaretoken": "x" * 64})
    assert saved_labels() == []
    browser_like.post(save, held(page))
    assert saved_labels() == ["One", '"Two" <b>']


def test_a_studys_form_is_kept_too(data, browser_like):
    assert held(browser_like.post("/studies/manage/", {"title": "Pilot"}))["title"] == "Pilot"


@pytest.mark.parametrize("headers", [{"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {}])
def test_another_sites_form_is_not_kept_and_signs_nobody_in(save, admin_user, headers):
    client = Client(enforce_csrf_checks=True, headers=headers)
    assert client.post(save, EDIT | PASSWORD).url == "/sign-in?next=/tuning/"
    assert "_auth_user_id" not in client.session
    client.force_login(admin_user)
    refusal = client.post(save, EDIT)
    assert (refusal.status_code, held(refusal)) == (403, {})


def test_guesses_are_limited_and_the_form_is_still_kept(save, browser_like):
    for _ in range(30):
        browser_like.post(save, EDIT | PASSWORD | {"password": "wrong"})
    page = browser_like.post(save, EDIT | PASSWORD)
    assert "_auth_user_id" not in browser_like.session
    assert "Try again in" in page.text
    assert EDIT.items() <= held(page).items()
