"""OpenAlex's works. Every page counts against a daily allowance, and a 429 says when that is spent."""

import json
from typing import Any

from searchui.documents.markup import plain_abstract
from searchui.documents.record import Record
from searchui.sources.credentials import KEY
from searchui.sources.http.rates import Limit
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar, values_at
from searchui.sources.services.papers import distinct, identifiers, words
from searchui.sources.syntax import openalex

SELECT = (
    "id,doi,ids,title,publication_date,primary_location,abstract_inverted_index,"
    "authorships,type,biblio,keywords"
)
GET_A_KEY = (
    "Under load, OpenAlex turns away searches that have no key. A key is free, and allows ten times as many "
    "a day: get one at openalex.org, and name its variable in this source's settings."
)


class OpenAlex(Service):
    title = "OpenAlex"
    translate = staticmethod(openalex.translate)
    settings = (
        address("The works API.", "https://api.openalex.org/works"),
        Setting("filter", "Applied to every query, such as is_oa:true."),
        KEY,
        PAUSE,
        KEEP,
    )
    page_size = 100
    rate_limit = Limit(10, seconds=1)
    keep_minutes = 6 * 60
    fixes = dict.fromkeys((429, 503), GET_A_KEY)

    def configure(self) -> None:
        if self.credentials.secret:
            self.rate_limit = Limit(30, seconds=1)
            self.fixes = {429: "The key's allowance may be spent. It starts afresh at midnight UTC."}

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
    abstract = " ".join(word for _, word in sorted((at, word) for word in places for at in places[word]))
    location, biblio = work.get("primary_location") or {}, work.get("biblio") or {}
    title = words(work.get("title"))
    return Record(
        title=title,
        text=plain_abstract(abstract, title),
        url=scalar(work.get("doi") or location.get("landing_page_url") or work["id"]),
        date=scalar(work.get("publication_date")),
        identifiers=identifiers(
            scalar(work.get("doi")).removeprefix("https://doi.org/"),
            scalar((work.get("ids") or {}).get("pmid")).rstrip("/").rpartition("/")[2],
        ),
        authors=list(filter(None, map(name_of, work.get("authorships") or []))),
        venue=words((location.get("source") or {}).get("display_name") or location.get("raw_source_name")),
        volume=words(biblio.get("volume")),
        issue=words(biblio.get("issue")),
        pages="-".join(distinct([biblio.get("first_page"), biblio.get("last_page")])),
        type=words(work.get("type")),
        keywords=distinct(values_at(work, "keywords.display_name")),
    )


def name_of(authorship: dict[str, Any]) -> str:
    return words((authorship.get("author") or {}).get("display_name") or authorship.get("raw_author_name"))
