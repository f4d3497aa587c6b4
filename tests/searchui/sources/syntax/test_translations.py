import re
from importlib import import_module
from pathlib import Path

import pytest

from searchui.documents.record import Record
from searchui.sources.service import Service
from tests.support.grammars import READERS


def translate(kind, typed):
    return import_module(f"searchui.sources.syntax.{kind}").translate(typed)


@pytest.mark.parametrize(
    ("kind", "typed", "sent"),
    [
        ("arxiv", "theory of mind", "all:theory AND all:mind"),
        ("arxiv", '"theory of mind" Is it real?', 'all:"theory of mind" AND all:real'),
        ("arxiv", "owl OR fox elk", "(all:owl OR all:fox) AND all:elk"),
        ("arxiv", "NOT owl fox", "all:fox ANDNOT all:owl"),
        ("arxiv", "fox -owl -elk", "all:fox ANDNOT (all:owl OR all:elk)"),
        ("arxiv", "non-invasive C++", 'all:"non-invasive" AND all:"C++"'),
        ("arxiv", "ti:(theory of mind) au:An", "ti:theory AND ti:mind AND au:An"),
        ("arxiv", "owl[ti] Smith J[au]", 'ti:owl AND au:"Smith J"'),
        ("pubmed", "heart attack -mice", "(heart attack) NOT mice"),
        ("pubmed", "ti:owl au:del_maestro", 'owl[ti] AND "del maestro"[au]'),
        ("pubmed", "R&D [18F]FDG", '"R&D" AND "18F FDG"'),
        ("pubmed", "10.1000/S01-6(20)3-5", '"10.1000/S01-6(20)3-5"'),
        ("europe_pmc", "Star Wars: abs:hope", "Star Wars AND ABSTRACT:hope"),
        ("openalex", "owl | fox !elk", "(owl OR fox) AND elk"),
        ("openalex", "asthma -mice", "asthma NOT mice"),
        ("openalex", "Why do owls hoot?", "Why do owls hoot"),
        ("wikipedia", "(owl OR fox) NOT (elk OR ti:car)", "owl OR fox -elk -intitle:car"),
        ("mwmbl", "car", "car "),
        ("searxng", '!!g :fr <3 "a !wp b"', 'g fr 3 "a wp b"'),
        ("crossref", "owl OR fox", "owl fox"),
        ("solr", "owl || fox && +elk", "(owl OR fox) AND elk"),
        ("solr", r"C\+\+ ${fq}", '"C++" AND "$ fq"'),
        ("opensearch", "owl OR fox NOT elk", "(owl | fox) -elk"),
    ],
)
def test_a_query_is_put_in_the_services_syntax(kind, typed, sent):
    translation = translate(kind, typed)
    assert (translation.text, translation.caveat) == (sent, "")


OWN_SYNTAX = {
    "arxiv": [
        'au:del_maestro AND ti:"black hole"',
        "cat:q-fin.* ANDNOT abs:owl",
        "all:owl AND submittedDate:[202301010600 TO 202401010600]",
    ],
    "pubmed": [
        "asthma[mh] AND 2019:2021[dp]",
        '(heart attack[tiab] OR "a b"[Title/Abstract:~2]) NOT Smith J[au]',
        "nurs* AND asthma/therapy[MeSH Terms:noexp] AND free full text[sb]",
    ],
    "europe_pmc": ['AUTH:"Smith J" AND PUB_YEAR:[2019 TO 2021] AND gene*', "DOI:10.1000/a.1"],
    "openalex": ['"climate change"~5 AND machin~1'],
    "wikipedia": [
        'jaguar -intitle:"big cat" insource:/pan ?thera/i incategory:Cats|Cars',
        'owl* "snowy owl"~2 roam~1 prefix:Talk:Main Page',
        "Category:Owls",
        'incategory:"Yahoo! people|Big cats"',
    ],
    "searxng": ["owl site:example.org filetype:pdf"],
    "solr": ['te?t comput* roam~1 owl^2 AND "snowy owl"~2^3', "*:*"],
    "opensearch": ['comput* roam~1 "snowy owl"~2', "owl | fox", "*"],
}


@pytest.mark.parametrize(
    ("kind", "typed"), [(kind, each) for kind, own in OWN_SYNTAX.items() for each in own]
)
def test_a_services_own_syntax_goes_through_and_the_others_are_still_asked(kind, typed):
    translation = translate(kind, typed)
    assert (translation.text, translation.caveat) == (typed, "")
    for other, read in READERS.items() if typed[0] != "*" else ():
        sent = translate(other, typed).text
        assert sent
        read(sent, set())


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    "word", ["C++", "IL-6", "10.1000/a.b(1)2", "Crohn's", "東京大学", "std::map", "हिंदी"]
)
def test_an_ordinary_word_arrives_whole(kind, word):
    translation = translate(kind, f"{word}?")
    assert (translation.text.removeprefix("all:").strip('" '), translation.caveat) == (word, "")


@pytest.mark.parametrize(
    ("kind", "typed", "sent", "said"),
    [
        ("arxiv", "asthma[mh] AND 2020[dp]", "all:asthma", "no such limit as 2020[dp]"),
        ("arxiv", "to be", "all:to AND all:be", "not indexed"),
        ("pubmed", "cat:cs.IR", "cs.IR", "no field cat:"),
        ("openalex", "au:knuth comput*", "knuth comput", "in comput* does not work"),
        ("wikipedia", "elk (owl OR fox)", "owl OR fox elk", "OR is loose"),
        ("wikipedia", "owl !fox", "owl -fox", "!word excludes"),
        ("solr", 'owl !"red fox"', 'owl NOT "red fox"', "!word excludes"),
        ("mwmbl", "cat OR dog food", "cat food ", "first choice"),
        ("mwmbl", '"red fox" site:example.org', "red fox ", "may stand apart"),
        ("searxng", "owl OR fox", "owl OR fox", "may ignore OR"),
        ("crossref", "red fox", "red fox", "only one of them"),
        ("openalex", "-owl NOT fox", "", "besides those to leave out"),
        ("opensearch", "owl OR -fox", "", "one of the choices"),
        ("wikipedia", "?! ()", "", "a letter or a digit"),
    ],
)
def test_what_a_service_cannot_be_told_is_said(kind, typed, sent, said):
    translation = translate(kind, typed)
    assert translation.text == sent and said in translation.caveat


def test_a_query_that_is_too_long_loses_whole_words_at_its_end():
    translation = translate("wikipedia", "barn owl " * 100)
    assert 250 < len(translation.text) <= 300 and set(translation.text.split()) == {"barn", "owl"}
    assert "too long" in translation.caveat


@pytest.mark.parametrize("kind", ["mwmbl", "crossref", "searxng"])
def test_sheaf_drops_the_hits_that_show_an_excluded_word(kind):
    translation = translate(kind, 'jaguar -car -"big cat" -(atari console) -汽车')
    dropped = ["Used Cars", "A big cat", "Console by Atari", "捷豹汽车公司"]
    kept = ["A carnivore", "Big, spotted cat", "Atari"]
    assert [text for text in dropped + kept if translation.keeps(Record("Jaguar", text))] == kept
    assert "titles and snippets" in translation.caveat


def test_a_plug_in_is_given_the_query_as_typed():
    assert Service.translate('-owl | ti:"fox').text == '-owl | ti:"fox'


def test_the_manuals_example_is_what_is_sent():
    manual = (Path(__file__).parents[4] / "docs/queries.md").read_text()
    typed = re.search(r"\n    (.+)", manual)[1]
    for kind in ("arxiv", "pubmed", "europe_pmc", "openalex"):
        assert f"`{translate(kind, typed).text}`" in manual
