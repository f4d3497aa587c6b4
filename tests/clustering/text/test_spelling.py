"""What is skipped for speed is only what cannot matter."""

import re
import time

import pytest

from clustering.text.identification import languages_with
from clustering.text.languages import LANGUAGES
from clustering.text.marking import find_words
from clustering.text.searching import TypedPhrase, plain_texts
from clustering.text.spelling import runs_with


def test_only_the_runs_with_the_letters_are_read():
    text = "Große  Straße, kleine Straßen-straße und Düsen"
    assert sorted(runs_with(["strasse", "duese"], text, plain_texts(text))) == [2, 4, 6]


@pytest.mark.parametrize(
    "text",
    [
        "one\u00a0two companies three",
        'one <a href="x" class="y">two</a> companies three',
        'one <a href="x">two</a> companies three\u00a0four',
        "one\ntwo\tcompanies\nthree",
    ],
)
def test_an_inflection_is_found_where_tags_or_odd_spaces_shift_the_words(text):
    assert TypedPhrase("company", []).stands_in(text, plain_texts(text))


def test_a_letter_belongs_to_the_languages_that_list_it():
    alphabets = [re.compile(f"[\\x00-\\x7f{language.letters}]") for language in LANGUAGES.values()]
    ends = {ord(letter) for language in LANGUAGES.values() for letter in language.letters}
    for letter in {chr(end + step) for end in ends for step in (-1, 0, 1)}:
        assert languages_with(letter) == sum(1 << bit for bit, a in enumerate(alphabets) if a.match(letter))


def test_a_word_of_nothing_but_korean_endings_takes_little_time():
    start = time.process_time()
    assert find_words("들" * 20_000, ["사람"]) == []
    assert time.process_time() - start < 3
