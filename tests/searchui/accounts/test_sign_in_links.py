from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.utils import timezone

from searchui.accounts.models import LoginLink, admins

ACCOUNT = {"username": "admin", "password1": "folded-sheaves", "password2": "folded-sheaves"}


def test_the_first_link_creates_the_admin_once(client, db):
    link = LoginLink.issue("")
    assert client.get(link).status_code == 200
    assert client.post(link, ACCOUNT | {"password2": "typo"}).status_code == 200
    assert not admins().exists()
    client.post(link, ACCOUNT)
    assert get_user(client).is_superuser
    assert client.post(link, ACCOUNT | {"username": "second"}).status_code == 410


def test_each_servers_first_link_works_until_the_command_replaces_them(client, db, capsys):
    links = [LoginLink.issue(""), LoginLink.issue("")]
    assert [client.get(link).status_code for link in links] == [200, 200]
    call_command("login_link", url="")
    links.append(capsys.readouterr().out.strip())
    assert [client.get(link).status_code for link in links] == [410, 410, 200]


@pytest.mark.parametrize("command", ["login_link", "demo_study"])
def test_printed_links_lead_to_the_public_address(command, sample, settings, capsys):
    settings.PUBLIC_URL = "https://search.example.org"
    call_command(command)
    assert "https://search.example.org/" in capsys.readouterr().out
    with pytest.raises(CommandError, match="must be like https://"):
        call_command(command, "--url", "search.example.org")


def test_a_link_for_the_first_admin_dies_once_there_is_one(client, admin_user):
    assert client.post(LoginLink.issue(""), ACCOUNT).status_code == 410


def test_a_login_link_works_once_and_for_a_day(client, admin_user):
    link = LoginLink.issue("", admin_user)
    client.post(link)
    assert get_user(client) == admin_user
    assert client.post(link).status_code == 410
    link = LoginLink.issue("", admin_user)
    LoginLink.objects.update(created=timezone.now() - timedelta(hours=25))
    assert client.post(link).status_code == 410
