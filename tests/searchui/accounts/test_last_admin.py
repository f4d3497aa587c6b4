import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from searchui.accounts.models import ADMIN_RIGHTS, admins

USERS = "/admin/auth/user/"


def take_away(client, user, right):
    form = {"username": user.username, "date_joined_0": "2024-01-01", "date_joined_1": "00:00"}
    return client.post(
        f"{USERS}{user.pk}/change/", form | {name: "on" for name in ADMIN_RIGHTS if name != right}
    )


@pytest.mark.parametrize("right", ADMIN_RIGHTS)
def test_only_the_last_admin_must_keep_their_rights(admin_client, admin_user, right):
    assert "would leave no admin" in take_away(admin_client, admin_user, right).text
    assert list(admins()) == [admin_user]
    other = User.objects.create_superuser("other")
    take_away(admin_client, admin_user, right)
    assert list(admins()) == [other]


def test_the_last_admins_cannot_be_deleted(admin_client, admin_user):
    assert (
        "would leave no admin" in admin_client.post(f"{USERS}{admin_user.pk}/delete/", {"post": "yes"}).text
    )
    both = [admin_user.pk, User.objects.create_superuser("other").pk]
    admin_client.post(USERS, {"action": "delete_selected", "_selected_action": both, "post": "yes"})
    assert admins().count() == 2
    admin_client.post(f"{USERS}{both[1]}/delete/", {"post": "yes"})
    assert list(admins()) == [admin_user]


@pytest.mark.parametrize("right", ADMIN_RIGHTS)
@pytest.mark.parametrize("flags", [[], ["--user", "admin", "--make-admin"]])
def test_a_login_link_leads_into_the_admin_site_whatever_was_lost(client, admin_user, capsys, right, flags):
    User.objects.update(**{right: False})
    call_command("login_link", *flags)
    form = {"username": "second", "password1": "tied-bundle", "password2": "tied-bundle"}
    client.post(capsys.readouterr().out.strip(), form)
    assert client.get(USERS).status_code == 200
    assert admins().get().username == ("admin" if flags else "second")
