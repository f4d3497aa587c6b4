"""Compresses replies. Django's middleware has zlib's level fixed, at which it takes a fifth of a click."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from typing import cast

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.text import StreamingBuffer
from isal.igzip import GzipFile

Reply = HttpResponse | StreamingHttpResponse
Respond = Callable[[HttpRequest], Reply]

GZIP = re.compile(r"\bgzip\b")
LEAST_BYTES = 200
MOST_PADDING = 100  # bytes


def compress(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> Reply:
        reply = respond(request)
        is_short = isinstance(reply, HttpResponse) and len(reply.content) < LEAST_BYTES
        if is_short or "Content-Encoding" in reply:
            return reply
        patch_vary_headers(reply, ["Accept-Encoding"])
        if not GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return reply
        if isinstance(reply, HttpResponse):
            reply.content = b"".join(packed([reply.content]))
            reply["Content-Length"] = len(reply.content)
        else:
            reply.streaming_content = packed(cast(Iterator[bytes], reply.streaming_content))
            del reply["Content-Length"]
        if reply.get("ETag", "").startswith('"'):  # a strong one names the bytes as they were
            reply["ETag"] = f"W/{reply['ETag']}"
        reply["Content-Encoding"] = "gzip"
        return reply

    return middleware


def packed(pieces: Iterable[bytes]) -> Iterator[bytes]:
    # A name of random length keeps the size from telling a page's secrets (BREACH), as in Django.
    name, buffer = "a" * secrets.randbelow(MOST_PADDING), StreamingBuffer()
    with GzipFile(name, "wb", fileobj=buffer, mtime=0) as file:
        for piece in pieces:
            file.write(piece)
            yield buffer.read()
    yield buffer.read()
