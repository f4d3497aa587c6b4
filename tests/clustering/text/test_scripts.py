import unicodedata

import pytest

from clustering.text import scripts
from clustering.text.cleaning import clean
from clustering.text.spelling import fold, lower_case


@pytest.mark.parametrize("read", [clean, fold, lower_case])
@pytest.mark.parametrize("marks", ["\u0301\u0323", "\u0301\u00ad\u0323", "\u0f73", "\uff9e\u0334"])
def test_a_pile_of_marks_is_never_sorted_whole(monkeypatch, read, marks):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    assert read(f"x{marks * 3000} cars").endswith(" cars")
    assert max(lengths) < 100


def test_every_sign_that_normalising_sorts_counts_towards_a_pile():
    assigned = filter(str.isprintable, map(chr, range(0x20000)))
    marks = [sign for sign in assigned if unicodedata.combining(unicodedata.normalize("NFKD", sign)[0])]
    assert [mark for mark in marks if not scripts.PILE_OF_MARKS.match(mark * 30)] == ["\uff9e", "\uff9f"]
    assert scripts.PILE_OF_MARKS.match("\u0301" + "\uff9e\uff9f" * 15)


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC"])
def test_a_long_text_with_rows_of_signs_gets_its_usual_normal_form(form):
    text = f"Vie\u0302\u0323t cafe\u0301{'-' * 70}ﬁ {'😀' * 45} \u1112\u1161\u11ab ｶﾞ " * 5
    assert scripts.in_normal_form(form, text) == unicodedata.normalize(form, text)
