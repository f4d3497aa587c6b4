"""Queries for property tests, and what they mean."""

from itertools import combinations

from hypothesis import strategies as st

from searchui.documents.query import AllOf, Not, Term

TERMS = ("owl", "fox", "elk", "red deer")
DOCUMENTS = [set(each) for size in range(len(TERMS) + 1) for each in combinations(TERMS, size)]

PIECES = [
    *"()\"“„|!-+*?~^:/\\[]{}&#<>=$.,'_%\t\x00 ",
    *[" ", " ", " (", ") ", " -", " OR ", " AND ", " NOT ", "ANDNOT", "OR", "AND", "NOT", " TO ", "&&", "${"],
    *[
        "owl",
        "fox",
        " elk ",
        "the",
        "a",
        "2",
        "2020",
        "IL-6",
        "C++",
        "東京",
        "हिंदी",
        "🦉",
        "~2",
        "^2",
        "owls*",
    ],
    *["ti:", "au:", "cat:", "AUTH:", "PUB_YEAR:", "[1 TO 2]", "[mh]", "[au]", "[dp]", "site:", "insource:"],
]
ANY_TEXT = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=16).map("".join),
    st.builds(lambda text, times: (text * times)[:1000], st.text(max_size=12), st.sampled_from([1, 1, 200])),
)
WELL_FORMED = st.recursive(
    st.sampled_from(["owl", "fox", "elk", '"red deer"']),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{} {}", "{} OR {}", "{} AND {}", "({} OR {})", "({} {})", "{} -({})", "NOT {} {}"]),
        inner,
        inner,
    ),
    max_leaves=7,
)


def matches(query, document):
    if isinstance(query, Term):
        return query.text in document
    if isinstance(query, Not):
        return not matches(query.part, document)
    return (all if isinstance(query, AllOf) else any)(matches(part, document) for part in query.parts)
