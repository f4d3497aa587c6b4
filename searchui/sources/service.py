"""The base of a remote source. A subclass builds a request and parses a reply; this pages."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from searchui.documents.lookup.conditions import read_query
from searchui.documents.record import Record
from searchui.sources.backend import Answer, Credit, Setting, SourceError
from searchui.sources.credentials import Credentials, not_set_up
from searchui.sources.http.client import Client, status_error
from searchui.sources.http.rates import Limit, RateLimited
from searchui.sources.http.transport import Reply, Request
from searchui.sources.syntax import Translation

if TYPE_CHECKING:
    from searchui.sources.models import Source

__all__ = [
    "KEEP",
    "PAUSE",
    "Credit",
    "Limit",
    "Page",
    "Position",
    "Reply",
    "Request",
    "Service",
    "Setting",
    "Translation",
    "address",
]

PAUSE = Setting(
    "pause",
    "Seconds between requests. Empty keeps the service's published limit.",
    pattern=r"\d{1,4}(\.\d+)?",
)
KEEP = Setting(
    "keep_minutes",
    "How long an answer is used again, up to 1440 minutes. 0 keeps none, and empty suits the service.",
    pattern=r"\d{1,3}|1[0-3]\d\d|14[0-3]\d|1440",  # no longer than a search's own results last
)
# What parsing raises on a reply of another shape. XML's ParseError is a SyntaxError.
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, SyntaxError, RecursionError, OverflowError)
DETAIL_LENGTH = 400
MAIN_WORDS = "It may need every word of a question. Try just: {}."


def address(help: str, default: str = "", required: bool = True) -> Setting:
    """The `url` setting. A password inside it would be stored and shown, so it may have none."""
    pattern = r"(?i)https?://[^\s/@?#]+(/[^\s?#]*)?"
    return Setting("url", f"{help} No password or parameters.", default, required, pattern=pattern)


@dataclass(frozen=True)
class Position:
    number: int  # of the page, from 1
    offset: int  # how many hits earlier pages held
    size: int  # how many to ask for; the same on every page


@dataclass(frozen=True)
class Page:
    hits: list[Record]
    total: int | None = None
    more: bool = False  # whether to ask for another
    notice: str = ""
    fix: str = ""
    suggestion: str = ""  # another spelling of the query


class Service(ABC):
    title: str
    settings: Sequence[Setting] = ()
    page_size = 1000
    max_pages = 50
    rate_limit = Limit()
    keep_minutes = 0
    fixes: Mapping[int, str] = {}  # advice for an admin, by HTTP status

    def __init__(self, source: "Source") -> None:
        self.config = {setting.name: setting.read(source.config) for setting in self.settings}
        self.url = self.config.get("url", "").rstrip("/")
        self.credentials = Credentials(self.config)
        self.configure()
        if hasattr(self, "pause") or hasattr(self, "one_at_a_time"):  # or it would be asked with no limit
            raise not_set_up("Update its plug-in: rate_limit = Limit(…) replaces pause and one_at_a_time.")
        if pause := self.config.get("pause"):
            self.rate_limit = Limit(1, float(pause), self.rate_limit.at_once)
        self.keep_minutes = int(self.config.get("keep_minutes") or self.keep_minutes)
        key = f"{source.kind} {self.rate_key() or source.name}"  # services behind one proxy count apart
        self.client = Client(self.credentials, key, self.rate_limit)

    def configure(self) -> None:  # noqa: B027
        """Work out what depends on `self.config`."""

    def rate_key(self) -> str:
        """An API key has a count of its own, so a new one ends the wait that the host has asked for."""
        host = urlsplit(self.url).netloc.lower()
        has_key = self.credentials.secret and "auth" not in self.config
        return f"{host} {self.config['secret_variable']}" if has_key else host

    @classmethod
    def credit(cls, source: "Source") -> Credit | None:
        return None

    @staticmethod
    def translate(query: str) -> Translation:
        """The query in the service's syntax."""
        return Translation(query)

    def filtered(self, query: str) -> str:
        """With the admin's filter, for a service that has AND and brackets."""
        return f"({query}) AND ({self.config['filter']})" if self.config["filter"] else query

    @abstractmethod
    def build_request(self, query: str, at: Position) -> Request: ...

    @abstractmethod
    def parse(self, reply: Reply, at: Position) -> Page:
        """Read a reply with a status of 2xx."""

    def complaint(self, reply: Reply) -> str:
        """The service's own words in a reply with another status."""
        return ""

    def fetch(self, request: Request, deadline: float) -> Reply:
        try:
            reply = self.client.send(request, deadline)
        except RateLimited as error:
            error.fix = self.fixes.get(429, error.fix)
            raise
        if reply.status >= 300:
            detail = ""
            with suppress(*MISSHAPEN):
                detail = str(self.complaint(reply))
            raise status_error(reply.status, self.fixes.get(reply.status, ""), detail)
        return reply

    def fetch_page(self, query: str, at: Position, deadline: float) -> Page:
        return self.parse(self.fetch(self.build_request(query, at), deadline), at)

    def search(self, query: str, limit: int, deadline: float) -> Answer:
        translation = self.translate(query)
        if not isinstance(translation, Translation):
            raise not_set_up("Update its plug-in: translate has to return Translation(text).")
        sent = translation.text
        try:
            answer = self.gather(sent, limit, deadline) if sent else Answer([], 0)
        except SourceError as error:
            error.sent = sent
            raise
        hits = list(filter(translation.keeps, answer.hits))
        advice = advice_on(query) if sent and not answer.hits else ""
        return replace(answer, hits=hits, sent=sent, caveat=f"{translation.caveat} {advice}".strip())

    def gather(self, query: str, limit: int, deadline: float) -> Answer:
        hits: list[Record] = []
        offset, total, notice, fix = 0, None, "", ""
        for number in range(1, self.max_pages + 1):
            at = Position(number, offset, min(limit, self.page_size))
            try:
                page = self.checked_page(query, at, deadline)
            except SourceError as error:
                if not hits:
                    raise
                return Answer(hits, total, f"Only the first results came. {error}", error.fix)
            seen = set(map(identity, hits))
            new = [hit for hit in page.hits if identity(hit) not in seen]
            hits += new
            offset += len(page.hits)
            total = page.total if total is None else total
            notice, fix = notice or page.notice, fix or page.fix
            if not new or not page.more or len(hits) >= limit:
                break
        if not hits and (notice or total):  # an outage must not pass for "no results"
            raise SourceError(notice or "It counted results, but sent none.", fix or "Try again later.")
        return Answer(hits[:limit], total, notice, fix, suggestion="" if hits else page.suggestion)

    def checked_page(self, query: str, at: Position, deadline: float) -> Page:
        try:
            return self.fetch_page(query, at, deadline)
        except SourceError as error:
            error.detail = self.credentials.hide(error.detail)[:DETAIL_LENGTH]
            raise
        except MISSHAPEN:
            fix = f"Check that the URL is that of {self.title}, and not of a sign-in page or a proxy."
            raise SourceError("Its reply could not be read.", fix) from None


def advice_on(query: str) -> str:
    """For a question that found nothing. Only a collection makes do with most of its words."""
    request = read_query(query, languages=())
    if request is None or not request.is_question:
        return ""
    return MAIN_WORDS.format(" ".join(word.text for word in request.words))


def identity(hit: Record) -> object:
    return hit.url or (hit.title, hit.text)
