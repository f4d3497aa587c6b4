import json
import re
import runpy

import pytest

from searchui.documents.markup import plain
from searchui.documents.readers import Notes, ReadError, read
from searchui.documents.record import Record

ROWS = [
    {"title": "Łódź trams", "snippet": "3 < 5", "url": "https://example.org/?a=1&copy=2"},
    {"title": "Tea"},
]
RECORDS = [Record("Łódź trams", "3 < 5", "https://example.org/?a=1&copy=2"), Record("Tea")]
XML = """<searchresult><query>trams</query>
<document><title>Łódź <b>trams</b></title><snippet>3 &lt; 5</snippet>
<url>https://example.org/?a=1&amp;copy=2</url></document>
<document><title>Tea</title></document></searchresult>"""
LINES = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)


@pytest.fixture
def file(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "query"),
    [
        ("a.XML", XML, "trams"),
        ("a.json", json.dumps(ROWS, ensure_ascii=False), ""),
        ("a.json", json.dumps({"documents": ROWS, "query": "trams"}), "trams"),
        ("a.json", LINES, ""),
        ("a.jsonl", LINES, ""),
        ("a.jsonl", LINES.replace('"title"', '" Headline"').replace("snippet", "blurb"), ""),
    ],
)
def test_every_format_gives_the_same_records(file, name, text, query, encoding):
    notes = Notes()
    assert list(read(file(name, text, encoding), notes)) == RECORDS
    assert notes.query == query


def test_gaps_add_no_words_and_empty_records_are_counted(file):
    notes = Notes()
    path = file("a.json", '[{"title": "Tea", "text": null}, {}, null, {"text": ["tidal", "power"]}]')
    assert list(read(path, notes)) == [Record("Tea"), Record(text="tidal … power")]
    assert notes.report() == ["Skipped 2 with neither title nor text: record 2, record 3."]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonl", '{"title": "a"}\n{"title": ', "line 2 is not valid JSON"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.csv", 'title,text\na,"b\nc,d\n', "quote in line 2"),
        ("a.csv", "title,text\na,b,c\nc,d,e\n", "row 2 has 3 cells"),
        ("a.csv", "", "no record"),
        ("a.xlsx", "PK\3\4\0", "not a spreadsheet"),
        ("a.json", '[{"title": "a"}, {"ti', "not valid JSON"),
        ("a.json", "[1]", "item 1 is not a JSON object"),
        ("a.json", "[]", "no record"),
        ("a.xml", "<searchresult><document>", "not valid XML"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("a.xml", '<!DOCTYPE a [<!ATTLIST a b CDATA "c">]><a/>', "default values"),
        ("a.doc", "Some prose.", "not a list of records"),
    ],
)
def test_a_broken_file_gets_a_message_with_the_cause(file, name, text, cause):
    with pytest.raises(ReadError, match=f"{name}: .*{cause}"):
        list(read(file(name, text, "cp1252")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R&amp;amp;amp;D &amp;lt;b&amp;gt;lab&amp;lt;/b&amp;gt;", "R&D lab"),
        ("3 < 5 and 7 > 2, vector<int>", "3 < 5 and 7 > 2, vector<int>"),
        ("one<br>two ?a=1&section=2", "one two ?a=1&section=2"),
    ],
)
def test_markup_goes_and_text_stays(text, expected):
    assert plain(text) == expected


def test_ambient_reads_as_the_scorer_reads_it(shared):
    def visible(record):  # the scorer leaves control characters and a capital <B>, and joins words at <br>
        return re.sub(r"<B>|[\s\x80-\x9f]", "", f"{record.title}|{record.text}|{record.url}")

    topics = runpy.run_path(shared / "bench/collection.py")["read_collection"](shared / "data/ambient")
    expected = [Record(hit["title"], hit["snippet"], hit["url"]) for topic in topics for hit in topic.results]
    records = list(read(shared / "data/ambient"))
    assert list(map(visible, records)) == list(map(visible, expected))


def test_ambients_columns_are_found_by_the_header(file):
    text = "Results\nid\tTitle\tSnippet\tURL\tnote\n1.1\tTea\tGreen\thttp://example.org/\tchecked\n\n"
    assert list(read(file("results.txt", text).parent)) == [
        Record("Tea", "Green", "http://example.org/", columns={"id": "1.1", "note": "checked"})
    ]
    with pytest.raises(ReadError, match="line 5"):
        list(read(file("results.txt", text + "the rest of a snippet").parent))


def test_real_result_files_read_as_clean_text(shared):
    files = {file.name: list(read(file)) for file in (shared / "data/results").iterdir()}
    assert len(files["amiga-1000.xml"]) == 1000
    assert files["serverfault.json"][0].text.startswith("I've tried Foxit")
    assert files["data-mining.json"][0].text.startswith("Article about")
    for records in files.values():
        assert not [record for record in records if re.search(r"&amp;|<b>|\\\\'", record.title + record.text)]
