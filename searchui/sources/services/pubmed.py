"""PubMed's E-utilities: esearch ranks the ids, and efetch gives their records."""

import json
import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from searchui.documents.markup import plain, plain_abstract
from searchui.documents.record import Record
from searchui.sources.backend import Credit, SourceError
from searchui.sources.credentials import KEY, contact_email
from searchui.sources.http.rates import Limit
from searchui.sources.models import Source
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services.papers import author, distinct, identifiers, main_type
from searchui.sources.syntax import pubmed

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MATHML = "{http://www.w3.org/1998/Math/MathML}"


class PubMed(Service):
    title = "PubMed"
    translate = staticmethod(pubmed.translate)
    settings = (
        address("The E-utilities.", "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"),
        Setting("filter", "Added to every query, such as english[lang]."),
        KEY,
        PAUSE,
        KEEP,
    )
    page_size = 200  # a record can reach 44 KB
    rate_limit = Limit(3, seconds=1)
    keep_minutes = 6 * 60
    fixes = {400: "Check the filter.", 429: "Set an NCBI key, which allows more requests."}

    def configure(self) -> None:
        if self.credentials.secret:
            self.rate_limit, self.fixes = Limit(10, seconds=1), {400: "Check the key and the filter."}

    @classmethod
    def credit(cls, source: Source) -> Credit:
        return Credit(
            "For PubMed, see",
            "NCBI's disclaimer and copyright notice",
            "https://www.ncbi.nlm.nih.gov/About/disclaimer.html",
        )

    def utility(self, name: str, **params: str | int) -> Request:
        """POST takes long queries, and keeps the key out of URLs."""
        sender = {"tool": "sheaf", "email": contact_email(), "api_key": self.credentials.secret}
        form = {"db": "pubmed", **params, **{key: value for key, value in sender.items() if value}}
        return Request(f"{self.url}/{name}.fcgi", method="POST", data=form)

    def build_request(self, query: str, at: Position) -> Request:
        term, start = self.filtered(query), (at.number - 1) * at.size
        return self.utility("esearch", term=term, sort="relevance", retstart=start, retmax=at.size)

    def parse(self, reply: Reply, at: Position) -> Page:
        root = checked(reply)
        total = int(root.findtext("Count", ""))
        hits = [Record(identifiers={"pmid": text_of(node)}) for node in root.iterfind("IdList/Id")]
        return Page(hits, total, more=at.number * at.size < total)

    def fetch_page(self, query: str, at: Position, deadline: float) -> Page:
        page = super().fetch_page(query, at, deadline)
        if not (ids := [hit.identifiers["pmid"] for hit in page.hits]):
            return page
        root = checked(self.fetch(self.utility("efetch", retmode="xml", id=",".join(ids)), deadline))
        records = {hit.identifiers["pmid"]: hit for hit in map(record, root)}
        hits = [records[pmid] for pmid in ids if pmid in records]
        return replace(
            page, hits=hits, notice="" if len(hits) == len(ids) else "Some of its records did not come."
        )

    def complaint(self, reply: Reply) -> str:
        if reply.body.startswith(b"{"):
            return str(json.loads(reply.body)["error"])
        return text_of(fromstring(reply.body).find("ERROR"))


def checked(reply: Reply) -> Element:
    root = fromstring(reply.body)
    if (error := root.find("ERROR")) is not None:
        raise SourceError("It could not run the search.", "Try again later.", text_of(error))
    return root


def record(entry: Element) -> Record:
    def first(*paths: str) -> str:
        return next(filter(None, (text_of(entry.find(path)) for path in paths)), "")

    def every(*paths: str) -> list[str]:
        return [text_of(node) for path in paths for node in entry.iterfind(path)]

    pmid, title = first("*/PMID"), plain(first(".//ArticleTitle", ".//VernacularTitle"))
    # Exact paths, since the list of references has ids too.
    doi = first("*/ArticleIdList/ArticleId[@IdType='doi']", "*/Article/ELocationID[@EIdType='doi']")
    book = plain(first(".//BookTitle"))
    book_type = "Book Chapter" if title else "Book"
    return Record(
        title=title or book,
        text=plain_abstract(" ".join(every(".//Abstract/AbstractText")), title or book),
        url=f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
        date=date_of(entry.find(".//PubDate")),
        identifiers=identifiers(doi, pmid),
        authors=authors_of(entry),
        venue=plain(first(".//Journal/Title", ".//Journal/ISOAbbreviation")) or (book if title else ""),
        volume=first(".//JournalIssue/Volume", ".//Book/Volume"),
        issue=first(".//JournalIssue/Issue"),
        pages=first(".//Pagination/MedlinePgn", ".//Pagination/StartPage"),
        type=book_type if book else main_type(every(".//PublicationType")),
        keywords=distinct(every(".//KeywordList/Keyword", ".//MeshHeading/DescriptorName")),
    )


def authors_of(entry: Element) -> list[str]:
    """Without a book's editors, and the spellings that an erratum has corrected."""
    lists = [names for names in entry.iter("AuthorList") if names.get("Type") != "editors"]
    people = [person for person in (lists[-1] if lists else []) if person.get("ValidYN") != "N"]
    return list(filter(None, map(name_of, people)))  # a chapter's list follows its book's


def name_of(person: Element) -> str:
    given = person.findtext("ForeName") or person.findtext("Initials")
    name = author(person.findtext("LastName"), given, person.findtext("Suffix"))
    return name or plain(text_of(person.find("CollectiveName")))


def text_of(node: Element | None) -> str:
    if node is None:
        return ""
    for formula in node.iter(f"{MATHML}math"):  # its indentation is not part of the text
        formula[:], formula.text = [], "".join(piece.strip() for piece in formula.itertext())
    return " ".join("".join(node.itertext()).split())


def date_of(node: Element | None) -> str:
    if node is None or not (year := re.search(r"\d{4}", node.findtext("Year") or text_of(node))):
        return ""
    month, day = node.findtext("Month", "").lower()[:3], node.findtext("Day", "")
    month = str(MONTHS.index(month) + 1) if month in MONTHS else month
    if not month.isdigit():
        return year[0]
    return "-".join(part.zfill(2) for part in (year[0], month, day) if part)
