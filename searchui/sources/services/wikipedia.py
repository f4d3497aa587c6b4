"""Wikipedia in any language, or another MediaWiki."""

import html
import json
import re
from typing import Any
from urllib.parse import quote, urljoin

from searchui.documents.record import Record
from searchui.sources.backend import SourceError
from searchui.sources.credentials import LOGIN, contact
from searchui.sources.service import PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar
from searchui.sources.syntax import wikipedia

LONGEST_QUERY = 300


class Wikipedia(Service):
    title = "Wikipedia"
    translate = staticmethod(wikipedia.translate)
    settings = (
        Setting(
            "language", "The code before .wikipedia.org, such as en or pl.", "en", pattern="[a-z][a-z-]{1,15}"
        ),
        address("For another MediaWiki: the address of its api.php.", required=False),
        PAUSE,
        *LOGIN,
    )
    page_size = 500
    one_at_a_time = True
    fixes = dict.fromkeys(
        (403, 429), "Set SHEAF_CONTACT to your e-mail address: Wikimedia then allows more requests."
    )

    def configure(self) -> None:
        if not self.url:
            self.url = f"https://{self.config['language']}.wikipedia.org/w/api.php"
        if self.is_wikipedia():
            self.pause = 60 / (200 if contact() else 10)

    def is_wikipedia(self) -> bool:
        return super().rate_key().endswith(".wikipedia.org")

    def rate_key(self) -> str:
        return "wikipedia.org" if self.is_wikipedia() else super().rate_key()

    def build_request(self, query: str, at: Position) -> Request:
        if len(query) > LONGEST_QUERY:
            raise SourceError(f"It takes queries of up to {LONGEST_QUERY} characters.")
        fixed = {"action": "query", "list": "search", "format": "json", "srprop": "snippet"}
        return Request(self.url, {**fixed, "srsearch": query, "srlimit": at.size, "sroffset": at.offset})

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        if "error" in body:
            raise SourceError("It could not run the search.", "Try again later.", str(body["error"]["info"]))
        hits = [self.record(row) for row in listed(body["query"]["search"])]
        total = body["query"].get("searchinfo", {}).get("totalhits")
        return Page(hits, None if total is None else int(total), more="continue" in body)

    def record(self, row: dict[str, Any]) -> Record:
        """It has no date, since the API gives only that of the last edit."""
        title = scalar(row["title"])
        name = quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
        # Wikimedia's layout has short addresses. Every MediaWiki has index.php beside api.php.
        page = f"/wiki/{name}" if self.url.endswith("/w/api.php") else f"index.php?title={name}"
        snippet = html.unescape(re.sub(r"<[^<>]*>", "", scalar(row.get("snippet"))))
        return Record(title, " ".join(snippet.split()), urljoin(self.url, page))
