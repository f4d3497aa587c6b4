import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchui.documents.query import Term, parse, parts_of
from searchui.search.explore.narrowing import narrowed


@pytest.mark.parametrize(
    ("typed", "phrase", "longer"),
    [
        ("jaguar", "Jaguar Cars", "jaguar Cars"),
        ('"big cat" -car', "Big Cat Rescue", '"big cat" -car Rescue'),
        ("cat OR dog", "Dog Food", "(cat OR dog) Dog Food"),
        ("pet -(cat dog", "Food", "pet -(cat dog) Food"),
        ("", "Cars", "Cars"),
        ("jaguar NOT", "Cars", "jaguar Cars"),
        ("asthma[mh]", "Asthma Care", "asthma[mh] Care"),
        ("cat:cs.IR", "Cat Videos", "cat:cs.IR Cat Videos"),
        ("logic", "OR Gate -80 (New)", "logic or Gate 80 New"),
    ],
)
def test_a_label_narrows_a_query(typed, phrase, longer):
    assert narrowed(typed, phrase) == longer


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from([*'ab ()"-|', " OR ", " NOT ", "ti:", "[mh]", "~2"])).map("".join))
def test_a_narrowed_query_asks_for_all_that_it_did_and_the_label(typed):
    assert parts_of(parse(narrowed(typed, "x y"))) == (*parts_of(parse(typed)), Term("x"), Term("y"))
