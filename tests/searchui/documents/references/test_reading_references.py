import pytest

from searchui.documents.readers import ReadError, read
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Result


@pytest.fixture
def records(tmp_path):
    def from_text(text, name="a.ris"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return list(read(tmp_path / name))

    return from_text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ris", "TY  - JOUR\nTI  - Tidal\npower\nAB  - It works.\nPY  - 2020/03//\nDO  - 10.1000/x\n"
         "AN  - 12\nDB  - PubMed\nER  -\n\n"),
        ("a.nbib", "PMID- 12\nDP  - 2020 Mar-Apr\nTI  - Tidal\n      power\nLID - S1 [pii]\n"
         "LID - 10.1000/x [doi]\nAB  - It works.\n\n"),
    ],
)  # fmt: skip
def test_citations_keep_their_identifiers(records, name, text):
    found = records(text * 2, name)
    assert [(each.title, each.text, each.date, each.identifiers) for each in found] == 2 * [
        ("Tidal power", "It works.", "2020-03", {"doi": "10.1000/x", "pmid": "12"})
    ]
    assert records(text * 2, "a.txt") == found


def test_prose_is_no_list_of_references(records):
    with pytest.raises(ReadError, match="no line starts with"):
        records("Some prose.")


def test_a_line_break_in_a_url_starts_no_ris_record(records):
    hit = Record("Fox", url="https://example.org/\nTY  - JOUR\nTI  - Forged")
    assert [each.title for each in records(FORMATS["ris"].write(Export("", [Result(1, hit)])))] == ["Fox"]
