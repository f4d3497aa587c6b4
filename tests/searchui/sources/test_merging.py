from dataclasses import replace
from itertools import permutations

import pytest

from searchui.documents.record import Record
from searchui.sources import merging
from searchui.sources.merging import Ranking


def merge(rankings):
    return merging.merge(rankings).merged()


def hit(url="", title="", text="", **identifiers):
    return Record(title, text, url, identifiers=identifiers)


def pages(names):
    return [hit(f"https://example.org/{name}", name) for name in names]


def one_each(*hits):
    return merge(Ranking(name, [each]) for name, each in zip("ABCD", hits, strict=False))


def test_a_link_stays_exactly_as_the_source_gave_it():
    assert one_each(hit("https://example.org/guide/"))[0].url == "https://example.org/guide/"


def test_one_page_at_two_addresses_is_credited_to_both_sources():
    urls = ["https://www.example.org/p?id=1&utm_source=x", "http://example.org/p?id=1#top"]
    merged = one_each(*map(hit, urls), hit("https://example.org/p?id=2"))
    assert [each.sources for each in merged] == [["A", "B"], ["C"]]
    assert merged[0].url == urls[0]


@pytest.mark.parametrize(
    "pair",
    [
        (
            hit("https://pl.wikipedia.org/wiki/Łódź"),
            hit("https://pl.m.wikipedia.org/wiki/%C5%81%C3%B3d%C5%BA"),
        ),
        (hit("https://example.org:443/?a=1&b=2"), hit("https://EXAMPLE.org?b=2&a=1")),
        (hit("https://doi.org/10.1000/ABC"), hit("https://example.org/a", doi="10.1000/abc")),
        (hit("https://pubmed.ncbi.nlm.nih.gov/12/"), hit(pmid="12")),
        (hit("https://arxiv.org/abs/2101.00001v2"), hit(doi="10.48550/arXiv.2101.00001")),
    ],
)
def test_the_same_document_is_joined(pair):
    assert len(one_each(*pair)) == 1


@pytest.mark.parametrize(
    "pair",
    [
        (hit(title="a"), hit(title="b")),
        (hit("n/a"), hit("n/a")),
        (hit("https://example.org/A"), hit("https://example.org/a")),
        (hit("https://example.org/%E9"), hit("https://example.org/%E8")),
        (hit("https://example.org/#/a"), hit("https://example.org/#/b")),
        (hit("https://example.org:81/"), hit("https://example.org:82/")),
        (hit("https://[bad/a"), hit("https://[bad/b")),
        (hit("https://example.org", doi="10.1/a"), hit("https://example.org", doi="10.1/b")),
        (hit("https://example.org", pmid="1"), hit("https://example.org", pmid="2")),
    ],
)
def test_different_documents_stay_apart(pair):
    assert len(one_each(*pair)) == 2


def test_duplicates_join_through_a_chain_in_any_order():
    chain = [
        hit(doi="10.1/a"),
        hit(doi="10.1/a", pmid="7"),
        hit("http://x.org", pmid="7"),
        hit("http://x.org"),
    ]
    assert {len(one_each(*order)) for order in permutations(chain)} == {1}


def test_a_chain_never_joins_two_dois():
    chain = [hit(doi="10.1/a", pmid="7"), hit("http://x.org", pmid="7"), hit("http://x.org", doi="10.1/b")]
    for order in permutations(chain):
        assert sorted(each.identifiers["doi"] for each in one_each(*order)) == ["10.1/a", "10.1/b"]


def test_entries_of_a_collection_that_share_a_url_are_all_kept():
    entries = [hit("https://example.org/manual", entry=str(number)) for number in range(50)]
    assert len(merge([Ranking("notes", entries)])) == 50


def test_agreement_outranks_a_single_first_place():
    merged = merge([Ranking("A", pages("abc")), Ranking("B", pages("dec"))])
    assert [each.title for each in merged] == list("cadbe")


def test_a_heavier_source_comes_first():
    merged = merge([Ranking("A", pages("ab")), Ranking("B", pages("cd"), 1.2)])
    assert [each.title for each in merged] == list("cdab")


def test_repeats_within_a_source_change_no_rank():
    other = Ranking("B", pages("xyz"))
    assert merge([Ranking("A", pages("abbbc")), other]) == merge([Ranking("A", pages("abc")), other])


def test_a_joined_hit_has_the_fullest_text_and_no_entry_of_another_source():
    [joined] = one_each(hit("http://x.org", "Web"), hit("http://x.org", "Own", "Text", entry="3", pmid="9"))
    assert (joined.title, joined.text, joined.identifiers) == ("Web", "Text", {"pmid": "9"})


@pytest.mark.parametrize("authors", [[], ["Roe, Ann"]])
def test_an_arxiv_paper_joins_its_twins_under_both_dois(authors):
    title = "Learning to sort search results"
    twins = [
        hit("https://arxiv.org/abs/2101.00001v2", title, doi="10.1234/j.5"),
        hit("https://doi.org/10.48550/arxiv.2101.00001", title, doi="10.48550/arxiv.2101.00001"),
        replace(hit("https://doi.org/10.1234/j.5", title, doi="10.1234/j.5"), date="2024", volume="3"),
    ]
    for order in [*permutations(twins), *permutations(twins[:2])]:
        [joined] = one_each(*(replace(each, authors=authors) for each in order))
        assert joined.identifiers == {"doi": "10.1234/j.5"}


def test_an_arxiv_paper_without_a_doi_joins_its_published_twin():
    paper = Record("Learning to sort search results", authors=["Ann Roe", "Bo Doe"])
    preprint = replace(paper, url="https://arxiv.org/abs/2101.00001v1", date="2021-01-04", venue="arXiv")
    published = replace(paper, date="2022", venue="Machine Learning", identifiers={"doi": "10.1234/j.5"})
    assert len(one_each(preprint, published)) == 1


def test_chapters_that_link_to_their_books_doi_stay_apart():
    titles = ["Earthworms and drainage", "Liming acid fields", "Earthworms and drainage"]
    chapters = [hit("https://doi.org/10.1234/book", title, doi="10.1234/book") for title in titles]
    assert [each.sources for each in one_each(*chapters)] == [["A", "C"], ["B"]]


def test_a_web_page_joins_the_paper_at_its_address_whatever_its_title():
    url = "https://pubmed.ncbi.nlm.nih.gov/12/"
    paper = replace(hit(url, "Salt marsh loss", pmid="12"), authors=["Roe, Ann"])
    assert [each.title for each in one_each(hit(url, "Just a moment - PubMed"), paper)] == [paper.title]
