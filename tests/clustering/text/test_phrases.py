"""The suffix array and the phrase finder against plain readings of their definitions."""

from collections import defaultdict

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from clustering.text.phrases import complete_phrases, find_phrases
from clustering.text.suffixes import stable_order, suffix_array

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
# -1 is a sentence boundary.
texts = st.lists(st.integers(-1, 3), max_size=40).map(lambda terms: [*terms, -1])


def occurrences(text):
    found = defaultdict(list)
    for start in range(len(text)):
        for end in range(start + 1, text.index(-1, start) + 1):
            found[tuple(text[start:end])].append(start)
    return found


def is_complete(text, phrase, starts):
    def differ(places):
        return len({text[place] if text[place] >= 0 else ("boundary", place) for place in places}) > 1

    return differ(start - 1 for start in starts) and differ(start + len(phrase) for start in starts)


def spell(phrases, chosen, text):
    return [tuple(row[row >= 0].tolist()) for row in phrases.terms(chosen, np.array(text))]


@seeded
@given(st.lists(st.integers(0, 2), max_size=40))
def test_the_suffix_array_is_sorted_and_its_lcp_is_right(symbols):
    text = [*symbols, 3]
    order, lcp = suffix_array(np.array(text), len(text))
    assert order.tolist() == sorted(range(len(text)), key=lambda start: text[start:])
    for before, after, shared in zip(order, order[1:], lcp[1:], strict=False):
        assert text[before : before + shared] == text[after : after + shared]
        assert text[before + shared] != text[after + shared]


@seeded
@given(st.lists(st.integers(0, 3), max_size=40), st.integers(0, 61))
def test_equal_keys_keep_their_order_however_large_they_are(small, shift):
    keys = [key << shift for key in small]
    order, ordered = stable_order(np.array(keys, np.int64))
    assert order.tolist() == sorted(range(len(keys)), key=keys.__getitem__)
    assert ordered.tolist() == sorted(keys)


@seeded
@given(texts, st.integers(1, 4), st.sampled_from([1, 2, 3, 4, 50]))
def test_phrases_their_uses_and_completeness_match_the_definition(text, min_count, max_length):
    phrases = find_phrases(np.array(text), min_count, max_length)
    found = {
        phrase: (sorted(phrases.uses(i)), phrases.left_complete[i] and phrases.right_complete[i])
        for i, phrase in enumerate(spell(phrases, np.arange(len(phrases.count)), text))
    }
    assert found == {
        phrase: (starts, is_complete(text, phrase, starts))
        for phrase, starts in occurrences(text).items()
        if len(starts) >= min_count and len(phrase) <= max_length
    }


@seeded
@given(texts)
def test_stop_words_are_trimmed_from_complete_phrases(text):
    expected = set()
    for phrase, starts in occurrences(text).items():
        content = [place for place, term in enumerate(phrase) if term != 0]
        if content and len(starts) >= 2 and (len(phrase) == 1 or is_complete(text, phrase, starts)):
            expected.add(phrase[content[0] : content[-1] + 1])
    phrases = find_phrases(np.array(text), 2, 50)
    chosen = complete_phrases(phrases, np.array(text), np.array([False, True, True, True, False]))
    assert set(spell(phrases, chosen, text)) == expected
