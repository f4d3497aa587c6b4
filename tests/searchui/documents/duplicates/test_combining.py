from dataclasses import replace
from itertools import permutations

import pytest

from searchui.documents.duplicates import combine
from searchui.documents.record import Record


@pytest.mark.parametrize(
    ("field", "best", "others"),
    [
        ("title", "Salt marsh loss: a survey", ["SALT MARSH LOSS: A SURVEY", "Salt marsh loss", "Salt mar…"]),
        ("title", "Salt marsh loss", ["Salt marsh loss. [Review] [45 refs]", ""]),
        ("text", "The edge retreats a metre a year.", ["The edge…", ""]),
        ("date", "2019-03-05", ["2019", "2019-03", ""]),
        ("authors", ["Roe, Ann", "Doe, Bo"], [["Roe, A.", "Doe, B."], ["ROE, ANN", "DOE, BO"], ["Roe, Ann"]]),
        ("authors", ["Roe, Ann"], [["Roe, A.", "et al."]]),
        ("venue", "Journal of Ecology", ["J Ecol", "JOURNAL OF ECOLOGY", ""]),
        ("pages", "1-6", ["01-Jun", "1", ""]),
        ("pages", "742-748", ["742-8", "742"]),
    ],
)
def test_the_fullest_value_is_taken_in_any_order(field, best, others):
    for values in permutations([best, *others]):
        copies = [Record(**{"authors": ["Roe, Ann"], field: value}) for value in values]
        assert getattr(combine(copies), field) == best


def test_a_paper_is_cited_by_its_issue_and_not_by_its_first_appearance():
    early = Record(date="2018-11-30", venue="arXiv (Cornell University)", pages="1-12")
    found = combine([early, Record(date="2019", venue="Nature", volume="7", issue="2", pages="40-51")])
    assert replace(found, columns={}) == Record(
        date="2019", venue="Nature", volume="7", issue="2", pages="40-51"
    )


def test_nothing_that_a_copy_had_is_lost():
    one = Record(
        url="https://a.example/1",
        identifiers={"doi": "10.48550/arXiv.2101.00001"},
        sources=["a.ris"],
        keywords=["Marsh", "Tides"],
        columns={"Notes": "Read it", "Address": "Oslo\nOslo"},
    )
    other = Record(
        url="https://b.example/1",
        identifiers={"doi": "10.1234/a", "pmid": "7"},
        sources=["b.ris", "a.ris"],
        type="Review",
        keywords=["marsh", "Salt"],
        columns={"Notes": "Read it\nCited by 3", "ISSN": "1234-5678"},
    )
    assert combine([one, other]) == Record(
        url="https://a.example/1",
        identifiers={"doi": "10.1234/a", "pmid": "7"},
        sources=["a.ris", "b.ris"],
        type="Review",
        keywords=["Marsh", "Tides", "Salt"],
        columns={
            "Notes": "Read it\nCited by 3",
            "Address": "Oslo\nOslo",
            "ISSN": "1234-5678",
            "Other URLs": "https://b.example/1",
            "Other identifiers": "10.48550/arXiv.2101.00001",
        },
    )


def test_a_work_is_cited_as_in_its_issue_and_keeps_what_its_copies_say_otherwise():
    english, german = (" ".join(f"{word}{number}" for number in range(30)) for word in ("words", "wort"))
    issue = Record("Earthworms in clay", english, date="2021-08", venue="Soil", volume="7", pages="891-907")
    early = Record("Regenwürmer im Ton", german, date="2019-01-24", venue="Boden", volume="7", pages="1-17")
    lesser = Record("EARTHWORMS IN CLAY", english[:-9], date="2021", venue="SOIL", volume="7", pages="891")
    merged = combine([issue, early, lesser])
    assert merged.columns == {
        "Other titles": early.title,
        "Other abstract": german,
        "Other dates": "2019-01-24",
        "Other venues": "Boden",
        "Other pages": "1-17",
    }
    for work in (merged, combine([early, issue])):
        assert (work.date, work.pages) == ("2021-08", "891-907")
