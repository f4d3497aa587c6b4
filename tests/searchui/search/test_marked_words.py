import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from clustering import find_words
from searchui.search.page.marked_words import Marker

WORDS = st.sampled_from(
    ["cat", "Cats", "cat's", "l'eau", "eau", "open-", "Open", "C++", "ŁÓDŹ", "ﬁn", "天气"]
) | st.sampled_from(["İzmir", "izmir", "ΟΔΟΣ", "οδος", "don’t", "don't", "ＣＡＴ", "fin", "<", "&"])
TEXTS = st.lists(WORDS | st.sampled_from([" ", " ", "\n", "-", ".", "'", "(", "dog"])).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(TEXTS, st.lists(WORDS, min_size=1, max_size=3))
def test_just_the_found_words_are_marked_and_the_text_is_kept(text, words):
    parts = [html.unescape(part) for part in re.split("</?mark>", escape(Marker(words)(text)))]
    assert "".join(parts) == text
    marked = [number % 2 == 1 for number, part in enumerate(parts) for _ in part]
    found = {place for start, end in find_words(text, words) for place in range(start, end)}
    assert all(marked[place] == (place in found) for place, sign in enumerate(text) if not sign.isspace())
