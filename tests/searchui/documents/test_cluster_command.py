import csv
import io
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from searchui.documents.management.file_list import read_files
from searchui.documents.readers import ReadError, read

TABLE = """title,authors,journal,year,volume,pages,Shelf
Red fox dens in Łódź parks,"Roe, Ann",Journal of Zoology,2019,7,10-19,A1
Oak bark beetles after drought,"Doe, Bo",Forestry,2020,3,1-9,B2
Red fox cubs at play,"Poe, Cy",Ethology,2021,9,30-39,
"""
RIS = """TY  - JOUR
TI  - Oak bark tea
AU  - Loe, Di
ER  -

TY  - JOUR
TI  - RED FOX DENS IN LODZ PARKS
AU  - Roe, A.
JO  - J Zool
PY  - 2019
VL  - 7
SP  - 10
DO  - 10.1234/fox
ER  -
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE, encoding="utf-8")
    (tmp_path / "b.ris").write_text(RIS, encoding="utf-8")
    return [tmp_path / "a.csv", tmp_path / "b.ris"]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        call_command("cluster", *map(str, arguments), "--algorithm=stc")
        return capsys.readouterr()

    return run


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_json_lists_every_position_with_a_copy_in_its_originals_folders(run, files):
    found = json.loads(run(*files, "--format=json").out)
    assert found["duplicates"] == [[0, 4]]
    assert sorted(folder["documents"] for folder in found["clusters"]) == [[0, 2, 4], [1, 3]]
    fox = next(folder for folder in found["clusters"] if 0 in folder["documents"])
    assert (fox["strengths"][0], fox["words"][0]) == (fox["strengths"][2], fox["words"][2])
    assert [each["sources"] for each in found["results"]] == [["a.csv"]] * 3 + [["b.ris"]] * 2


def test_a_table_has_a_whole_row_for_each_work(run, files):
    first, *others = rows(run(*files, "--format=csv").out)
    assert len(others) == 3
    assert (first["title"], first["doi"], first["Shelf"]) == (
        "Red fox dens in Łódź parks",
        "10.1234/fox",
        "A1",
    )
    assert (first["sources"], first["folders"]) == ("a.csv; b.ris", "Red Fox")


def test_duplicates_can_be_kept(run, files):
    assert len(rows(run(*files, "--format=csv", "--keep-duplicates").out)) == 5


def test_the_counts_of_a_review_go_to_standard_error(run, files):
    with files[0].open("a") as table:
        table.write('Oak bark beetles after drought,"Doe, Bo",Forestry,2020,3,S4,\n,"Noe, Ed",,,,,\n')
    told = run(*files).err
    for line in ["a.csv: 4 records.", "Skipped 1 ", "b.ris: 2 records.", "1 doubtful pair ", "1 and 3: Oak"]:
        assert line in told
    assert "6 records from 2 files, 1 duplicate removed, 5 works left." in told


def test_two_files_of_one_name_are_two_sources(run, files, tmp_path):
    (tmp_path / "later").mkdir()
    (tmp_path / "later" / "a.csv").write_text(TABLE, encoding="utf-8")
    found = rows(run(files[0], tmp_path / "later" / "a.csv", "--format=csv").out)
    assert [row["sources"] for row in found] == ["a.csv; a.csv (2)"] * 3


@pytest.mark.parametrize("name", ["csv", "ris", "bibtex", "json"])
def test_reading_the_output_and_writing_it_again_changes_nothing(run, files, tmp_path, name):
    written = run(*files, f"--format={name}").out
    (tmp_path / "out").write_bytes(written.encode())
    assert run(tmp_path / "out", f"--format={name}").out == written


def test_json_gives_the_whole_records_back(run, files, tmp_path):
    (tmp_path / "out.json").write_text(run(*files, "--format=json").out, encoding="utf-8")
    again = [replace(record, sources=[]) for record in read(tmp_path / "out.json")]
    assert again == [record for file in files for record in read(file)]


def test_an_exports_marks_stay_and_kept_wins(run, files, tmp_path):
    found = rows(run(*files, "--format=csv", "--keep-duplicates").out)
    found[0]["mark"], found[1]["mark"], found[4]["mark"] = "rejected", "rejected", "kept"
    with (tmp_path / "marked.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, found[0])
        writer.writeheader()
        writer.writerows(found)
    marks = [row["mark"] for row in rows(run(tmp_path / "marked.csv", "--format=csv").out)]
    assert marks == ["kept", "rejected", "", ""]


def test_a_column_flag_counts_for_the_files_that_have_the_column(run, files):
    found = rows(run(*files, "--format=csv", "--text-column=shelf").out)
    assert [row["snippet"] for row in found] == ["A1", "B2", "", ""]
    with pytest.raises(CommandError, match="no column “body”"):
        run(*files, "--text-column=body")


def test_an_encoding_leaves_another_file_in_unicode_alone(run, files, tmp_path):
    (tmp_path / "old.csv").write_bytes("title\nŻubry w Białowieży\n".encode("cp1250"))
    found = rows(run(tmp_path / "old.csv", files[0], "--format=csv", "--encoding=cp1250").out)
    assert [row["title"] for row in found[:2]] == ["Żubry w Białowieży", "Red fox dens in Łódź parks"]


def test_the_limit_counts_all_files(files):
    assert len(read_files(files, {}, "", 5).records) == 5
    with pytest.raises(ReadError, match="together hold more than the limit of 4"):
        read_files(files, {}, "", 4)


@pytest.mark.slow
def test_ris_is_utf8_with_its_own_line_ends_on_any_locale(files, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    written = subprocess.check_output(
        [Path(sys.executable).with_name("sheaf"), "cluster", *files, "--format=ris"],
        env=os.environ | ascii_only | {"SHEAF_DATA_DIR": str(tmp_path / "data")},
    )
    assert "Łódź".encode() in written
    assert written.count(b"\n") == written.count(b"\r\n")
    assert written.endswith(b"ER  - \r\n\r\n")


def test_a_column_that_is_yet_to_be_filled_comes_back(run, tmp_path):
    (tmp_path / "a.csv").write_text("title,Decision,Shelf\nRed fox,,A1\nOak bark,,B2\n")
    assert list(rows(run(tmp_path / "a.csv", "--format=csv").out)[0])[-2:] == ["Decision", "Shelf"]
