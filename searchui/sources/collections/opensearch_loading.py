"""Loads records into OpenSearch: into a new index first, then one switch of the source's alias."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

from searchui.documents.record import Record
from searchui.sources.backend import SourceError
from searchui.sources.collections.builds import turn_to_index
from searchui.sources.http.client import status_error
from searchui.sources.http.transport import Request
from searchui.sources.models import Source
from searchui.sources.registry import backend_for
from searchui.sources.service import MISSHAPEN
from searchui.sources.services.field_mapping import FieldMapping
from searchui.sources.services.opensearch import OpenSearch

BATCH_BYTES = 4_000_000
BATCH_RECORDS = 5000
SECONDS_A_REQUEST = 120
ATTEMPTS = 6


def load_into(source: Source, records: Iterable[Record]) -> int:
    """Replace what Sheaf loaded before, and return the count. A failure leaves the old documents whole."""
    service = backend_for(source)
    if not isinstance(service, OpenSearch):
        raise SourceError(f"“{source.name}” is not an OpenSearch source.", "Add one in the admin.")
    with turn_to_index(source.name):
        return Loader(service).load(records)


class Loader:
    def __init__(self, service: OpenSearch) -> None:
        self.service = service
        self.alias = service.config["index"]
        if not re.fullmatch(r"[^\W_][\w.-]*", self.alias) or self.alias != self.alias.lower():
            raise SourceError("The source's index cannot be loaded.", "Give it one plain name in lower case.")

    def load(self, records: Iterable[Record]) -> int:
        self.live_indexes()
        new = f"{self.alias}-sheaf-{uuid4().hex}"
        try:
            self.call("PUT", new, {"mappings": mappings(self.service.mapping)})
            count = sum(self.send_batch(new, batch) for batch in batches(records, self.service.mapping))
            if not count:
                raise SourceError("There are no records to load.")
            self.call("POST", f"{new}/_refresh")
            if self.call("GET", f"{new}/_count").get("count") != count:
                raise SourceError("The new index lacks some records.", "Run one load at a time.")
            actions = [{"remove": {"index": old, "alias": self.alias}} for old in self.live_indexes()]
            self.call(
                "POST", "_aliases", {"actions": [*actions, {"add": {"index": new, "alias": self.alias}}]}
            )
            return count
        finally:
            with suppress(SourceError):  # the next load sweeps again
                self.sweep()

    def is_ours(self, index: str) -> bool:
        return bool(re.fullmatch(re.escape(self.alias) + "-sheaf-[0-9a-f]{32}", index))

    def live_indexes(self) -> list[str]:
        indexes = list(self.call("GET", f"{self.alias}/_alias", missing_ok=True))
        if not all(map(self.is_ours, indexes)):
            raise SourceError(
                f"“{self.alias}” holds documents that Sheaf did not load, so it is left alone.",
                "Give the source an index name that is not in use.",
            )
        return indexes

    def sweep(self) -> None:
        """Delete replaced indexes, and what a failed or killed load left."""
        for index, about in self.call("GET", f"{self.alias}-sheaf-*/_alias").items():
            if self.is_ours(index) and not about["aliases"]:
                self.call("DELETE", index)

    def send_batch(self, index: str, batch: list[bytes]) -> int:
        waiting = batch
        for attempt in range(ATTEMPTS):
            body = b"".join(b'{"index":{}}\n' + line + b"\n" for line in waiting)
            items = [item["index"] for item in self.call("POST", f"{index}/_bulk", body).get("items", [])]
            for item in items:
                if "error" in item and item["status"] != 429:
                    raise SourceError(
                        "OpenSearch refused a record.", "Check the source's fields.", str(item["error"])
                    )
            waiting = [line for line, item in zip(waiting, items, strict=False) if "error" in item]
            if not waiting:
                return len(batch)
            time.sleep(2**attempt / 2)
        raise SourceError(
            "OpenSearch is too busy to take the records.", "Check its load and free disk space."
        )

    def call(self, method: str, path: str, body: object = None, missing_ok: bool = False) -> dict[str, Any]:
        lines = isinstance(body, bytes)
        request = Request(
            f"{self.service.url}/{path}",
            method=method,
            data=body if isinstance(body, bytes) else None,
            json=None if lines else body,
            headers={"Content-Type": "application/x-ndjson"} if lines else {},
        )
        reply = self.service.client.send(request, time.monotonic() + SECONDS_A_REQUEST)
        if reply.status == 404 and missing_ok:
            return {}
        detail = ""
        with suppress(*MISSHAPEN):
            if reply.status < 300:
                return {**json.loads(reply.body)}
            detail = self.service.credentials.hide(self.service.complaint(reply))
        if reply.status < 300:
            raise SourceError("Its reply could not be read.", "Check that the URL is that of OpenSearch.")
        raise status_error(reply.status, detail=detail)


def mappings(mapping: FieldMapping) -> dict[str, object]:
    # Dates stay text, since a record may have only a year or a season.
    stored = {"type": "keyword", "ignore_above": 2000}
    kinds = {paths[0]: stored for paths in mapping.paths.values() if paths}
    prose = {path: {"type": "text"} for part in ("title", "text") for path in mapping.paths[part][:1]}
    return {"properties": kinds | prose}


def batches(records: Iterable[Record], mapping: FieldMapping) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for record in records:
        parts = record.identifiers | {
            part: getattr(record, part) for part in ("title", "text", "url", "date")
        }
        document = {
            paths[0]: parts[part] for part, paths in mapping.paths.items() if paths and parts.get(part)
        }
        batch.append(json.dumps(document).encode())
        size += len(batch[-1])
        if size >= BATCH_BYTES or len(batch) >= BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
