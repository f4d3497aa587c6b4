"""Crossref: what publishers have registered with their DOIs. Many works have no abstract there."""

import json
from functools import partial
from typing import Any
from urllib.parse import quote

from searchui.documents.markup import plain_abstract
from searchui.documents.record import Record
from searchui.sources.credentials import contact_email
from searchui.sources.http.rates import Limit
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar, values_at
from searchui.sources.services.papers import author, distinct, first_at, identifiers, words
from searchui.sources.syntax import crossref

SELECT = (
    "DOI,title,subtitle,abstract,issued,author,container-title,volume,issue,page,article-number,type,subject"
)


class Crossref(Service):
    title = "Crossref"
    translate = staticmethod(crossref.translate)
    settings = (
        address("The works API.", "https://api.crossref.org/works"),
        Setting("filter", "Applied to every query, such as has-abstract:true."),
        PAUSE,
        KEEP,
    )
    page_size = 500
    rate_limit = Limit(1, seconds=1, at_once=1)  # searches have a lower limit than look-ups by DOI
    keep_minutes = 6 * 60
    fixes = {429: "Set SHEAF_CONTACT to your e-mail address: Crossref then allows more requests."}

    def configure(self) -> None:
        if contact_email():  # which selects its polite pool
            self.rate_limit, self.fixes = Limit(3, seconds=1, at_once=3), {}

    def build_request(self, query: str, at: Position) -> Request:
        optional = {"filter": self.config["filter"], "mailto": contact_email()}
        given = {name: value for name, value in optional.items() if value}
        return Request(
            self.url, {"query": query, "rows": at.size, "offset": at.offset, "select": SELECT, **given}
        )

    def parse(self, reply: Reply, at: Position) -> Page:
        message = json.loads(reply.body)["message"]
        hits, total = [record(work) for work in listed(message["items"])], int(message["total-results"])
        return Page(hits, total, more=at.offset + len(hits) < total)

    def complaint(self, reply: Reply) -> str:
        return " ".join(values_at(json.loads(reply.body), "message.message"))


def record(work: dict[str, Any]) -> Record:
    first = partial(first_at, work)
    doi, title, subtitle = scalar(work["DOI"]), first("title"), first("subtitle")
    if subtitle.casefold() not in title.casefold():
        title = f"{title.rstrip(':')}: {subtitle}" if title else subtitle
    return Record(
        title=title,
        text=plain_abstract(scalar(work.get("abstract")), title),
        url=f"https://doi.org/{quote(doi, safe='/():;')}",
        date="-".join(part.zfill(2) for part in values_at(work, "issued.date-parts")),
        identifiers=identifiers(doi),
        authors=list(filter(None, map(name_of, work.get("author") or []))),
        venue=first("container-title"),
        volume=first("volume"),
        issue=first("issue"),
        pages=first("page", "article-number"),
        type=first("type"),
        keywords=distinct(values_at(work, "subject")),
    )


def name_of(person: dict[str, Any]) -> str:
    return author(person.get("family"), person.get("given"), person.get("suffix")) or words(
        person.get("name")
    )
