"""Bounds the body of every request."""

from django.http import HttpRequest

from searchui.documents.readers.uploads import MAX_BYTES
from searchui.limits.decorators import View
from searchui.limits.refusals import API_PATHS, TooLarge

FORM_BYTES = 10_000  # what a form adds to its file
SMALL_BYTES = 2_500_000  # where a visitor has no file or documents to send
LARGEST_BYTES = MAX_BYTES + FORM_BYTES  # the server stops reading there


def length_of(request: HttpRequest) -> int:
    return int(request.META.get("CONTENT_LENGTH") or 0)


def checks_own_length(view: View) -> View:
    """Exempt a view from `check_length`."""
    vars(view)["checks_own_length"] = True
    return view


def check_length(request: HttpRequest) -> None:
    """Refuse a body unread."""
    if (length := length_of(request)) <= SMALL_BYTES:
        return
    if request.path_info.startswith(API_PATHS):
        most, spare = MAX_BYTES, 0
    elif request.user.is_staff:
        most, spare = MAX_BYTES, FORM_BYTES
    else:
        most, spare = SMALL_BYTES, 0
    if length > most + spare:
        raise TooLarge(f"This request is larger than the limit of {most / 1_000_000:g} MB.")
