"""arXiv's Atom API. It joins bare words by OR, so plain queries are rewritten."""

from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from searchui.documents.record import Record
from searchui.sources.backend import SourceError
from searchui.sources.service import PAUSE, Page, Position, Reply, Request, Service, Setting, address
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
    )
    page_size = 500
    pause = 3.0
    one_at_a_time = True

    def build_request(self, query: str, at: Position) -> Request:
        query = f"({query}) AND ({self.config['filter']})" if self.config["filter"] else query
        return Request(
            self.url,
            {"search_query": query, "start": at.offset, "max_results": at.size, "sortBy": "relevance"},
        )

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
    doi = text_of(entry, "arxiv:doi").partition(" ")[0]
    return Record(
        title=text_of(entry, "title"),
        text=text_of(entry, "summary"),
        url=text_of(entry, "id") if link is None else link.attrib["href"],
        date=text_of(entry, "published")[:10],
        identifiers={"doi": doi} if doi else {},
    )
