"""Tables of references, as databases and reference managers write them."""

import csv
import json
import re
from pathlib import Path

import pytest

from searchui.documents.readers import Notes, read
from searchui.documents.readers.fields import building, to_records
from searchui.documents.readers.fields.lists import authors_in, keywords_in
from searchui.documents.readers.uploads import read_upload
from searchui.documents.record import Record

CASES = Path(__file__).parent / "cases"
TITLES = ["Tidal power in estuaries", "Oak bark beetle outbreaks"]
ABSTRACTS = ["Barrages trap water at high tide.", "Warm summers let the beetle breed twice."]
DOIS = [{"doi": "10.1234/s.1"}, {"doi": "10.1234/s.2"}]


def records(text, **columns):
    return read_upload("file", [text.encode()], columns).records


@pytest.mark.parametrize(
    ("name", "expected", "report"),
    [
        (
            "springer.csv",
            {"identifiers": DOIS, "text": ["", ""], "authors": [["A. Author"], ["B. Writer"]]},
            "",
        ),
        ("several-urls.csv", {"url": ["https://example.org/a", "https://example.org/b"]}, ""),
        ("scopus-extra-cell.csv", {"identifiers": DOIS, "venue": ["", ""]}, "Found more cells .* row 3\\..*"),
        ("lens-dates.csv", {"date": ["2012-07-03", "2021-02-01"]}, ""),
        ("cinahl-dates.csv", {"date": ["2024-01-24", "2023-06"]}, ""),
        ("screening-date.csv", {"date": ["", ""], "identifiers": [{}, {}]}, ""),
        ("nan.json", {"text": [ABSTRACTS[0], ""], "columns": [{}, {}]}, ""),
        ("total-row.csv", {}, "Skipped 1 with only a total: row 4."),
    ],
)
def test_the_cases_give_their_two_records(name, expected, report):
    notes = Notes()
    found = list(read(CASES / name, notes))
    expected = {"title": TITLES, "text": ABSTRACTS} | expected
    assert {part: [getattr(record, part) for record in found] for part in expected} == expected
    assert re.fullmatch(report, " ".join(notes.report()))


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Yang, Z.; Curry Rogers, Kristina; ", "Yang, Z.|Curry Rogers, Kristina"),
        ("Yang, Z.\n and Jiang, B.\n and Austin, Erle H., 3rd\n", "Yang, Z.|Jiang, B.|Austin, Erle H., 3rd"),
        ("van der Endt, Vera H. and St Peter, Shawn D.", "van der Endt, Vera H.|St Peter, Shawn D."),
        ("White J.D., Barrow W.C., Jr., Di Santo M.", "White J.D.|Barrow W.C., Jr.|Di Santo M."),
        ("De Cáceres M., Brotons L.", "De Cáceres M.|Brotons L."),
        ("Griffin DK, O'Connor RE.", "Griffin DK|O'Connor RE"),
        ("Brotons L.", "Brotons L."),
        ("Smith, J., Doe, A. B., & Roe, C.-D.", "Smith, J.|Doe, A. B.|Roe, C.-D."),
        ("Ann Smith, Bo Li and Cy Roe", "Ann Smith|Bo Li|Cy Roe"),
        ("A. Smith, B. Li, et al.", "A. Smith|B. Li"),
        ("Wilson, Lauren N. (58975547800); Li, Bo (57190394669)", "Wilson, Lauren N.|Li, Bo"),
        ("van den Hoven,null;Smits,Maarten L. J.", "van den Hoven|Smits, Maarten L. J."),
        ("Alba Vicente|Josep Sanjuan", "Alba Vicente|Josep Sanjuan"),
        ("Ann McLeodBo van RoeCy D. Li", "Ann McLeod|Bo van Roe|Cy D. Li"),
        ("YuanYuan Li", "YuanYuan Li"),
        ("Lynch, T. J., Jr.", "Lynch, T. J., Jr."),
        ("Bayard De Volo, Shelley", "Bayard De Volo, Shelley"),
        ("Centers for Disease Control and Prevention", "Centers for Disease Control and Prevention"),
        ("M&uuml;ller, A.", "Müller, A."),
    ],
)
def test_authors_are_split_in_each_programs_style(cell, names):
    assert authors_in(cell) == names.split("|")


@pytest.mark.parametrize(
    "cell", ["Child, Preschool; R&amp;D", "Child, Preschool|R&D", "Child, Preschool\nR&D"]
)
def test_a_comma_parts_keywords_only_if_nothing_else_does(cell):
    assert keywords_in(cell) == ["Child, Preschool", "R&D"]
    assert keywords_in("fossil,new species") == ["fossil", "new species"]


def test_the_other_rows_tell_whether_a_comma_parts_two_authors():
    text = 'Title,Journal,Authors\nTea,Leaves,"Perez Cachon, Ana Lucia"\nOak,Leaves,"{}"'
    assert records(text.format("Li, Bo; Roe, Cy"))[0].authors == ["Perez Cachon, Ana Lucia"]
    assert records(text.format("Bo Li, Cy Roe, Di Fox"))[0].authors == ["Perez Cachon", "Ana Lucia"]


def test_a_reference_keeps_its_details_and_says_where_they_came_from():
    text = (
        "Authors,Title,Year,Source title,Volume,Issue,Page start,Page end,Author Keywords,Index Keywords,"
        "Document Type,Source\n"
        "Fish A.; Hess G.,Sparrows,2018,Naturalist,17,1,104,116,fire,fire; pine,Note,Scopus"
    )
    found = read_upload("a.csv", [text.encode()])
    rest = {"Page start": "104", "Page end": "116", "Author Keywords": "fire", "Source": "Scopus"}
    assert found.records == [
        Record("Sparrows", "", "", "2018", {}, [], ["Fish A.", "Hess G."], "Naturalist", "17", "1", "104-116",
               "Note", ["fire", "pine"], rest)
    ]  # fmt: skip
    assert found.notes.details["pages"] == ["Page start", "Page end"]
    assert "venue from “Source title”" in found.notes.describe_columns()


@pytest.mark.parametrize(
    ("names", "cells", "date"),
    [
        ("Publication Date,Publication Year", "MAR 15,2019", "2019-03-15"),
        ("Publication Date,Publication Year", "JAN-FEB,2019", "2019"),
        ("Publication Date,Publication Year", "2018-12-30,2019", "2019"),
        ("year,month,day", "2019,3,5", "2019-03-05"),
        ("year,month", "2019.0,3.0", "2019-03"),
        ("Published Year,Published Month", "2019,Mar", "2019-03"),
        ("Created,Year", "2024-01-31,2019", "2019"),
    ],
)
def test_a_papers_date_lies_in_its_year(names, cells, date):
    assert records(f"Title,Journal,{names}\nTea,Leaves,{cells}")[0].date == date


def test_pubmeds_citation_gives_volume_issue_and_pages():
    (found,) = records("PMID,Title,Citation\n12,Tea,Nature. 2022 Apr;604(7907):684-688. doi: 10.1000/a.")
    assert (found.volume, found.issue, found.pages, found.text) == ("604", "7907", "684-688", "")


def test_csl_json_is_read_whole():
    item = {
        "id": "http://zotero.org/users/1/items/A",
        "type": "article-journal",
        "abstract": "It works.",
        "container-title": "Tides",
        "DOI": "10.1000/a",
        "page": "1-9",
        "volume": 4,
        "title": "Tidal power",
        "URL": "https://example.org/a",
        "author": [{"family": "Berg", "given": "Ann", "non-dropping-particle": "van"}, {"literal": "WHO"}],
        "accessed": {"date-parts": [["2024", 8, 15]]},
        "issued": {"date-parts": [["2020", 3]]},
    }
    rest = {"id": item["id"], "accessed": '{"date-parts": [["2024", 8, 15]]}'}
    assert records(json.dumps([item])) == [
        Record("Tidal power", "It works.", "https://example.org/a", "2020-03", {"doi": "10.1000/a"}, [],
               ["van Berg, Ann", "WHO"], "Tides", "4", "", "1-9", "article-journal", [], rest)
    ]  # fmt: skip


def test_one_list_reads_alike_from_every_program(shared):
    def works(name):
        found = read(shared / "data/references/vendors" / f"_baseline{name}")
        return {
            record.identifiers["doi"].lower(): (
                record.title.rstrip("."),
                bool(record.text),
                record.date[:4],
                len(record.authors),
            )
            for record in found
        }

    with (shared / "data/references/vendors/_baseline.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    lens, embase = works(".csv"), works("_embase.csv")
    assert {doi: work[2:] for doi, work in lens.items()} == {
        row["DOI"].lower(): (row["Publication Year"], row["Author/s"].count(";") + 1) for row in rows
    }
    assert [works(name) for name in (".tsv", "_refworks.tsv")] == [lens] * 2
    assert [works(name) for name in ("_excel.csv", "_rayyan.csv", "_zotero.csv")] == [embase] * 3


@pytest.mark.parametrize(
    "table",
    [
        "ORN,TI,SO,AU,AB,DO,PT,YR,JN,VO,PG\n"
        '1,Tea,Leaf. 4:10-19,"Roe, A\n\nLi, B",Green.,10.1234/t,Article,2020,'
        "Leaf,4,10-19",
        "title,abstract,publicationDate,contributors,docTypes,source,volume,pageStart,pageEnd,doi\n"
        'Tea,Green.,2020,"Roe, A ; Li, B",Article,Leaf,4,10,19,10.1234/t',
        "Title,Abstract,Authors,digitalObjectIdentifier,documentType,pages,pubtitle,year,volume\n"
        'Tea,Green.,"Roe, A;Li, B",10.1234/t,Article,10-19,Leaf,2020,4',
    ],
    ids=["Ovid", "EBSCO", "ProQuest"],
)
def test_a_databases_own_names_give_the_whole_reference(table):
    [found] = records(table)
    assert (found.title, found.text, found.date, found.type) == ("Tea", "Green.", "2020", "Article")
    assert (found.authors, found.identifiers) == (["Roe, A", "Li, B"], {"doi": "10.1234/t"})
    assert (found.venue, found.volume, found.pages) == ("Leaf", "4", "10-19")


LINK, PAGE = "https://dx.doi.org/10.1234/t", "https://example.org/t"


@pytest.mark.parametrize(
    ("table", "url"),
    [
        (f"TI,AU,AB,DO,XL\nTea,Roe A,Green.,{LINK},{PAGE}", LINK),
        (f"Title,Item DOI\nTea,{LINK}", LINK),
        (f"Title,DOI\nTea,{LINK}", LINK),
        (f"Title,DOI,Full text\nTea,{LINK},{PAGE}", PAGE),
        (f"TI,AU,DO,URL\nTea,Roe A,{LINK},{PAGE}", PAGE),
    ],
)
def test_a_column_of_links_to_dois_can_give_the_url_too(table, url):
    [found] = records(table)
    assert (found.url, found.identifiers) == (url, {"doi": "10.1234/t"})


def test_a_column_that_is_chosen_as_the_url_still_gives_the_doi():
    table = f"Title,DOI,URL\nTea,{LINK},{PAGE}".encode()
    [found] = read_upload("a.csv", [table], {"url": "DOI"}).records
    assert (found.url, found.identifiers) == (LINK, {"doi": "10.1234/t"})


@pytest.mark.parametrize(
    ("cell", "pmid"),
    [("30,922,926", "30922926"), ("30\xa0922\xa0926", "30922926"), ("922.0", "922"), ("3.09E+07", None)],
)
def test_a_pmid_that_a_spreadsheet_has_formatted_never_becomes_another(cell, pmid):
    [found] = records(f'Title,PMID\nTea,"{cell}"')
    assert found.identifiers.get("pmid") == pmid


def test_no_row_is_lost_when_only_a_few_drafts_may_wait(monkeypatch):
    monkeypatch.setattr(building, "MAX_ITEMS", 5)
    rows = [{"title": f"Tea {number}", "doi": "10.1234/t", "authors": "Roe, A; Li, B"} for number in range(9)]
    assert [record.title for record in to_records(rows)] == [row["title"] for row in rows]
