"""The flag of the commands that print a link."""

from argparse import ArgumentParser, ArgumentTypeError

from django.conf import settings

from searchui.config.environment import SITE


def add_url_flag(parser: ArgumentParser) -> None:
    usual = settings.PUBLIC_URL or "http://127.0.0.1:8000"
    parser.add_argument("--url", type=site, default=usual, help="Sheaf's address (%(default)s)")


def site(url: str) -> str:
    if not SITE.fullmatch(url.lower()):
        raise ArgumentTypeError("it must be like https://search.example.org, without a path")
    return url.rstrip("/")
