import csv
import io
import json
import tempfile
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from hypothesis import example, given, settings
from hypothesis import strategies as st

from searchui.documents.markup import one_line
from searchui.documents.readers import read
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Group, Result
from searchui.search.models import Saved

AWKWARD = [
    "=1+1",
    "'",
    ";",
    '"',
    ",",
    "-",
    "@a",
    "NULL",
    "<b>",
    "&amp;",
    "\\\\\\'",
    "ER  - ",
    "007",
    " ",
    "Ż",
]
letters = st.characters(exclude_categories=["Cs"], exclude_characters="\ufffe\uffff")
texts = (
    st.lists(st.sampled_from(AWKWARD) | st.text(letters, max_size=5), max_size=4).map("".join).map(one_line)
)
dates = st.dates().filter(lambda date: date.year > 1500).map(str)
records = st.builds(
    Record,
    title=texts,
    text=texts,
    url=st.sampled_from(["", "https://example.org/a;=b?c=1&amp;d=%20", "javascript:alert(1)", "a  b.txt"]),
    date=st.just("") | st.builds(lambda date, end: date[:end], dates, st.sampled_from([4, 7, 10])),
    identifiers=st.fixed_dictionaries(
        {}, optional={"doi": st.just("10.1000/a%20<b>;-2"), "pmid": st.just("12")}
    ),
    sources=st.lists(st.sampled_from(["pubmed", "my-notes", "nan"]), unique=True),
).filter(lambda record: record.title or record.text)


def written(hits, ending):
    results = [Result(rank, hit) for rank, hit in enumerate(hits, 1)]
    return FORMATS[ending].write(Export("q", results, [Group("=Big wild cats", 1, [*range(len(hits))])]))


def read_back(content, ending):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"export.{ending}")
        path.write_bytes(content)
        return list(read(path))


def table(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def address(page, file):
    return f"{page.request['PATH_INFO']}/{file}"


@pytest.mark.parametrize("ending", FORMATS)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(hits=st.lists(records, min_size=1, max_size=4))
@example(hits=[Record(one_line(title)) for title in AWKWARD if title.strip()])
def test_an_export_imports_again_unchanged(ending, hits):
    assert read_back(written(hits, ending).encode(), ending) == hits


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_starts_like_a_formula_whichever_separator_a_spreadsheet_expects(separator):
    hits = [Record(title, title, title) for title in ["=1+1", "+1", "-1", "@A1", "\t=1", "a;=1+1;", 'a;"=1']]
    rows = csv.reader(io.StringIO(written(hits, "csv")), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.lstrip("\t").startswith(tuple("=+-@"))] == []


def test_each_result_comes_once_with_all_its_folders(client, sample):
    page = client.get("/search?q=jaguar&source=sample", follow=True)
    hits, tree = page.context["result_set"].records, page.context["tree"]
    rows = table(client.get(address(page, "export.csv")))
    assert [row["title"] for row in rows] == [hit.title for hit in hits]
    for folder in [*tree.top, tree.other]:
        within = [at for at, row in enumerate(rows) if folder.label in row["folders"].split("; ")]
        assert within == sorted(folder.positions)
    assert all(row["url"].startswith("http") for row in rows)


def test_a_selection_exports_its_own_results_and_groups_point_at_them(client, sample):
    page = client.get("/search?q=jaguar&source=sample", follow=True)
    first, second = page.context["tree"].top[:2]
    whole = json.loads(client.get(address(page, "export.json?folder=1&folder=2")).content)
    positions = [result["rank"] - 1 for result in whole["results"]]
    assert positions == sorted({*first.positions, *second.positions})
    assert [positions[place] for place in whole["clusters"][1]["documents"]] == list(second.positions)
    group = fromstring(client.get(address(page, "export.xml?folder=1&folder=2")).content).findall("group")[1]
    assert group.findtext("title/phrase") == second.label
    assert [positions[int(each.get("refid"))] for each in group.findall("document")] == list(second.positions)


def test_the_kept_results_are_the_visitors_own(client, sample):
    page = client.get("/search?q=jaguar&source=sample", follow=True)
    result_set = page.context["result_set"]
    client.post(address(page, "mark"), {"kept": 2})
    assert Saved.objects.get().marks.index("k") == 2
    kept = address(page, "export.csv?show=kept")
    assert [(row["title"], row["mark"]) for row in table(client.get(kept))] == [
        (result_set.records[2].title, "kept")
    ]
    assert table(Client().get(kept)) == []


@pytest.mark.parametrize("ending", ["csv", "ris", "xml"])
def test_a_search_can_answer_with_a_file(client, sample, ending):
    response = client.get(f"/search?q=jaguar&source=sample&format={ending}")
    assert response["Content-Disposition"] == f'attachment; filename="jaguar.{ending}"'
    results = client.get("/search?q=jaguar&source=sample&format=json").json()["results"]
    assert [hit.title for hit in read_back(response.content, ending)] == [hit["title"] for hit in results]


@pytest.mark.parametrize("file", [*(f"export.{ending}" for ending in FORMATS), "map.svg"])
def test_nothing_private_leaves_as_a_file(data, collect, client, admin_client, file):
    collect(["Red fox den"], public=False)
    found = admin_client.get("/search?q=fox&source=notes", follow=True)
    upload = SimpleUploadedFile("woods.csv", b"title\nRed fox den\n")
    uploaded = admin_client.post("/upload", {"file": upload}, follow=True)
    for page, refusal in [(found, 302), (uploaded, 410)]:
        own = admin_client.get(address(page, file))
        assert (own.status_code, own["Cache-Control"]) == (200, "private, no-store")
        assert client.get(address(page, file)).status_code == refusal


@pytest.mark.parametrize("hostile", ["=1+1", "2024\r\nER  - \r\nTY  - BOOK", "20\x0124\ud800", "2024-01;=A1"])
def test_every_field_from_a_source_stays_text(hostile):
    hit = Record(f"a{hostile}", hostile, hostile, hostile, {"doi": hostile, "pmid": hostile}, [hostile])
    files = {ending: written([hit], ending).encode() for ending in FORMATS}
    assert [len(read_back(content, ending)) for ending, content in files.items()] == [1] * len(FORMATS)
    assert b"=" not in files["csv"].replace(b"'=", b"").replace(b"a=", b"")
