from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError

from searchui.accounts.models import LoginLink, admins
from searchui.config.data_folder import migrate
from searchui.documents.management.flags import add_url_flag
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    help = "Print a one-time link that signs the admin in, or creates the first one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", help="sign in this user instead")
        add_url_flag(parser)

    def handle(self, *args: Any, user: str | None, url: str, **options: Any) -> None:
        migrate()
        account = (User.objects.filter(username=user, is_active=True) if user else admins()).first()
        if user and account is None:
            raise CommandError(f"There is no active user named {user}.")
        LoginLink.objects.filter(user=account).delete()
        self.stdout.write(LoginLink.issue(url, account))
