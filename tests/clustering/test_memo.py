import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from threading import Barrier

import pytest

from clustering import memo
from clustering.meaning.pieces import MAX_PIECES, PieceMemo
from clustering.options import Options
from clustering.text.corpus import preprocess


def spelling_memo(asked):
    return memo.PackedMemo(lambda words: asked.extend(words) or [w.encode().ljust(8) for w in words], "S8")


def test_a_remembered_word_is_not_worked_out_again():
    asked = []
    spellings = spelling_memo(asked)
    for words in [["a"], [], ["a", "a"], [""]]:
        assert [row.decode().strip() for row in spellings.read(words)] == words
    assert asked == ["a", ""]


@pytest.mark.parametrize(("entries", "slots"), [(3, 1024), (1000, 4), (20, 16)])
def test_a_full_memo_gives_every_thread_the_right_rows(monkeypatch, entries, slots):
    monkeypatch.setattr(memo, "MAX_ENTRIES", entries)
    monkeypatch.setattr(memo, "SLOTS", slots)
    spellings, chance = spelling_memo([]), random.Random(0)
    lists = [[str(chance.randrange(40)) for _ in range(chance.randrange(30))] for _ in range(200)]
    with ThreadPoolExecutor(4) as threads:
        for words, rows in zip(lists, threads.map(spellings.read, lists), strict=True):
            assert [row.decode().strip() for row in rows] == words


def test_words_that_python_hashes_alike_stay_apart():
    vocabulary = preprocess([("no", "潮"), ("us", "獵")], "", Options(language="en")).vocabulary
    terms = dict(zip(vocabulary.forms, vocabulary.form_term, strict=True))
    assert [vocabulary.term_is_stop[terms[form]] for form in ["no", "潮"]] == [True, False]
    assert terms["us"] != terms["獵"]


def test_words_of_any_length_have_all_their_pieces():
    pieces = PieceMemo(lambda word: list(word.encode()))
    words = ["x" * 40, "ab", "", "y" * MAX_PIECES, "z" * (MAX_PIECES + 1), "abcdefgh" * 3, "c", "w" * 99]
    for _ in range(2):
        ids, bounds = pieces.read(words)
        assert [bytes(ids[a:b].tolist()).decode() for a, b in pairwise(bounds)] == words


def test_one_list_does_not_wait_while_a_property_of_another_is_worked_out():
    both = Barrier(2, timeout=5)

    class Slow:
        @memo.once
        def turn(self):
            return both.wait()

    lists = [Slow(), Slow()]
    with ThreadPoolExecutor(2) as pool:
        turns = list(pool.map(lambda each: each.turn, lists))
    assert sorted(turns) == [0, 1]
    assert [each.turn for each in lists] == turns
