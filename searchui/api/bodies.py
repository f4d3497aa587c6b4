"""Reads a request's JSON within limits, so that a small body cannot unfold into a large one."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from searchui.documents.readers.uploads import MAX_BYTES, SIZE_LIMIT
from searchui.limits import clustering_slot
from searchui.limits.bodies import length_of
from searchui.limits.refusals import Refused, TooLarge

MAX_VALUES = 1_000_000
MAX_FIELDS = 1_000


@contextmanager
def loaded(request: HttpRequest) -> Iterator[None]:
    """Hold the unzipped body in `request.body`, whose own limit is one for forms.

    It takes memory only during its turn, which lasts through parsing and clustering.
    """
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in {"identity", "gzip"}:
        raise Refused("The only Content-Encoding that is read is gzip.")
    with clustering_slot(0, length_of(request)):
        body = request.read(MAX_BYTES + 1)
        size = unzipped_size(body) if encoding == "gzip" and len(body) <= MAX_BYTES else len(body)
        if size > MAX_BYTES:
            raise TooLarge(f"The body is larger than {SIZE_LIMIT}, which also holds once it is unzipped.")
        with clustering_slot(0, size):
            request._body = gzip.GzipFile(fileobj=io.BytesIO(body)).read() if encoding == "gzip" else body
            try:
                yield
            finally:
                request._body = b""


def unzipped_size(body: bytes) -> int:
    """Counted in small blocks, to just past the limit."""
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(body)).seek(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refused("The body is not gzip, or is cut short.") from error


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        # Three bytes of JSON can cost a hundred in memory, so the values are counted first.
        if has_too_many_values(request.body):
            raise TooLarge(f"The body holds more than the limit of {MAX_VALUES:,} JSON values.")
        try:
            return json.loads(request.body.decode("utf-8-sig"), object_hook=bounded)
        except RecursionError as error:
            raise Refused("The body is nested too deeply.") from error
        except ValueError as error:
            raise Refused(f"The body is not JSON in UTF-8: {error}") from error


def has_too_many_values(body: bytes) -> bool:
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    if unescaped.count(b'"') > 4 * MAX_VALUES:  # a value and its key have four at most
        return True
    outside_texts = b"".join(unescaped.split(b'"')[::2])
    return sum(map(outside_texts.count, b",[{")) > MAX_VALUES


def bounded(fields: dict[str, Any]) -> dict[str, Any]:
    if len(fields) > MAX_FIELDS:
        raise TooLarge(f"An object in the body has more than the limit of {MAX_FIELDS:,} fields.")
    return fields
