"""Each translation, as read by the service's grammar."""

from importlib import import_module

import pytest
from hypothesis import given, settings

from searchui.documents.query import parse
from tests.support.grammars import READERS, Refused
from tests.support.queries import ANY_TEXT, DOCUMENTS, WELL_FORMED, matches

TRANSLATE = {kind: import_module(f"searchui.sources.syntax.{kind}").translate for kind in READERS}
BOOLEAN = {"arxiv", "europe_pmc", "openalex", "opensearch", "pubmed", "solr"}


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(ANY_TEXT)
def test_no_text_gives_a_request_that_the_service_would_refuse(typed):
    for kind, read in READERS.items():
        translation = TRANSLATE[kind](typed)
        if translation.text:
            read(translation.text, set())
        else:
            assert translation.caveat


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(WELL_FORMED)
def test_without_a_caveat_the_service_finds_just_what_was_typed(typed):
    meant = [matches(parse(typed), document) for document in DOCUMENTS]
    for kind, read in READERS.items():
        translation = TRANSLATE[kind](typed)
        if matches(parse(typed), set()):
            assert translation.caveat and not translation.text
        elif kind in BOOLEAN or not translation.caveat:
            assert [read(translation.text, document) for document in DOCUMENTS] == meant, kind


@pytest.mark.parametrize(
    ("kind", "request_"),
    [
        ("arxiv", "all:owl all:fox"),
        ("arxiv", "ANDNOT all:owl"),
        ("pubmed", "owl[ AND fox"),
        ("openalex", "owl | fox"),
        ("openalex", "owl !fox"),
        ("europe_pmc", "(owl OR) fox"),
        ("solr", "${fq}"),
        ("wikipedia", "owl " * 80),
        ("opensearch", '"owl'),
        ("searxng", '"owl !!g fox"'),
        ("mwmbl", "owl"),
        ("crossref", "水" * 1000),
    ],
    ids=lambda value: value[:20],
)
def test_the_grammars_do_refuse(kind, request_):
    with pytest.raises(Refused):
        READERS[kind](request_, set())
