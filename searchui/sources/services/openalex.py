"""OpenAlex's works. Every page counts against a daily allowance."""

import json
import re
from typing import Any

from searchui.documents.markup import plain
from searchui.documents.record import Record
from searchui.sources.credentials import KEY
from searchui.sources.service import PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar
from searchui.sources.syntax import openalex

SELECT = "id,doi,ids,title,publication_date,primary_location,abstract_inverted_index"
TYPOGRAPHY = re.compile(
    r"</?(?:sub|sup|scp|sc|u|span|italic|bold|mml:\w+|jats:\w+)(?:\s[^<>]*)?>", re.IGNORECASE
)


class OpenAlex(Service):
    title = "OpenAlex"
    translate = staticmethod(openalex.translate)
    settings = (
        address("The works API.", "https://api.openalex.org/works"),
        Setting("filter", "Applied to every query, such as is_oa:true."),
        KEY,
        PAUSE,
    )
    page_size = 100
    fixes = {429: "The day's allowance may be spent. A free OpenAlex key makes it ten times as large."}

    def configure(self) -> None:
        self.pause = 1 / (30 if self.credentials.secret else 10)

    def build_request(self, query: str, at: Position) -> Request:
        key = self.credentials.secret
        fixed = {"filter": self.config["filter"]} if self.config["filter"] else {}
        return Request(
            self.url,
            {"search": query, "per_page": at.size, "page": at.number, "select": SELECT, **fixed},
            headers={"Authorization": f"Bearer {key}"} if key else {},
        )

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        hits, total = [record(work) for work in listed(body["results"])], int(body["meta"]["count"])
        return Page(hits, total, more=at.offset + len(hits) < total)

    def complaint(self, reply: Reply) -> str:
        return str(json.loads(reply.body)["message"])


def record(work: dict[str, Any]) -> Record:
    places = work.get("abstract_inverted_index") or {}
    words = sorted((place, word) for word in places for place in places[word])
    landing = (work.get("primary_location") or {}).get("landing_page_url")
    identifiers = {
        "doi": scalar(work.get("doi")).removeprefix("https://doi.org/"),
        "pmid": scalar((work.get("ids") or {}).get("pmid")).rstrip("/").rpartition("/")[2],
    }
    return Record(
        title=plain(TYPOGRAPHY.sub("", scalar(work.get("title")))),
        text=plain(TYPOGRAPHY.sub("", " ".join(word for _, word in words))),
        url=scalar(work.get("doi") or landing or work["id"]),
        date=scalar(work.get("publication_date")),
        identifiers={scheme: value for scheme, value in identifiers.items() if value},
    )
