import zipfile
from datetime import date

import openpyxl
import pytest

from searchui.documents.readers import Notes, ReadError, read
from searchui.documents.readers.dates import iso_date
from searchui.documents.readers.uploads import read_upload
from searchui.documents.record import Record

CSV = 'Title,Abstract,Year\nCafé culture,"Où l’on boit, très tôt",2020\nTea,,2021\nOak,Bark and leaves,2022\n'
RECORDS = [
    Record("Café culture", "Où l’on boit, très tôt", date="2020"),
    Record("Tea", date="2021"),
    Record("Oak", "Bark and leaves", date="2022"),
]
PDF = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R>>endobj
4 0 obj<</Length 37>>stream
BT /F1 12 Tf 9 50 Td (Otter dives) Tj ET
endstream endobj
trailer<</Root 1 0 R>>"""


def upload(text, /, name="a.csv", encoding="utf-8", **columns):
    return read_upload(name, [text.encode(encoding)], columns)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", ["", "My export, 2024\n\n"])
def test_a_table_reads_the_same_however_it_was_saved(encoding, separator, above):
    text = above + CSV.replace(",", separator).replace(f"boit{separator}", "boit,").replace("\n", "\r\n\r\n")
    assert upload(text, encoding=encoding).records == RECORDS


def test_a_spreadsheets_gap_adds_no_words(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("Results")
    for row in [["Export"], [], ["Title", "Snippet", "Date", "PMID"], ["Tea", None, 2020, 123]]:
        sheet.append(row)
    sheet.append(["Oak", "Bark", date(2021, 2, 1)])
    sheet.append([1984, "A novel"])
    book.save(tmp_path / "a.xlsx")
    assert list(read(tmp_path / "a.xlsx")) == [
        Record("Tea", date="2020", identifiers={"pmid": "123"}),
        Record("Oak", "Bark", date="2021-02-01"),
        Record("1984", "A novel"),
    ]


def test_columns_are_guessed_by_content_and_can_be_changed():
    text = "id,what,more,where\n1,Green tea,Picked in early spring,https://example.org/\n"
    guessed = upload(text)
    assert guessed.notes.chosen == {"title": "what", "text": "more", "url": "where", "date": ""}
    assert upload(text, title="MORE", text="").records == [
        Record("Picked in early spring", url="https://example.org/", columns={"id": "1", "what": "Green tea"})
    ]
    with pytest.raises(ReadError, match="no column “body”, only id, what"):
        upload(text, text="body")


def test_quotes_in_unquoted_tsv_lose_no_row():
    records = upload('title\ttext\n"Tea" time\ta\n"Oak\tb\nElm\tc\n', "a.tsv").records
    assert [record.title for record in records] == ['"Tea" time', '"Oak', "Elm"]


@pytest.mark.parametrize(
    "text",
    ["2024-03-04T10:00:00Z", "4.3.2024", "4 March 2024", "Mar 4, 2024", "2024/03/04/", "45355", "20240304"],
)
def test_dates_read_as_people_spell_them(text):
    assert iso_date(text) == ("2024-03-04", True)


def test_an_ambiguous_date_is_settled_by_its_column_or_reported():
    assert upload("title,date\na,01/02/2024\nb,13/02/2024").records[0].date == "2024-02-01"
    unsure = upload("title,date\na,01/02/2024")
    assert unsure.records[0].date == "2024"
    assert "01/02/2024" in unsure.notes.report()[0]


def test_a_folder_gives_a_document_a_file_and_counts_the_rest(tmp_path):
    for name, content in {
        "a.txt": b"Plain words",
        "b.md": b"# Oak\n\nSee [bark](https://example.org/).",
        "c.HTML": b"<title>Elm</title><script>x()</script><p>One</p><p>t<b>w</b>o</p>",
        "d.pdf": PDF,
        "e.pdf": b"broken",
        "f.png": b"",
    }.items():
        (tmp_path / name).write_bytes(content)
    notes = Notes()
    assert list(read(tmp_path, notes)) == [
        Record("a", "Plain words", columns={"path": "a.txt"}),
        Record("Oak", "Oak See bark.", columns={"path": "b.md"}),
        Record("Elm", "One two", columns={"path": "c.HTML"}),
        Record("d", "Otter dives", columns={"path": "d.pdf"}),
    ]
    assert notes.skipped.total() == 2


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Zamek krzyżacki w Łodzi, gotycka warownia śląska", "cp1250"),
        ("東京の寿司屋さんです", "cp932"),
        ("Łódź", "utf-8"),
        ("Łódź", "utf-16-le"),
    ],
)
def test_short_files_keep_their_letters(title, encoding):
    assert upload(f'title\n"{title}"\n', encoding=encoding).records == [Record(title)]


def test_a_small_workbook_that_spans_a_huge_area_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000"] = "title", "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ReadError, match="stray cells"):
        read_upload("a.xlsx", [(tmp_path / "a.xlsx").read_bytes()])


def test_uploads_past_a_limit_are_refused(tmp_path):
    assert len(upload("title\n" + "tea\n" * 20_000).records) == 20_000
    with pytest.raises(ReadError, match="20,000 documents"):
        upload("title\n" + "tea\n" * 20_001)
    with pytest.raises(ReadError, match="50 MB"):
        read_upload("a.csv", [bytes(1_000_000)] * 51)
    with zipfile.ZipFile(tmp_path / "a", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet", bytes(50_000_001))
    with pytest.raises(ReadError, match="Once unzipped"):
        read_upload("a.xlsx", [(tmp_path / "a").read_bytes()])


def test_a_markdown_fence_around_a_table_is_no_record():
    assert upload(f"\n```csv\n{CSV}```\n\n").records == RECORDS
    inner = 'title,text\nCode,"Run\n```\nls\n```\n\nfirst"\n'
    for text in (inner, f"```\n{inner}```"):
        assert upload(text).records == [Record("Code", "Run ``` ls ``` first")]


def test_front_matter_may_have_trailing_spaces(tmp_path):
    (tmp_path / "a.md").write_text("--- \nlast-seen: today \ntitle: Otters \n--- \nThey dive.\n")
    assert list(read(tmp_path)) == [Record("Otters", "They dive.", columns={"path": "a.md"})]


@pytest.mark.parametrize(
    "text",
    [
        '{"title": "My export", "by": [{"name": "Sheaf"}], "articles": [{"title": "Tea"}, {"title": "Oak"}]}',
        '{"": {"results": [{"title": "Tea"}, {"title": "Oak"}]}}',
        '{"message": {"items": [{"title": ["Tea"]}, {"title": ["Oak"]}]}}',
        '{"hits": {"hits": [{"_source": {"title": "Tea"}}, {"_source": {"title": "Oak"}}]}}',
        '{"title": "Tea", "cites": [{"title": "Elm"}]} {"title": "Oak"}',
    ],
)
def test_the_documents_of_a_json_file_are_found_under_any_name(text):
    assert [record.title for record in upload(text, "a.json").records] == ["Tea", "Oak"]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            "<div class=x><a href=/a>Tea</a> &lt; oak</div><ul><li>One</li><li>Two</li></ul>",
            "Tea < oak One Two",
        ),
        ("<jats:title>Aim</jats:title><jats:p>CO<jats:sub>2</jats:sub></jats:p>", "Aim: CO2"),
        (
            "<p>Is map<K V> or <x-y>vector<int></x-y> bet<wbr>ter?<br><b>Ann <ann@example.org></p>",
            "Is map<K V> or vector<int> better? Ann <ann@example.org>",
        ),
        ("<div> or vector<int> in a text", "<div> or vector<int> in a text"),
    ],
)
def test_a_body_stored_as_html_is_read_as_its_text(body, text):
    assert upload(f"title,body\nA,{body}\n").records == [Record("A", text)]


def test_a_list_of_links_is_never_guessed_to_be_the_text():
    found = upload("title,url,cites\nTea,,https://example.org/1 https://example.org/2\n")
    assert [(record.title, record.text) for record in found.records] == [("Tea", "")]
