import pytest

from searchui.documents.query import AllOf, AnyOf, Not, Term, parse, wanted_terms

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
    ],
)
def test_a_query_means_what_was_typed(typed, meant):
    assert parse(typed) == meant


def test_excluded_words_are_not_wanted():
    assert list(wanted_terms(parse("a -(b -c)"))) == [a, c]
