import pytest

from searchui.sources.syntax.arxiv import all_words


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ('dark "black hole"', 'all:dark AND all:"black hole"'),
        ("a (b OR c) NOT d", "all:a AND (all:b OR all:c) ANDNOT all:d"),
        ('OR a) () (b "c: AND', "all:a AND (all:b AND all:c)"),
        ("?! ()", ""),
    ],
)
def test_arxiv_is_asked_for_all_the_words(query, sent):
    assert all_words(query) == sent
