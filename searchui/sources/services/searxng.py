"""SearXNG, and its ancestor searx."""

import json
from typing import Any

from searchui.documents.markup import plain
from searchui.documents.record import Record
from searchui.sources.credentials import LOGIN
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar
from searchui.sources.syntax import searxng


class Searxng(Service):
    title = "SearXNG"
    translate = staticmethod(searxng.translate)
    settings = (
        address("The instance, such as http://localhost:8888."),
        Setting("categories", "Such as general,news. Empty means the instance's default."),
        Setting("language", "Such as en or pl-PL. Empty means the instance's default."),
        Setting(
            "max_pages",
            "The most pages to ask for. Each one asks its engines again.",
            "10",
            pattern=r"[1-9]\d?",
        ),
        PAUSE,
        KEEP,
        *LOGIN,
    )
    keep_minutes = 10
    fixes = {
        403: "Enable the JSON format: add json to search.formats in the instance's settings.yml.",
        429: "The instance's limiter allows few JSON requests. Turn it off, or let Sheaf's address pass.",
    }

    def configure(self) -> None:
        self.max_pages = int(self.config["max_pages"])

    def build_request(self, query: str, at: Position) -> Request:
        chosen = {name: self.config[name] for name in ("categories", "language") if self.config[name]}
        return Request(
            self.url.removesuffix("/search") + "/search",
            {"q": query, "format": "json", "pageno": at.number, **chosen},
            headers={"Accept": "application/json, text/html;q=0.1"},
        )

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        hits = [web_record(row) for row in listed(body["results"])]
        if failed := ", ".join(scalar(engine[0]) for engine in body.get("unresponsive_engines") or []):
            fix = "See the instance's log for why they failed."
            return Page(hits, more=True, notice=f"Some of its engines did not answer: {failed}.", fix=fix)
        return Page(hits, more=True)

    def complaint(self, reply: Reply) -> str:
        return str(json.loads(reply.body)["error"])


def web_record(row: dict[str, Any]) -> Record:
    return Record(
        title=plain(scalar(row.get("title"))),
        text=plain(scalar(row.get("content"))),
        url=scalar(row.get("url")),
        date=scalar(row.get("publishedDate"))[:10],
        identifiers={"doi": doi} if (doi := scalar(row.get("doi"))) else {},
    )
