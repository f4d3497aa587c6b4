"""Django's pages for users, except that they keep one admin."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from searchui.accounts.models import ADMIN_RIGHTS, admins
from searchui.config import locks
from searchui.config.admin_forms import OneAtATime

if TYPE_CHECKING:
    ChangeForm = UserChangeForm[User]
    Base = auth_admin.UserAdmin[User]
else:
    ChangeForm = UserChangeForm
    Base = auth_admin.UserAdmin

LAST_ADMIN = "This would leave no admin. First give another active user staff and superuser status."


def are_the_last_admins(users: list[User]) -> bool:
    return admins().exists() and not admins().exclude(pk__in=[user.pk for user in users]).exists()


class UserForm(ChangeForm):
    def clean(self) -> None:
        super().clean()
        if not all(map(self.cleaned_data.get, ADMIN_RIGHTS)) and are_the_last_admins([self.instance]):
            raise ValidationError(LAST_ADMIN)


admin.site.unregister(User)


@admin.register(User)
class UserAdmin(OneAtATime, Base):
    form = UserForm

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if request.method == "POST":  # their saves go with them
            locks.hold(locks.ALL_VISITORS)
        going, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        return going, counts, forbidden, [LAST_ADMIN] if are_the_last_admins(list(objs)) else protected
