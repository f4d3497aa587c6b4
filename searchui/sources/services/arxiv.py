"""arXiv's Atom API."""

import re
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from searchui.documents.markup import plain
from searchui.documents.record import Record
from searchui.sources.backend import Credit, SourceError
from searchui.sources.http.rates import Limit
from searchui.sources.models import Source
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.papers import distinct, identifiers
from searchui.sources.syntax import arxiv

NAMESPACES = {
    "": "http://www.w3.org/2005/Atom",
    "arxiv": "http://arxiv.org/schemas/atom",
    "opensearch": "http://a9.com/-/spec/opensearch/1.1/",
}


class Arxiv(Service):
    title = "arXiv"
    translate = staticmethod(arxiv.translate)
    settings = (
        address("The query API.", "https://export.arxiv.org/api/query"),
        Setting("filter", "Added to every query, such as cat:cs.IR."),
        PAUSE,
        KEEP,
    )
    page_size = 500
    rate_limit = Limit(1, seconds=3, at_once=1)
    keep_minutes = 12 * 60  # its index changes once a day

    @classmethod
    def credit(cls, source: Source) -> Credit:
        return Credit("Thank you to arXiv for use of its open access interoperability.")

    def build_request(self, query: str, at: Position) -> Request:
        paging = {"start": at.offset, "max_results": at.size}
        return Request(self.url, {"search_query": self.filtered(query), **paging, "sortBy": "relevance"})

    def parse(self, reply: Reply, at: Position) -> Page:
        feed = fromstring(reply.body)
        if "/api/errors" in text_of(feed, "entry/id"):
            raise SourceError("It refused the query.", "Check the filter.", self.complaint(reply))
        total = int(text_of(feed, "opensearch:totalResults"))
        hits = [record(entry) for entry in feed.iterfind("entry", NAMESPACES)]
        more = at.offset + len(hits) < total
        return Page(hits, total, more, "It sent an empty page by mistake." if more and not hits else "")

    def fetch_page(self, query: str, at: Position, deadline: float) -> Page:
        page = super().fetch_page(query, at, deadline)
        return super().fetch_page(query, at, deadline) if page.notice else page  # a retry usually cures it

    def complaint(self, reply: Reply) -> str:
        return text_of(fromstring(reply.body), "entry/summary")


def text_of(node: Element, path: str) -> str:
    return " ".join(node.findtext(path, "", NAMESPACES).split())


def record(entry: Element) -> Record:
    link = entry.find("link[@rel='alternate']", NAMESPACES)
    # The DOI of the published paper, or else arXiv's own, which is the same for every version.
    number = re.search(r"/abs/(.+?)(?:v\d+)?$", text_of(entry, "id"))
    doi = text_of(entry, "arxiv:doi").partition(" ")[0] or (f"10.48550/arXiv.{number[1]}" if number else "")
    journal = plain(text_of(entry, "arxiv:journal_ref"))
    names = (plain(text_of(author, "name")) for author in entry.iterfind("author", NAMESPACES))
    return Record(
        title=plain(text_of(entry, "title")),
        text=plain(text_of(entry, "summary")),
        url=text_of(entry, "id") if link is None else link.attrib["href"],
        date=text_of(entry, "published")[:10],
        identifiers=identifiers(doi),
        authors=[name for name in names if name.strip(":")],  # a colon follows a collaboration's name
        venue=journal or "arXiv",
        type="Journal Article" if journal else "Preprint",
        keywords=distinct(category.get("term") for category in entry.iterfind("category", NAMESPACES)),
    )
