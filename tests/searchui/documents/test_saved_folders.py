import json

import pytest
from django.core.management import CommandError, call_command

from clustering import Clusterer
from searchui.documents.management.printing import PRINTERS
from tests.support.subjects import FITTED, FOREIGN, NEW


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, texts in {"old": FITTED, "new": NEW.values(), "more": [FOREIGN, NEW["parcel"]]}.items():
        rows = (f"{text},10.1234/{len(text)}{text[-6:].strip()},Ann Roe,2020\n" for text in texts)
        (tmp_path / f"{name}.csv").write_text("title,doi,authors,year\n" + "".join(rows))

    def run(line):
        call_command("cluster", *line.split())
        return capsys.readouterr().out

    return run


def test_saving_changes_nothing_that_is_printed(run):
    assert run("old.csv --format json --save-folders saved") == run("old.csv --format json")


def test_several_files_with_copies_are_filed_into_the_saved_folders(run):
    labels = [each["label"] for each in json.loads(run("old.csv --format json --save-folders f"))["clusters"]]
    found = json.loads(run("new.csv more.csv --format json --folders f"))
    assert [each["label"] for each in found["clusters"]] == labels
    assert [each["documents"] for each in found["clusters"] if "Parcel" in each["label"]] == [[2, 5]]
    assert (found["duplicates"], found["other"]) == ([[2, 5]], [4])


@pytest.mark.parametrize("format", PRINTERS)
def test_every_format_names_the_folders_and_copes_with_empty_ones(run, format):
    Clusterer().fit(FITTED).save("saved")
    assert "Parcel" in run(f"more.csv --folders saved --format {format}")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--folders f --depth deep --query x", "Leave out --query, --depth"),
        ("--folders f --max-clusters 0", "Leave out --max-clusters"),
        ("--folders f --save-folders g", "Leave out --save-folders"),
        ("--folders f", "f cannot be read"),
        ("--folders old.csv", "not a file of saved folders"),
        ("--save-folders no/such", "cannot be saved as no/such"),
        ("--save-folders .", "not a file"),
    ],
)
def test_a_bad_flag_is_refused_before_anything_is_read(run, flags, message):
    with pytest.raises(CommandError, match=message):
        run(f"missing.csv {flags}")


def test_only_saved_folders_are_overwritten(run, tmp_path):
    before = (tmp_path / "old.csv").read_bytes()
    for line in ("old.csv --save-folders old.csv", "--save-folders old.csv new.csv"):
        with pytest.raises(CommandError, match="Choose another name"):
            run(line)
    assert (tmp_path / "old.csv").read_bytes() == before
    run("new.csv --save-folders saved")
    run("old.csv --save-folders saved")
    assert len(Clusterer.load("saved").labels_) == len(FITTED)
