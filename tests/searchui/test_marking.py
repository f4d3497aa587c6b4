from hypothesis import given, settings
from hypothesis import strategies as st

from clustering import find_words
from searchui.search.highlighting import blank_the_rest

WORDS = st.sampled_from(
    ["cat", "Cats", "cat's", "l'eau", "eau", "open-", "Open", "C++", "ŁÓDŹ", "ﬁn", "天气"]
)
TEXTS = st.lists(WORDS | st.sampled_from([" ", " ", "\n", "-", ".", "'", "(", "dog"])).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(TEXTS, st.lists(WORDS, min_size=1, max_size=3))
def test_blanking_never_changes_what_is_marked(text, words):
    assert find_words(blank_the_rest(text, words), words) == find_words(text, words)
