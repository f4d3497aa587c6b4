"""CSV, JSON and XML exports hold the whole record, and give it back."""

import csv
import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from searchui.documents.markup import one_line
from searchui.documents.readers.uploads import read_upload
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Group, Result
from searchui.documents.writers.columns import COLUMNS, storable

ENDINGS = ["csv", "json", "xml"]
AWKWARD = [*"=+-@';\",|(\\\n\t Ż", "; ", '"; ', "NaN", "N/A", "<b>", "&amp;", "007", "1-2", '="1"', "TY  - "]
AWKWARD += ["title", "Title", "type", "mark", " (file)", "columns", "Total", " and ", "\\\\\\'", "```"]
pieces = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join)
words = pieces.map(lambda text: one_line(text) or "x")
lines = st.just("") | words
lists = st.lists(words, max_size=3, unique=True)
records = st.builds(
    Record,
    title=words,
    text=lines,
    date=st.sampled_from(["", "2024", "2024-01-31"]),
    **dict.fromkeys(["sources", "authors", "keywords"], lists),
    **dict.fromkeys(["venue", "volume", "issue", "pages", "type"], lines),
    columns=st.dictionaries(words, pieces.map(lambda text: storable(text) or "x"), max_size=3),
)
PAPER = Record(
    "=Tea", "<b>", "", "2024", {"doi": "10.1000/a"}, ["a.ris"], ["Li, Bo", "Roe; Sons"], "Leaves", "4", "1-2",
    "104-116", "Article", ["green"],
    {"Type": "Bug", "type": "own", "=Sum": "-5", "Notes": "Two:\n- one\n=1+1"},
)  # fmt: skip


def written(ending, records, marks=(), folders=()):
    marks, folders = marks or [""] * len(records), folders or [[]] * len(records)
    results = [Result(rank, *pair) for rank, pair in enumerate(zip(records, marks, strict=True), 1)]
    groups = [Group(label, 1, [place]) for place, labels in enumerate(folders) for label in labels]
    return FORMATS[ending].write(Export("", results, groups))


def read_back(text):
    return read_upload("file", [text.encode()])


def table(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(records, st.sampled_from(["", "kept", "rejected"]), lists), min_size=1, max_size=3))
def test_reading_an_export_and_writing_it_again_changes_nothing(results):
    whole = list(map(list, zip(*results, strict=True)))
    for ending in ENDINGS:
        found = read_back(first := written(ending, *whole))
        assert [found.records, found.marks, found.folders] == whole
        assert written(ending, found.records, found.marks, found.folders) == first


def test_csv_adds_the_details_and_the_files_own_columns_to_its_ten():
    header, row = table(written("csv", [PAPER]))
    assert header[:10] == "rank title snippet url date doi pmid sources folders mark".split()
    assert dict(zip(header[10:], row[10:], strict=True)) == {
        "authors": 'Li, Bo; "Roe; Sons"',
        "venue": "Leaves",
        "volume": "4",
        "issue": "'1-2",
        "pages": "104-116",
        "type": "Article",
        "keywords": "green",
        "Type": "Bug",
        "type (file)": "own",
        "'=Sum": "-5",
        "Notes": "Two:\n- one\n'=1+1",
    }


def test_own_columns_keep_their_files_order_though_rows_have_gaps():
    found = read_back("title,text,A,B,C,D\nTea,Green,,1,,1\nOak,Tall,1,,1,1\nElm,Old,1,1,1,\n").records
    found.append(Record("From another file", columns={"E": "1"}))
    assert table(written("csv", found))[0][len(COLUMNS) :] == [*"ABCDE"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_export_of_the_first_release_is_read_exactly(ending):
    found = read_upload("file", [(Path(__file__).parent / f"released_exports/export.{ending}").read_bytes()])
    identifiers = {"doi": "10.1000/a%20<b>", "pmid": "12"}
    assert found.records == [
        Record("=1+1", "NULL", "https://example.org/a;=b", "2024-01-31", identifiers, ["pubmed", "arxiv"]),
        Record("'Tis <b>", 'a;"b &amp; 1-2', "", "2020", {}, ["notes"]),
        Record("007"),
    ]
    assert found.marks == ["kept", "rejected", ""]
    assert found.folders == [["Cats"], ["Cats", "Cats > Dens"], ["Other topics"]]


@pytest.mark.parametrize(
    "renamed",
    [
        lambda name: name,
        lambda name: name.title() if name in COLUMNS else name,
        lambda name: name.replace("snippet", "Abstract"),
    ],
    ids=["as it was", "capitals", "renamed"],
)
def test_an_export_that_was_edited_in_a_spreadsheet_still_reads(renamed):
    header, row = table(written("csv", [PAPER], ["kept"], [["Drinks"]]))
    cells = {"Seen": "yes"} | dict(zip(header, row, strict=True))
    for name in ("rank", "url", "pmid", "Type"):
        del cells[name]
    file = io.StringIO()
    csv.writer(file, delimiter=";").writerows([["My review"], map(renamed, cells), cells.values()])
    found = read_back(file.getvalue())
    columns = {"Seen": "yes"} | {name: cell for name, cell in PAPER.columns.items() if name != "Type"}
    assert found.records == [Record(**vars(PAPER) | {"columns": columns})]
    assert (found.marks, found.folders) == (["kept"], [["Drinks"]])


def test_an_exports_text_can_be_made_its_title():
    (record,) = read_upload(
        "a.csv", [written("csv", [Record("Tea", "Green")]).encode()], {"title": "snippet"}
    ).records
    assert record == Record("Green", columns={"title": "Tea"})


def test_what_someone_typed_into_an_export_is_not_lost():
    found = read_back("title,snippet,date,folders,mark\nTea,,soon,,maybe\nOak,,2024,,Kept")
    assert [record.columns for record in found.records] == [{"date": "soon", "mark": "maybe"}, {}]
    assert found.marks == ["", "kept"]


@pytest.mark.slow
def test_real_tables_come_back_whole(shared):
    paths = [path for kind in ("csv", "tsv", "xlsx") for path in shared.glob(f"data/references/*/*.{kind}")]
    assert len(paths) > 20
    for path in (path for path in paths if "groups" not in path.name):
        found = read_upload(path.name, [path.read_bytes()]).records
        for ending in ENDINGS:
            assert read_back(written(ending, found)).records == found, (path.name, ending)


def test_a_page_exports_the_columns_in_order_whatever_the_database_does_to_keys(client, db):
    file = SimpleUploadedFile("a.csv", b"title,text,Product line,B,Age\nTea,Green,,x,1\nOak,Tall,Trees,y,")
    page = client.post("/upload", {"file": file}, follow=True)
    header, *rows = table(client.get(f"{page.request['PATH_INFO']}/export.csv").content.decode())
    assert [cells[len(COLUMNS) :] for cells in [header, *rows]] == [
        ["Product line", "B", "Age"],
        ["", "x", "1"],
        ["Trees", "y", ""],
    ]
