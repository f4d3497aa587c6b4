"""A table's other columns stay with its records."""

import json

import pytest

from searchui.documents.readers import ReadError, uploads
from searchui.documents.readers.uploads import read_upload
from searchui.documents.record import Record


def upload(text, /, **columns):
    return read_upload("file", [text.encode()], columns)


def test_a_tickets_columns_are_no_papers_details():
    found = upload(
        "Title,Issue,Type,Author,Source,Volume,Year\nJam,The tray sticks again,Bug,Ann Li,Phone,3,2024"
    )
    rest = {"Type": "Bug", "Author": "Ann Li", "Source": "Phone", "Volume": "3"}
    assert found.records == [Record("Jam", "The tray sticks again", date="2024", columns=rest)]
    assert found.notes.details == {}


@pytest.mark.parametrize(
    ("names", "cells", "chosen"),
    [
        (
            "Summary,Updated,Created,Description",
            "Jam,05/Mar/24 9:00 AM,04/Mar/24 8:00 AM,It sticks",
            ["Summary", "Description", "", "Created"],
        ),
        (
            "Issue,Source,Updated,Opened",
            "The tray sticks,Web form,2024-04-01 9:00,2024-03-01",
            ["", "Issue", "", "Opened"],
        ),
    ],
)
def test_a_tickets_times_and_categories_are_no_title(names, cells, chosen):
    assert list(upload(f"{names}\n{cells}").notes.chosen.values()) == chosen


def test_a_cell_stays_as_it_was_if_the_record_holds_only_part_of_it():
    found = upload(
        "Subject,Created,Link,Region,Cost,Cost ($),Body,Notes\n"
        'Jam,2024-03-04 10:15,https://example.org/a,NA,007,1.50,It sticks,"One\n  <b>two</b>"\n'
        "Toner,2024-03-05,https://example.org/b,,,,,"
    )
    rest = {"Region": "NA", "Cost": "007", "Cost ($)": "1.50", "Notes": "One\n  <b>two</b>"}
    assert [record.date for record in found.records] == ["2024-03-04", "2024-03-05"]
    assert [record.columns for record in found.records] == [
        {"Created": "2024-03-04 10:15", **rest},
        {"Created": "2024-03-05"},
    ]


def test_either_of_two_columns_with_alike_names_can_be_chosen():
    (record,) = upload("Title,Note,note!\nJam,First words,Second words", text="note!").records
    assert (record.text, record.columns) == ("Second words", {"Note": "First words"})


def test_nested_json_values_are_kept():
    row = {
        "title": "Jam",
        "text": "It sticks",
        "tags": ["a", "b"],
        "by": {"id": 1, "rate": 0.5},
        "open": False,
        "none": None,
        "n": 0,
    }
    assert upload(json.dumps([row])).records[0].columns == {
        "tags": "a\nb",
        "by": '{"id": 1, "rate": 0.5}',
        "open": "false",
        "n": "0",
    }


def test_a_column_that_appears_late_is_kept_and_listed():
    found = upload('{"title": "Jam"}\n' * 1001 + '{"title": "Toner", "floor": "2\\u0000nd"}')
    assert (found.records[-1].columns, found.notes.columns) == ({"floor": "2 nd"}, ["title", "floor"])


def test_no_cell_of_a_row_that_is_too_long_is_lost():
    found = upload("title,text\nTea,Green\nOak,Bark, leaves\nElm,Tall,,\n")
    assert [record.text for record in found.records] == ["Green", "Bark,leaves", "Tall"]
    assert "in row 3." in found.notes.report()[0]


def test_a_record_called_total_is_no_total():
    assert len(upload("title,text,n\nTotal,,1\nShell,Oil and gas,2\nTotal,Oil,3").records) == 3


def test_skipped_rows_are_counted_and_the_first_are_named():
    assert upload("id,title,text\n1,Tea,Green\n\n" + "2,,\n" * 7).notes.report() == [
        "Skipped 7 with neither title nor text: row 4, row 5, row 6, row 7, row 8 and 2 more."
    ]


def test_many_tiny_cells_count_for_the_room_that_they_take(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 10_000)
    header = "title," + ",".join(f"Question {number}" for number in range(50))
    with pytest.raises(ReadError, match="Leave out some columns"):
        upload(header + ("\nTea" + ",1" * 50) * 20)
    assert len(upload("title,text,Notes" + f"\nTea,Green,{'x' * 950}" * 10).records) == 10


def test_records_that_each_bring_a_new_column_are_refused_before_an_export_explodes():
    with pytest.raises(ReadError, match="Leave out some columns"):
        upload("\n".join(json.dumps({"title": "Tea", f"c{number}": 1}) for number in range(5000)))
