"""Reads a request's JSON within limits, so that a small body cannot unfold into a large one."""

import gzip
import io
import json
import zlib
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from searchui.documents.readers.uploads import MAX_BYTES, SIZE_LIMIT
from searchui.limits.refusals import Refused, TooLarge

MAX_VALUES = 1_000_000
MAX_FIELDS = 1_000


def load(request: HttpRequest) -> bytes:
    """Read and unzip the body, and leave it in `request.body`, whose own limit is one for forms."""
    body = request.read(MAX_BYTES + 1)
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in {"identity", "gzip"}:
        raise Refused("The only Content-Encoding that is read is gzip.")
    if encoding == "gzip" and len(body) <= MAX_BYTES:
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Refused("The body is not gzip, or is cut short.") from error
    if len(body) > MAX_BYTES:
        raise TooLarge(f"The body is larger than {SIZE_LIMIT}, which also holds once it is unzipped.")
    request._body = body
    return body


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
