"""Files that are not what their endings say, or not quite what their formats ask for."""

import io
import json
import textwrap
import zipfile

import openpyxl
import pytest

from searchui.documents.readers import ReadError
from searchui.documents.readers.json_array import Utf8
from searchui.documents.readers.uploads import read_upload


def titles(content, name="file", encoding=""):
    content = content.encode() if isinstance(content, str) else content
    return [record.title or record.text for record in read_upload(name, [content], encoding=encoding).records]


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title in ("title", "Tea", "Oak"):
        book.active.append([title])
    book.save(file)
    return file.getvalue()


def zipped(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "<a/>")
    return file.getvalue()


@pytest.mark.parametrize("name", ["file", "a.csv", "a.json", "a.xls", "a.ris", "a.pdf"])
@pytest.mark.parametrize(
    "content",
    [
        'title;url;text\nTea;;"See\nTY  - JOUR\nTI  - Elm\nER  - "\nOak;;\n',
        "title\n\nTea\n\nOak\n",
        ' [{"title": "Tea"}, {"title": "Oak"}]',
        '{"title": "Tea"}\n{"title": "Oak"}',
        "<a><document><title>Tea</title></document><document><title>Oak</title></document></a>",
    ],
    ids=["table", "column", "json", "lines", "xml"],
)
def test_a_file_is_known_by_its_content(content, name):
    assert titles(content, name) == ["Tea", "Oak"]


def test_a_workbook_is_known_by_its_content():
    assert titles(workbook(), "a.csv") == ["Tea", "Oak"]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n \r\n\r\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["my card has not come and it has been more than two weeks", "how do I change my pin", "top up"],
        ["The printer jams", "My password has expired", "Where do I park?"],
        [f"my card has not come and it has been more than {number} weeks" for number in range(2, 9)],
        ["Only one text"],
    ],
)
def test_a_text_on_each_line_is_a_list(lines, between):
    assert titles(between.join(lines), "a.txt") == lines


@pytest.mark.parametrize(
    "header",
    [
        'StartDate,Q1,Q2\nStart Date,Score?,Why?\n"{""ImportId"":""startDate""}",{},{}',
        "StartDate,Q1,Q2\nStart Date,Score?,Why?",
        "Start Date,Score?,Why?\n,Response,Open-Ended Response",
    ],
)
def test_a_surveys_further_header_rows_are_no_answers(header):
    table = f"{header}\n2024/03/04,9,Delivery was fast\n2024/03/05,3,The app logs me out"
    found = read_upload("a.csv", [table.encode()]).records
    assert [(each.text, each.date, each.columns["Score?"]) for each in found] == [
        ("Delivery was fast", "2024-03-04", "9"),
        ("The app logs me out", "2024-03-05", "3"),
    ]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"%PDF-1.4\n1 0 obj", "it is a PDF, .* folder"),
        (zipped("word/document.xml"), "it is a Word file, .* folder"),
        (zipped("a.ris"), "Unpack it"),
        (b"\x89PNG\r\n\x1a\n\0", "it is a picture"),
        ("<!DOCTYPE html><p>Tea, oak", "it is a web page"),
        ("<1>\nVN  - Ovid Technologies\nTI  - Tea\n\n<2>\nTI  - Oak", "Ovid, .* as RIS"),
        ("RT Journal Article\nA1 Roe,Ann\nT1 Tea", "RefWorks .* as RIS"),
        ("the otter dives for fish in the cold river, and then, at dusk, it comes\n" * 2 + "home.", "as CSV"),
        (bytes(range(256)), "save them as CSV"),
        (" \n", "it is empty"),
    ],
    ids=["pdf", "word", "zip", "picture", "page", "ovid", "refworks", "wrapped", "binary", "empty"],
)
def test_what_is_no_list_is_refused_with_advice(content, advice):
    with pytest.raises(ReadError, match=advice):
        titles(content, "a.txt")


def test_the_json_parser_gets_a_long_string_whole_and_what_follows_in_pieces():
    file = Utf8(io.StringIO(json.dumps(['Tea " ' * 100, *range(100)])))
    blocks = list(iter(lambda: file.read(16), b""))
    assert json.loads(b"".join(blocks))[-1] == 99
    assert [block.count(b"Tea") > 90 for block in blocks if len(block) > 16] == [True]


COMPLAINTS = [
    "my card was declined at the petrol station although there is plenty of money in the account",
    "the app logs me out whenever i switch to another window and then it asks for my password again",
    "why was i charged twice?",
    "nobody has answered the letter that i sent about the mortgage more than three weeks ago now",
    "a transfer to my landlord has been pending since monday and he is starting to lose his patience",
    "please send a new card to my office address because the old one broke in half in a machine",
    "where can i find the statement for last december that the tax office keeps asking me about",
]


@pytest.mark.parametrize(
    "lines",
    [
        [text[:80].strip() for text in COMPLAINTS],
        [textwrap.shorten(text, 80, placeholder="") for text in COMPLAINTS],
        [textwrap.shorten(text, 80, placeholder="…") for text in COMPLAINTS],
        [text[:80].strip() for text in sorted(COMPLAINTS, key=len, reverse=True)],
    ],
    ids=["at a letter", "at a word", "with an ellipsis", "the whole one last"],
)
def test_texts_in_lower_case_that_were_cut_to_one_width_are_a_list(lines):
    assert titles("\n".join(lines), "a.txt") == lines


@pytest.mark.parametrize("width", range(64, 100, 4))
def test_wrapped_sentences_are_no_list(width):
    prose = " ".join(f"{text.capitalize().rstrip('?')}." for text in COMPLAINTS)
    with pytest.raises(ReadError, match="not a list of records"):
        titles("\n\n".join([textwrap.fill(prose, width)] * 2), "a.txt")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('"Tea\ta\nOak\tb\nElm 5"\tc\n', ['"Tea', "Oak", 'Elm 5"']),
        ('Tea\t"a\nOak\tb"\nElm\tc\n', ["Tea", "Oak", "Elm"]),
        ('"Tea\ta"\nOak\tb\n', ['"Tea', "Oak"]),
        ('"Tea\ta\n"Oak ""bark"""\tb\nElm\tc', ['"Tea', 'Oak "bark"', "Elm"]),
        ('Tea\t"a\n\tat b\nc"\nOak\t"d\ne"\n', ["Tea", "Oak"]),
    ],
)
def test_a_stray_quote_in_tsv_merges_no_rows_and_a_real_one_still_may(rows, expected):
    assert titles(f"title\ttext\n{rows}") == expected


@pytest.mark.parametrize("data", [[{"id": 1}], [{"title": "A chart"}]])
def test_results_count_for_more_than_data(data):
    assert titles(json.dumps({"data": data, "results": [{"title": "Tea"}]})) == ["Tea"]


def test_a_list_with_no_texts_gives_way_to_one_that_has_them():
    assert titles('{"results": [{"count": 1}], "data": [{"title": "Tea"}]}') == ["Tea"]


@pytest.mark.parametrize("size", range(1, 12))
def test_nan_becomes_null_only_outside_strings_wherever_a_block_ends(size):
    values = ['a\\", NaN', float("nan"), "\\", float("-inf"), "Infinity", -1, float("inf")]
    file = Utf8(io.StringIO(json.dumps(values)))
    text = b"".join(iter(lambda: file.read(size), b""))
    assert json.loads(text) == ['a\\", NaN', None, "\\", None, "Infinity", -1, None]


@pytest.mark.parametrize("encoding", ["", "UTF8"])
@pytest.mark.parametrize(
    "start",
    [b"title\nCaf\xe9\n", b"\xef\xbb\xbftitle\nCaf\xe9\n", b"title\nCaf\xe9\n" + b" " * 2_200_000 + b"\n"],
    ids=["plain", "marked", "far"],
)
def test_one_stray_byte_leaves_the_rest_of_utf8_whole(start, encoding):
    found = read_upload("a.csv", [start, "Łódź\n".encode()], encoding=encoding)
    assert [record.title for record in found.records] == ["Café", "Łódź"]
    assert "1 of its bytes" in found.notes.report()[0]


def test_a_zero_byte_in_a_text_is_a_space():
    assert titles("title\nŁódź\0trams\nOak") == ["Łódź trams", "Oak"]


@pytest.mark.parametrize("above", ["```json\n", "// From the help desk\n"])
def test_json_that_is_not_quite_valid_is_never_read_as_a_table(above):
    with pytest.raises(ReadError, match="not valid JSON"):
        titles(above + '[{"title": "Tea", "text": "Green"},\n{"title": "Oak", "text": "Tall"}]')


def test_an_encoding_can_be_given_or_declared():
    assert titles("title\nΤσάι".encode("cp1253"), encoding="cp1253") == ["Τσάι"]
    xml = '<?xml version="1.0" encoding="{}"?><a><document><title>{}</title></document></a>'
    assert titles(xml.format("EUC-JP", "寿司").encode("euc-jp")) == ["寿司"]
    assert titles(xml.format("UTF-8", "Café très tôt").encode("cp1252")) == ["Café très tôt"]
    with pytest.raises(ReadError, match="no encoding “zip”"):
        titles("title\nTea", encoding="zip")
