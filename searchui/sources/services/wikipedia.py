"""Wikipedia in any language, or another MediaWiki."""

import json
import re
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from searchui.documents.markup import plain
from searchui.documents.record import Record
from searchui.sources.backend import Credit, SourceError
from searchui.sources.credentials import LOGIN, contact
from searchui.sources.http.rates import Limit
from searchui.sources.models import Source
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar
from searchui.sources.syntax import wikipedia

HIGHLIGHT = re.compile(r"</?span\b[^<>]*>")
# These describe a kind of page, and no sense of a word.
NO_SENSE = re.compile(r"Topics referred to by the same term|Wikimedia (?:disambiguation|list)")
LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/"


class Wikipedia(Service):
    title = "Wikipedia"
    translate = staticmethod(wikipedia.translate)
    settings = (
        Setting(
            "language", "The code before .wikipedia.org, such as en or pl.", "en", pattern="[a-z][a-z-]{1,15}"
        ),
        address("For another MediaWiki: the address of its api.php.", required=False),
        PAUSE,
        KEEP,
        *LOGIN,
    )
    page_size = 500
    rate_limit = Limit(at_once=1)

    def __init__(self, source: Source) -> None:
        self.keep_minutes = 60 if shows_wikipedia(source) else 0  # one's own wiki changes at any time
        super().__init__(source)

    def configure(self) -> None:
        if not self.url:
            self.url = f"https://{self.config['language']}.wikipedia.org/w/api.php"
        if is_wikipedia(self.url):
            self.rate_limit = Limit(200 if contact() else 10, seconds=60, at_once=1)
        if not contact():
            fix = "Set SHEAF_CONTACT to your e-mail address: Wikimedia then allows more requests."
            self.fixes = dict.fromkeys((403, 429), fix)

    def rate_key(self) -> str:
        return "wikipedia.org" if is_wikipedia(self.url) else super().rate_key()

    @classmethod
    def credit(cls, source: Source) -> Credit | None:
        credit = Credit("Wikipedia's text is by its contributors, under", "CC BY-SA 4.0", LICENCE)
        return credit if shows_wikipedia(source) else None

    def build_request(self, query: str, at: Position) -> Request:
        """The list has the snippets and the total, and the generator has the descriptions.

        An older MediaWiki's generator gives no snippets, and a wiki without descriptions only warns.
        """
        search: dict[str, str | int] = {"search": query, "limit": at.size, "offset": at.offset}
        both = {prefix + name: value for prefix in ("sr", "gsr") for name, value in search.items()}
        modules = {"list": "search", "srprop": "snippet", "generator": "search", "prop": "description"}
        return Request(self.url, {"action": "query", "format": "json", **modules, **both})

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        if "error" in body:
            raise SourceError("It could not run the search.", "Try again later.", str(body["error"]["info"]))
        found = body["query"]
        senses = {page["title"]: page.get("description") for page in (found.get("pages") or {}).values()}
        hits = [self.record(row, scalar(senses.get(row["title"]))) for row in listed(found["search"])]
        info = found.get("searchinfo") or {}
        return Page(
            hits,
            int(info["totalhits"]) if "totalhits" in info else None,
            more="sroffset" in body.get("continue", {}),
            suggestion=scalar(info.get("suggestion")),
        )

    def record(self, row: dict[str, Any], description: str) -> Record:
        """It has no date, since the API gives only that of the last edit."""
        title = scalar(row["title"])
        name = quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
        # Wikimedia's layout has short addresses. Every MediaWiki has index.php beside api.php.
        page = f"/wiki/{name}" if self.url.endswith("/w/api.php") else f"index.php?title={name}"
        snippet = plain(HIGHLIGHT.sub("", scalar(row.get("snippet"))))
        sense = "" if NO_SENSE.match(description) else plain(description).rstrip(".")
        text = f"{sense}. {snippet}" if sense else snippet
        return Record(title, text.strip(), urljoin(self.url, page))


def is_wikipedia(url: str) -> bool:
    return (urlsplit(url).hostname or "").endswith(".wikipedia.org")


def shows_wikipedia(source: Source) -> bool:
    """A mirror or a proxy has another address, and is known by its title."""
    url = scalar(source.config.get("url"))
    return not url or is_wikipedia(url) or "wikipedia" in source.title.lower()
