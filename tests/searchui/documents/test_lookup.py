"""Find in folders and collections read a query alike, and as it is meant."""

from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchui.documents import index
from searchui.documents.record import Record
from searchui.search.explore.finding import Finder, Texts
from searchui.search.explore.folders import Folder


class Both:
    def __init__(self, folder, records, top=()):
        self.records = [Record(each) if isinstance(each, str) else each for each in records]
        index.build(folder, self.records)
        self.index = index.Index(folder)
        hits = [record.fields() for record in self.records]
        self.finder = Finder(Texts(hits, range(len(hits))), SimpleNamespace(top=top))

    def found(self, typed):
        found = self.finder.find(typed)
        return [self.records[at].title for at in found.ranking or sorted(found.positions)]

    def searched(self, typed):
        return [hit.title for hit in self.index.search(typed, 1000).records]

    def titles(self, typed):
        assert sorted(self.found(typed)) == sorted(self.searched(typed))
        return sorted(self.found(typed))

    def suggestions(self, typed):
        return {self.index.suggestion(typed), self.finder.suggestion(typed, range(len(self.records)))}


# Each word as a text spells it, and as people may type it.
WORDS = {
    "foxes": ["fox", "Foxes"],
    "Łódź": ["lodz", "ŁÓDŹ"],
    "city": ["cities"],
    "oak": ["oak"],
    "寿司": ["寿司"],
}
TEXTS = [[]] + [[a] for a in WORDS] + [[a, b] for a in WORDS for b in WORDS]
TEXTS += [[a, b, c] for a in WORDS for b in WORDS for c in WORDS if len({a, b, c}) == 3]

words = st.sampled_from([(word, typed) for word, spellings in WORDS.items() for typed in spellings])


def word(pair):
    return pair[1], lambda text: pair[0] in text


def phrase(one, other):
    return f'"{one[1]} {other[1]}"', lambda text: (one[0], other[0]) in pairwise(text)


def without(sign, part):
    return f"({sign}{part[0]})", lambda text: not part[1](text)


def joined(sign, parts):
    holds = any if sign == " OR " else all
    return f"({sign.join(typed for typed, _ in parts)})", lambda text: holds(test(text) for _, test in parts)


queries = st.recursive(
    st.builds(word, words) | st.builds(phrase, words, words),
    lambda parts: (
        st.builds(without, st.sampled_from(["-", "NOT "]), parts)
        | st.builds(joined, st.sampled_from([" ", " AND ", " OR "]), st.lists(parts, min_size=2, max_size=3))
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def every_text(tmp_path_factory):
    records = [Record(str(number), ", ".join(text)) for number, text in enumerate(TEXTS)]
    return Both(tmp_path_factory.mktemp("index"), records)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(queries)
def test_both_give_just_what_the_query_means(every_text, query):
    typed, holds = query
    assert every_text.titles(typed) == sorted(str(number) for number, text in enumerate(TEXTS) if holds(text))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from([*'"()-?*  ', "how ", "the ", "OR ", "ti:", "[au]", "oak ", "ctiy "])
        | st.text(max_size=3)
    )
)
def test_any_text_is_a_query_and_a_spelling_that_is_offered_has_hits(every_text, pieces):
    typed = "".join(pieces)
    every_text.found(typed)
    if not every_text.searched(typed) and (other := every_text.index.suggestion(typed)):
        assert every_text.searched(other)


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    paper = Record("Paper", authors=["Żeromski, Stefan", "Hill, Ann"], venue="Lancet", keywords=["sepsis"])
    titles = [
        "Heart surgery",
        "Modern art",
        "Node.js guide",
        "Theory of mind",
        "Mind the gap",
        "Trams of Łódź",
    ]
    return Both(tmp_path_factory.mktemp("index"), [*titles, paper, Record("Red", "Fox tracks")])


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("surgery -art", ["Heart surgery"]),
        ('"art"', ["Modern art"]),
        ("surgery?", ["Heart surgery"]),
        ("node.js", ["Node.js guide"]),
        ("guide -node", []),
        ("theory of mind", ["Theory of mind"]),
        ("theory of gap", []),
        ("WHO heart surgery", []),
        ("zeromski lancet sepsis", ["Paper"]),
        ('"stefan hill"', []),
        ('"red fox"', []),
    ],
)
def test_words_count_where_people_expect(notes, typed, titles):
    assert notes.titles(typed) == titles


@pytest.mark.parametrize(
    ("typed", "better"),
    [
        ("haert sugrery", "heart surgery"),
        ('"theroy of mind" OR lancte -gapp', '"theory of mind" OR lancet -gapp'),
        ("modern ary", "modern art"),
        ("lodx", "łódź"),
        ("haert lancte", ""),
        ("xylophone", ""),
    ],
)
def test_another_spelling_is_offered_only_if_it_has_hits(notes, typed, better):
    assert notes.suggestions(typed) == {better}


def test_a_question_finds_what_has_most_of_its_words_the_closest_first(tmp_path):
    titles = ["How do I order a card?", "Card reset", "How do I pay?", "Lost card", "How do I reset my card?"]
    both = Both(tmp_path, titles)
    closest = ["How do I reset my card?", "Card reset", "How do I order a card?"]
    assert both.found("how do I reset my card") == both.searched("how do I reset my card") == closest
    assert both.titles("how do I reset my card -order") == sorted(closest[:2])
    assert both.titles("what about lost luggage?") == ["Lost card"]
    assert both.titles("reset lost card") == both.titles('"how do I reset a card"') == []
    assert both.finder.find("how do I reset my card").words == ["reset", "card"]


def test_a_label_brings_its_results_but_none_that_a_minus_excludes(tmp_path):
    titles = ["Grey lynx", "Spotted leopard", "Grey car", "Red car"]
    both = Both(tmp_path, titles, top=[Folder("1", "Big Cats", [0, 1])])
    assert both.found("cats") == titles[:2]
    assert both.found("cats -grey") == ["Spotted leopard"]
    assert both.found("-grey") == both.found("(cats OR car) NOT grey") == ["Spotted leopard", "Red car"]


def test_find_reads_columns_and_bare_signs(tmp_path):
    both = Both(tmp_path, [Record("Refund", columns={"Team": "Billing"}), "Costs 5 €"])
    assert (both.found("billing"), both.found("team"), both.found("€")) == (["Refund"], [], ["Costs 5 €"])
