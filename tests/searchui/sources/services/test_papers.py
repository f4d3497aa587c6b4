"""The services of papers give whole records."""

import re

import pytest

from searchui.sources.backend import SourceError

ONE_ID = "<eSearchResult><Count>1</Count><IdList><Id>{}</Id></IdList></eSearchResult>"


def reference(hit):
    return hit.authors[0], hit.venue, hit.volume, hit.issue, hit.pages, hit.type


def from_pubmed(serve, body):
    pmid = re.search(r"<PMID[^>]*>(\d+)", body.decode())[1]
    return serve(ONE_ID.format(pmid).encode(), body).search("pubmed").hits[0]


def test_a_pubmed_paper_has_its_reference_and_subject_headings(serve, recorded):
    hit = from_pubmed(serve, recorded("pubmed/efetch-two-articles.xml"))
    assert reference(hit) == ("Taddei, A R", "Cryobiology", "42", "4", "244-55", "Journal Article")
    assert "Cryopreservation" in hit.keywords


def test_a_pubmed_chapter_has_its_own_authors_and_not_the_editors(serve, recorded):
    hit = from_pubmed(serve, recorded("pubmed/efetch-book.xml"))
    assert hit.authors == ["Napolitano, Carlo", "Priori, Silvia G"]
    assert (hit.venue, hit.type) == ("GeneReviews®", "Book Chapter")


def test_pubmed_gives_group_authors_and_no_escaped_markup(serve):
    hit = from_pubmed(
        serve,
        b"<Set><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>"
        b"<ArticleTitle>CO&lt;sub&gt;2&lt;/sub&gt; at p &lt; 0.05</ArticleTitle><AuthorList>"
        b'<Author ValidYN="N"><LastName>Kng</LastName></Author>'
        b"<Author><LastName>King</LastName><ForeName>Al</ForeName><Suffix>Jr</Suffix></Author>"
        b"<Author><CollectiveName>The <i>OWL</i> Group</CollectiveName></Author>"
        b"</AuthorList></Article></MedlineCitation></PubmedArticle></Set>",
    )
    assert (hit.title, hit.authors) == ("CO2 at p < 0.05", ["King, Al, Jr", "The OWL Group"])


def test_an_arxiv_paper_is_a_preprint_until_it_names_a_journal(serve, recorded):
    hits = serve(recorded("arxiv/search-100.xml")).search("arxiv").hits
    assert (hits[0].authors[0], hits[0].keywords) == ("Mohit Kumar Ahuja", ["cs.SE", "cs.LG"])
    assert (hits[0].type, hits[0].identifiers) == (
        "Journal Article",
        {"doi": "10.1109/ICSTW55395.2022.00035"},
    )
    preprint = next(hit for hit in hits if hit.venue == "arXiv" and "10.48550/" in hit.identifiers["doi"])
    assert preprint.type == "Preprint"
    assert re.fullmatch(rf".*/abs/{preprint.identifiers['doi'].partition('arXiv.')[2]}v\d+", preprint.url)


def test_an_openalex_work_has_its_reference(serve, recorded):
    server = serve(recorded("openalex/works-trimmed.json"))
    hit = server.search("openalex").hits[0]
    assert reference(hit) == ("Michael C. Rubino", "International Affairs", "76", "2", "223-240", "article")
    assert hit.keywords[0] == "Convention on Biological Diversity"
    assert {"authorships", "type", "biblio", "keywords"} <= {*server.requests[0].params["select"].split(",")}


def test_europe_pmc_gives_whole_records_in_one_request(serve, recorded):
    server = serve(recorded("europepmc/search-core.json"))
    answer = server.search("europepmc", limit=25, filter="SRC:MED")
    [request] = server.requests
    assert request.params.items() >= {"query": "(jaguar) AND (SRC:MED)", "resultType": "core"}.items()
    assert (len(answer.hits), answer.total) == (25, 5059039)
    erratum = answer.hits[1]
    assert erratum.url == "https://europepmc.org/article/MED/39709208"
    assert erratum.identifiers == {"doi": "10.1016/s0140-6736(24)02716-8", "pmid": "39709208"}
    assert (erratum.venue, erratum.volume, erratum.pages) == ("Lancet (London, England)", "404", "2542")
    assert not [hit for hit in answer.hits if re.search(r"</|<h4", hit.text)]
    assert sum(bool(hit.text) for hit in answer.hits) == 21


def test_europe_pmc_follows_its_cursor_and_names_a_preprints_server(serve, recorded):
    preprint = {
        "source": "PPR",
        "id": "PPR1",
        "authorList": {"author": [{"lastName": "Roe", "firstName": "Jo"}, {"collectiveName": "OWL Group"}]},
        "bookOrReportDetails": {"publisher": "bioRxiv"},
        "pubTypeList": {"pubType": ["Preprint"]},
    }
    server = serve(
        recorded("europepmc/search-core.json"), {"hitCount": 26, "resultList": {"result": [preprint]}}
    )
    hit = server.search("europepmc").hits[-1]
    assert (hit.authors, hit.venue, hit.type) == (["Roe, Jo", "OWL Group"], "bioRxiv", "Preprint")
    assert [request.params["cursorMark"] for request in server.requests] == ["*", "AoIIP4ZawSg1MzEyODI1MA=="]


def test_an_error_of_europe_pmc_is_a_failure_despite_its_status(serve):
    with pytest.raises(SourceError, match="refused the query"):
        serve({"errCode": 404, "errMsg": "No search criteria provided"}).search("europepmc")


def test_crossref_gives_whole_records_without_jats(serve, recorded, settings):
    settings.CONTACT = "Library desk, ops@example.org"
    server = serve(recorded("crossref/works.json"))
    hits = server.search("crossref", limit=20).hits
    assert reference(hits[0]) == (
        "Boettiger, Carl",
        "Ecology Letters",
        "25",
        "7",
        "1655-1664",
        "journal-article",
    )
    assert (hits[0].date, hits[9].date, hits[11].venue) == ("2022-05-30", "2023-03", "Big Data & Society")
    assert hits[0].text.startswith("Encouraged by decision makers")
    assert not [hit for hit in hits if re.search(r"</|jats:|^(?i:abstract)", hit.text + hit.title)]
    assert server.requests[0].params["mailto"] == "ops@example.org"


def test_a_crossref_work_may_lack_almost_everything(serve):
    work = {"DOI": "10.1/a<1>#", "issued": {"date-parts": [[None]]}, "author": [{"name": "OWL Group"}]}
    [hit] = serve({"message": {"total-results": 1, "items": [work]}}).search("crossref").hits
    assert (hit.url, hit.date, hit.authors) == ("https://doi.org/10.1/a%3C1%3E%23", "", ["OWL Group"])
