from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError

from searchui.accounts.models import ADMIN_RIGHTS, LoginLink, admins
from searchui.config.data_folder import migrate
from searchui.limits import disk
from searchui.management.base import SheafCommand
from searchui.management.url_flag import add_url_flag


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", help="sign in this user instead")
        parser.add_argument("--make-admin", action="store_true", help="first make that user an active admin")
        add_url_flag(parser)

    def handle(self, *args: Any, user: str | None, make_admin: bool, url: str, **options: Any) -> None:
        if make_admin and not user:
            raise CommandError("--make-admin needs --user.")
        with disk.spare_room():
            migrate()
            if make_admin:
                User.objects.filter(username=user).update(**ADMIN_RIGHTS)
            account = (User.objects.filter(username=user, is_active=True) if user else admins()).first()
            if user and account is None:
                raise CommandError(f"There is no active user named {user}.")
            if account is None and User.objects.exists():
                self.stderr.write(
                    "No user is an admin, so this link creates one. "
                    "To give a user the rights instead, add --user NAME --make-admin."
                )
            LoginLink.objects.filter(user=account).delete()
            self.stdout.write(LoginLink.issue(url, account))
