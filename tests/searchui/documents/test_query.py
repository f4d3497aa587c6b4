import pytest

from searchui.documents.query import (
    AllOf,
    AnyOf,
    Not,
    Term,
    parse,
    subject_of,
    wanted_terms,
)

a, b, c = map(Term, "abc")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a b", AllOf((a, b))),
        ("a OR b c", AllOf((AnyOf((a, b)), c))),
        ("a OR (b AND c)", AnyOf((a, AllOf((b, c))))),
        ("a -b", AllOf((a, Not(b)))),
        ("NOT a b", AllOf((Not(a), b))),
        ("a -(b OR c)", AllOf((a, Not(AnyOf((b, c)))))),
        ('a -"b  c"', AllOf((a, Not(Term("b c", quoted=True))))),
        ("„a b“", Term("a b", quoted=True)),
        ("IL-6 - a", AllOf((Term("IL-6"), a))),
        ("a or b", AllOf((a, Term("or"), b))),
        (') OR a "b (c NOT', AllOf((a, b, c))),
        ("(" * 500 + "a", a),
        ('? "" () OR', None),
        ("a|b || c", AnyOf((a, b, c))),
        ("a ANDNOT(b)", AllOf((a, Not(b)))),
        ("(a)-b", AllOf((a, b))),
        ("a -.net", AllOf((a, Not(Term(".net"))))),
        ('"a b"~3', Term("a b", quoted=True, suffix="~3")),
        ('-ti:"a b" c', AllOf((Not(Term("a b", quoted=True, field="ti:")), c))),
        ("ti:(a OR b) c", AllOf((AnyOf((Term("a", field="ti:"), Term("b", field="ti:"))), c))),
        ("a b [TIAB] OR c", AnyOf((Term("a b", field="[TIAB]"), c))),
        ("-a b[ti]", AllOf((Not(a), Term("b", field="[ti]")))),
        ("a 2020[dp]", AllOf((a, Term("2020", field="[dp]")))),
        ('"2019"[dp] : "2021/06"[dp]', Term("2019:2021/06", field="[dp]")),
        ("PUB_YEAR:[2019 TO 2021]", Term("[2019 TO 2021]", field="PUB_YEAR:")),
    ],
)
def test_a_query_means_what_was_typed(typed, meant):
    assert parse(typed) == meant


def test_excluded_words_are_not_wanted():
    assert list(wanted_terms(parse("a -(b -c)"))) == [a, c]


@pytest.mark.parametrize(
    "word",
    [
        "title:",
        "std::map",
        "3:1",
        "C++",
        "Fe(III)",
        "benzo[a]pyrene",
        "10.1000/S01-6(20)3-5",
        "ORCID",
        "--force",
    ],
)
def test_signs_inside_a_word_are_not_syntax(word):
    assert parse(f"{word} a") == AllOf((Term(word), a))


def test_a_subject_has_only_the_words_that_are_looked_for():
    typed = 'ti:jaguar AND ("big cat"[tiab] OR puma) NOT car site:example.org 2020[dp]'
    assert subject_of(typed) == "jaguar big cat puma"
