"""Sends one HTTP request, within a deadline and a size limit. Redirects are never followed."""

import socket
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError

from searchui.sources.backend import SourceError, SourceTimeout

MAX_REPLY_MB = 20


@dataclass(frozen=True)
class Request:
    url: str
    params: Mapping[str, str | int] = field(default_factory=dict)
    method: str = "GET"
    data: Mapping[str, str | int] | bytes | None = None
    json: object = None
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


class ReplyTooLarge(SourceError):
    def __init__(self) -> None:
        super().__init__(f"Its reply is over the limit of {MAX_REPLY_MB} MB.", "Ask for fewer results.")


class DeadlineAdapter(HTTPAdapter):
    """Shuts its sockets at the deadline. A read timeout alone starts afresh with every byte that comes."""

    def __init__(self, deadline: float) -> None:
        super().__init__()
        self.deadline = deadline
        self.watched: list[tuple[threading.Timer, socket.socket]] = []

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        watch = self.watch

        class Watched(pool.ConnectionCls):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                return watch(super()._new_conn())

        pool.ConnectionCls = Watched
        return pool

    def watch(self, original: socket.socket) -> socket.socket:
        copy = original.dup()  # TLS detaches the original

        def shut() -> None:
            with suppress(OSError):
                copy.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(self.deadline - time.monotonic(), shut)
        timer.daemon = True
        timer.start()
        self.watched.append((timer, copy))
        return original

    def close(self) -> None:
        for timer, copy in self.watched:
            timer.cancel()
            timer.join()
            copy.close()
        self.watched.clear()
        super().close()


def send(request: Request, deadline: float, ca_file: str = "") -> Reply:
    adapter = DeadlineAdapter(deadline)
    try:
        reply = exchange(adapter, request, ca_file)
    except (OSError, ValueError, HTTPError) as error:
        # The cause is dropped, since it quotes the URL or a header.
        raise (SourceTimeout() if time.monotonic() >= deadline else explain(error)) from None
    finally:
        adapter.close()
    if time.monotonic() >= deadline:  # a reply of no stated length looks whole when it is cut off
        raise SourceTimeout
    return reply


def exchange(adapter: DeadlineAdapter, request: Request, ca_file: str) -> Reply:
    if (seconds := adapter.deadline - time.monotonic()) <= 0:
        raise SourceTimeout
    headers = {**requests.utils.default_headers(), **request.headers}
    prepared = requests.Request(**vars(request) | {"headers": headers}).prepare()
    with requests.Session() as session:
        options: Any = session.merge_environment_settings(prepared.url, {}, True, ca_file or True, None)
    # Not session.send, which reads the whole body of a redirect even when told not to follow it.
    with adapter.send(prepared, timeout=seconds, **options) as response:
        body = bytearray()
        for chunk in response.iter_content(1 << 16):
            body += chunk
            if len(body) > MAX_REPLY_MB * 1_000_000:
                raise ReplyTooLarge
        return Reply(response.status_code, response.headers, bytes(body))


def explain(error: Exception) -> SourceError:
    match error:
        case requests.Timeout():
            return SourceTimeout()
        case requests.exceptions.SSLError():
            return SourceError(
                "No secure connection could be made.",
                "If its certificate is from a private authority, set the CA file. "
                "Check too that the URL has the certificate's host name, and that the port speaks https.",
            )
        case requests.exceptions.ChunkedEncodingError() | requests.exceptions.ContentDecodingError():
            return SourceError("Its reply broke off.", "Check the service's log, and any proxy before it.")
    return SourceError("It cannot be reached.", "Check the URL, and that the service is running.")
