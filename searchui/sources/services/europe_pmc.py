"""Europe PMC: PubMed's papers, and preprints. One request gives whole records."""

import json
from functools import partial
from typing import Any

from searchui.documents.markup import plain_abstract
from searchui.documents.record import Record
from searchui.sources.backend import SourceError
from searchui.sources.http.rates import Limit
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.field_mapping import listed, scalar, values_at
from searchui.sources.services.papers import author, distinct, first_at, identifiers, main_type, words
from searchui.sources.syntax import europe_pmc


class EuropePmc(Service):
    title = "Europe PMC"
    translate = staticmethod(europe_pmc.translate)
    settings = (
        address("The search API.", "https://www.ebi.ac.uk/europepmc/webservices/rest/search"),
        Setting("filter", "Added to every query, such as SRC:PPR for preprints only."),
        PAUSE,
        KEEP,
    )
    page_size = 500  # a record has about 10 KB
    rate_limit = Limit(10, seconds=1)
    keep_minutes = 6 * 60
    cursor = "*"  # where the next page starts

    def build_request(self, query: str, at: Position) -> Request:
        fixed = {"resultType": "core", "format": "json"}
        cursor = self.cursor if at.offset else "*"
        return Request(
            self.url, {"query": self.filtered(query), **fixed, "pageSize": at.size, "cursorMark": cursor}
        )

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        if "errMsg" in body:
            raise SourceError("It refused the query.", "Check the filter.", self.complaint(reply))
        hits, total = [record(row) for row in listed(body["resultList"]["result"])], int(body["hitCount"])
        self.cursor = scalar(body.get("nextCursorMark"))
        return Page(hits, total, more=bool(self.cursor) and at.offset + len(hits) < total)

    def complaint(self, reply: Reply) -> str:
        return str(json.loads(reply.body)["errMsg"])


def record(row: dict[str, Any]) -> Record:
    first = partial(first_at, row)
    keywords = ("keywordList.keyword", "meshHeadingList.meshHeading.descriptorName")
    return Record(
        title=first("title"),
        text=plain_abstract(scalar(row.get("abstractText")), first("title")),
        url=f"https://europepmc.org/article/{scalar(row['source'])}/{scalar(row['id'])}",
        date=first("firstPublicationDate", "pubYear"),
        identifiers=identifiers(row.get("doi"), row.get("pmid")),
        authors=list(filter(None, map(name_of, (row.get("authorList") or {}).get("author") or []))),
        # A preprint's server is its publisher.
        venue=first(
            "journalInfo.journal.title",
            "bookOrReportDetails.comprisingTitle",
            "bookOrReportDetails.publisher",
        ),
        volume=first("journalInfo.volume"),
        issue=first("journalInfo.issue"),
        pages=first("pageInfo"),
        type=main_type(values_at(row, "pubTypeList.pubType")),
        keywords=distinct(value for path in keywords for value in values_at(row, path)),
    )


def name_of(person: dict[str, Any]) -> str:
    if person.get("lastName"):
        return author(person["lastName"], person.get("firstName") or person.get("initials"))
    return words(person.get("collectiveName") or person.get("fullName"))
