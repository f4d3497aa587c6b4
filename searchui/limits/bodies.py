"""Bounds the body of every request, also one that does not say how long it is."""

import tempfile
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest

from searchui.documents.readers.uploads import MAX_BYTES
from searchui.limits.decorators import View
from searchui.limits.refusals import API_PATHS, TooLarge

FORM_BYTES = 10_000  # what a form adds to its file
SMALL_BYTES = 2_500_000  # where a visitor has no file or documents to send
BLOCK_BYTES = 65_536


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


def with_lengths(application: WSGIApplication) -> WSGIApplication:
    """Django takes a chunked body for an empty one. This measures it on disk, to just past the limit."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "chunked" not in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
            return application(environ, start_response)
        with tempfile.TemporaryFile() as file:
            while file.tell() <= MAX_BYTES + FORM_BYTES and (
                block := environ["wsgi.input"].read(BLOCK_BYTES)
            ):
                file.write(block)
            environ |= {"CONTENT_LENGTH": str(file.tell()), "wsgi.input": file}
            file.seek(0)
            return application(environ, start_response)

    return measured
