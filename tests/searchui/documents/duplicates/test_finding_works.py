import random
from dataclasses import replace
from itertools import islice, permutations
from pathlib import Path

import pytest

from benchmarks.duplicates import LISTS, references, score
from searchui.documents.duplicates import find_works
from searchui.documents.duplicates.grouping import MOST_DOUBTFUL
from searchui.documents.duplicates.names import same_venue
from searchui.documents.readers import read
from searchui.documents.record import Record
from searchui.sources.merging import Ranking, merge

CASES = Path(__file__).parent / "cases"
TITLE = "Earthworm burrows and the drainage of clay soils"
PAPER = Record(
    TITLE,
    date="2019",
    authors=["van den Berg, Anna M.", "Müller, Jörg", "Okafor, Chidi"],
    venue="European Journal of Soil Science",
    volume="70",
    issue="4",
    pages="742-758",
    type="Journal Article",
)
ABSTRACT = " ".join(f"word{number}" for number in range(40))
DOI = {"doi": "10.1234/soil.9"}
NO_PLACE = {"volume": "", "issue": "", "pages": ""}


def paper(title=TITLE, **changes):
    return replace(PAPER, title=title, **changes)


def verdict(one, other):
    [answer] = {
        "merged" if len(works.groups) == 1 else "doubtful" if works.doubtful else "apart"
        for works in (find_works([one, other]), find_works([other, one]))
    }
    return answer


@pytest.mark.parametrize(
    ("name", "count"), [("duplicates-doi.ris", 9), ("same-doi-chapters.csv", 3), ("part-1-2.csv", 2)]
)
def test_the_cases_give_their_works_from_a_file_and_from_sources(name, count):
    records = list(read(CASES / name))
    works = find_works(records)
    assert (len(works.groups), works.doubtful) == (count, [])
    assert len(merge([Ranking("A", records), Ranking("B", records[::-1])]).groups) == count


@pytest.mark.parametrize(
    "copy",
    [
        paper(TITLE.upper(), authors=["BERG AM", "MULLER J", "OKAFOR C"], venue="EUR J SOIL SCI"),
        paper(authors=["Anna van den Berg", "et al."], pages="742-58; discussion 759"),
        paper(authors=["Soil Study Group", "Berg, A.", "Mueller, J.", "Okafor, C."]),
        paper(authors=[]),
        paper(f"[{TITLE}]. LA: Ger"),
        paper(f"{TITLE}. [Review] [45 refs]"),
        paper(f"{TITLE}.[Erratum appears in Eur J Soil Sci. 2020;71(1):99]"),
        paper(f"RETRACTED: {TITLE}"),
        paper(f"Regenwurmgänge und die Entwässerung von Tonböden [{TITLE}]", volume=""),
        paper(f"Galerías de lombrices y drenaje de suelos arcillosos; {TITLE}"),
        paper(f"{TITLE}: a field trial"),
        paper("Earthworm burrows and the drai..."),
        paper("Earth-worm burrows & the drainnage of clay soils", **NO_PLACE),
        paper("[How earthworm tunnels affect drainage in clay]"),
        paper(date="2018-11-30"),
        paper(date="2017", pages="1-17"),
        paper(date="", venue="Eur. J. Soil Sci.", **NO_PLACE),
        paper(volume="", issue="", pages="17-Jan"),
        paper(venue="Europäische Zeitschrift für Bodenkunde", issue="1763"),
    ],
)
def test_a_copy_as_another_database_writes_it_is_merged(copy):
    assert verdict(PAPER, copy) == "merged"


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (paper(f"Erratum: {TITLE}", **NO_PLACE), "apart"),
        (paper(f"Correction to: {TITLE}", pages="759"), "apart"),
        (paper(f"{TITLE} (vol 70, pg 742, 2019)", **NO_PLACE), "apart"),
        (paper(f"Comment on “{TITLE}”", **NO_PLACE), "apart"),
        (paper(f"{TITLE} - Reply", **NO_PLACE), "apart"),
        (paper(type="Published Erratum", **NO_PLACE), "doubtful"),
        (paper(pages="S112"), "doubtful"),
        (paper(f"{TITLE} [abstract]", pages=""), "doubtful"),
        (paper(type="Conference Paper", venue="", **NO_PLACE), "doubtful"),
        (paper(type="Thesis", venue="", **NO_PLACE), "doubtful"),
        (paper(date="2020", volume="71"), "doubtful"),
        (paper(date="2018", **NO_PLACE), "doubtful"),
        (paper(venue="Geoderma", **NO_PLACE), "doubtful"),
        (paper(authors=["Roe, Ann"], **NO_PLACE), "apart"),
        (paper(TITLE.replace("clay", "peat"), **NO_PLACE), "apart"),
    ],
)
def test_a_related_publication_is_never_merged(other, expected):
    assert verdict(PAPER, other) == expected


@pytest.mark.parametrize(
    "titles",
    [
        (f"{TITLE}. Part I", f"{TITLE}. Part II"),
        (f"{TITLE}, part A", f"{TITLE}, part B"),
        (f"{TITLE} [1]", f"{TITLE} [2]"),
        (f"{TITLE} in 2018", f"{TITLE} in 2019"),
        ("Vitamin D intake among older women", "Vitamin E intake among older women"),
        ("Risks of hypertension among older women", "Risks of hypotension among older women"),
        ("Preoperative pain among older women", "Perioperative pain among older women"),
        ("HER2+ tumours among older women", "HER2- tumours among older women"),
        ("Teaching C++ to first year students", "Teaching C# to first year students"),
        (TITLE, f"{TITLE} under maize"),
        ("Handbook of soil science methods", "Preface to the handbook of soil science methods"),
    ],
)
@pytest.mark.parametrize("shared", [NO_PLACE, {"pages": "S12"}])
@pytest.mark.parametrize("identifiers", [{}, DOI])
def test_titles_that_differ_in_a_word_stay_apart_even_on_one_page_with_one_doi(titles, shared, identifiers):
    assert verdict(*(paper(title, identifiers=identifiers, **shared) for title in titles)) != "merged"


def test_letters_that_share_a_title_pages_and_a_doi_stay_apart():
    letters = [paper(authors=[name], pages="2243-5", identifiers=DOI) for name in ("Roe, A.", "Doe, B.")]
    assert verdict(*letters) == "doubtful"


def test_an_updated_review_keeps_its_number_and_stays_apart():
    first, second = (paper(date=year, volume="4", pages="CD003335") for year in ("2011", "2012"))
    assert verdict(first, second) == "doubtful"


@pytest.mark.parametrize("places", [[NO_PLACE] * 2, [{"issue": str(n), "pages": "1"} for n in (1, 2)]])
def test_editorials_by_one_editor_stay_apart(places):
    assert verdict(*(paper("Editorial", **place) for place in places)) == "apart"


def test_a_book_needs_no_long_title():
    book = paper("Soil", type="Book", venue="", **NO_PLACE)
    assert verdict(book, replace(book, title="SOIL.")) == "merged"
    assert verdict(book, replace(book, date="2021")) != "merged"


def test_a_newspapers_column_on_two_days_stays_apart():
    assert verdict(*(paper(date=f"2019-03-0{day}", **NO_PLACE) for day in (1, 8))) != "merged"


def test_two_dois_are_never_merged_but_offered():
    assert verdict(paper(identifiers=DOI), paper(identifiers={"doi": "10.2307/55"})) == "doubtful"


def test_a_shared_doi_outweighs_a_missing_subtitle_and_another_year():
    early = paper("Earthworms", date="2016", identifiers=DOI, **NO_PLACE)
    assert verdict(early, paper("Earthworms: a review", identifiers=DOI)) == "merged"


def test_an_online_first_copy_is_known_by_its_abstract():
    assert verdict(paper(text=ABSTRACT), paper(text=ABSTRACT, date="2018", **NO_PLACE)) == "merged"


def test_an_online_first_copy_keeps_no_later_copy_out():
    copies = [paper(date="2018", identifiers=DOI, **NO_PLACE), paper(identifiers=DOI), PAPER]
    assert find_works(copies).groups == [[0, 1, 2]]


@pytest.mark.parametrize(
    "chain",
    [
        [PAPER, paper(pages="S112"), paper(**NO_PLACE)],
        [PAPER, paper(date="2020", volume="71"), paper(date="", **NO_PLACE)],
        [paper(identifiers=DOI), paper(identifiers={"doi": "10.1234/other"}), PAPER],
        [
            Record(TITLE, identifiers=DOI),
            Record("Liming", identifiers=DOI),
            Record(text="?", identifiers=DOI),
        ],
    ],
)
def test_a_sparse_record_that_fits_two_works_joins_neither(chain):
    for order in permutations(chain):
        works = find_works(order)
        assert len(works.groups) == 3
        assert sum(order.index(chain[2]) in pair for pair in works.doubtful) == 2


def test_two_works_are_offered_once_and_the_likeliest_first():
    other = "Liming and the yield of winter wheat"
    records = [paper(other, pages="9"), paper(other, date="2020", venue="Geoderma", volume="3", pages="80")]
    records += [PAPER, paper(TITLE.upper()), paper(pages="S1"), paper(f"{TITLE}.", pages="S1")]
    works = find_works(records)
    assert works.groups == [[0], [1], [2, 3], [4, 5]]
    assert [(one // 2, other // 2) for one, other in works.doubtful] == [(1, 2), (0, 0)]


def test_doubtful_pairs_are_bounded():
    assert len(find_works([paper(pages=str(page)) for page in range(2, 300)]).doubtful) == MOST_DOUBTFUL


def test_tickets_are_never_merged_nor_offered():
    url = "https://example.org/help"
    ticket = Record("My new card has not arrived yet", ABSTRACT, url, "2024-03-05", authors=["Roe, Ann"])
    works = find_works([ticket, ticket, replace(ticket, type="Bug report")])
    assert (works.groups, works.doubtful) == ([[0], [1], [2]], [])


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("N Engl J Med", "The New England journal of medicine", True),
        ("JAMA", "Journal of the American Medical Association", True),
        ("Dtsch-Med-Wochenschr", "Deutsche medizinische Wochenschrift (1946)", True),
        ("Ai zheng = Chinese journal of cancer", "Chin J Cancer", True),
        ("Curr Pharm Des", "Current pharmaceutical design", True),
        ("G Ital Cardiol (Rome)", "Giornale italiano di cardiologia", True),
        ("Stroke. Conference: International Stroke Conference", "Stroke", True),
        ("Phys Rev A", "Physical Review E", False),
        ("Lancet", "Lancet Oncology", False),
        ("Heart", "European Heart Journal", False),
        ("Chest", "", None),
    ],
)
def test_a_venue_is_known_by_its_abbreviation(one, other, same):
    assert same_venue(one, other) is same


def test_the_order_of_the_records_decides_nothing():
    chance = random.Random(0)
    choices = {
        "title": [TITLE, TITLE.upper(), f"{TITLE}: a trial", f"Erratum: {TITLE}", "Editorial", ""],
        "date": ["2019", "2020", ""],
        "authors": [PAPER.authors, PAPER.authors[:1], ["Roe, Ann"], []],
        "pages": ["742-758", "742", "S1", ""],
        "volume": ["70", "71", ""],
        "identifiers": [{}, {}, DOI, {"doi": "10.1234/other"}, {"pmid": "7"}],
        "url": ["", "https://example.org/a", "https://example.org/b"],
    }

    def grouped(records, by_address):
        groups = find_works(records, by_address=by_address).groups
        assert sorted(at for group in groups for at in group) == list(range(len(records)))
        return sorted(sorted(repr(records[at]) for at in group) for group in groups)

    for trial in range(40):
        count = chance.randint(3, 30)
        records = [
            paper(**{name: chance.choice(each) for name, each in choices.items()}) for _ in range(count)
        ]
        assert grouped(records, trial % 2) == grouped(chance.sample(records, count), trial % 2)


@pytest.mark.parametrize("shared", LISTS)
def test_copies_are_found_among_many_that_share_a_field(shared):
    records = list(islice(references(LISTS[shared]), 200))
    groups = find_works(records).groups
    assert all(len({records[at].text for at in group}) == 1 for group in groups)
    assert len(groups) == len({record.text for record in records})


@pytest.mark.parametrize(("name", "least"), [("respiratory", 0.95), ("stroke", 0.99)])
def test_the_labelled_lists_lose_their_copies_and_no_paper(shared, name, least):
    found = score(shared / "data" / "references" / "duplicates" / f"{name}.csv")
    assert found.copies_found >= least
    assert found.false_merges == 0


ONLINE = paper(pages="104512", issue="")
TALK = paper(
    venue="Proceedings of the 9th ACM Conference on Soil Data Systems", type="inproceedings", **NO_PLACE
)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PAPER, paper(date="2018", pages="")),
        (PAPER, paper(date="2018", volume="", issue="")),
        (PAPER, paper(date="2009")),
        (PAPER, paper(volume="4", issue="70")),
        (PAPER, paper(venue="Lecture Notes in Soil", type="Book Section", volume="", issue="")),
        (PAPER, paper(venue="Europäische Zeitschrift für Bodenkunde", pages="")),
        (ONLINE, replace(ONLINE, date="2018")),
        (
            paper("Oesophageal cancer care programme", pages="S1"),
            paper("Esophageal cancer care program", pages="S1"),
        ),
        (ONLINE, paper(f"{TITLE}: a field trial", pages="", columns={"Art. No.": "104512"})),
        (paper("Earthworm burrow drainage"), paper("Earthworm burrow drainage", pages="")),
        (paper(text=ABSTRACT, pages=""), paper(f"{TITLE}: a field trial", text=ABSTRACT)),
        (TALK, replace(TALK, venue="Conference on Soil Data Systems - Proceedings")),
        (PAPER, paper(venue="arXiv preprint arXiv:1810.04805", date="2018", **NO_PLACE)),
        (paper(identifiers={"doi": "10.1234/a(1)"}), paper(identifiers={"doi": "10.1234/A%281%29"})),
    ],
)
def test_a_copy_with_one_field_wrong_or_missing_is_merged(one, other):
    assert verdict(one, other) == "merged"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PAPER, paper(date="2020", volume="71", issue="")),
        (PAPER, paper(venue="Geoderma", volume="12")),
        (PAPER, paper(venue="Geoderma", issue="", pages="")),
        (PAPER, paper(venue="", volume="Ph.D.", issue="", pages="")),
        (PAPER, paper(issue="", pages="", columns={"Type of work": "Conference Abstract"})),
        (ONLINE, paper(issue="", pages="", columns={"Article number": "104977"})),
        (paper("Book reviews"), paper("Book reviews", pages="")),
        (TALK, replace(TALK, venue="Proceedings of the Conference on Clay Data Systems")),
        [paper(date=year, venue="Cochrane Database Syst Rev", pages="") for year in ("2011", "2012")],
        [paper(authors=[f"{name} Study Group"], pages="") for name in ("Dutch", "Nordic")],
        [paper(identifiers=DOI, columns={"Ticket ID": number}) for number in "12"],
    ],
)
def test_what_only_looks_like_such_a_copy_stays_apart(one, other):
    assert verdict(one, other) != "merged"
