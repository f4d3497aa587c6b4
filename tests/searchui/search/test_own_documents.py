"""Opening a collection's files, browsing it, and exporting it whole."""

import csv
import io
import shutil
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains

from searchui.documents import index
from searchui.documents.index import manifest, rebuilding
from searchui.documents.readers import read_entries
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.search.models import ResultSet
from searchui.search.sets import full_texts
from searchui.search.views import forms
from searchui.sources.management.commands.index import with_file
from searchui.sources.models import Source, Tab
from tests.support.office import folder_of, pdf, word

FILLER = ["Nothing of note happens on this line of the report."] * 9
REPORT = pdf(
    ["Red kites and a fox", *FILLER], [], [*FILLER, "An otter dives."], ["A red fox"], title="Rivers"
)
TICKETS = """Title,Body,Authors,Journal,Team,Salary
Jam,Paper jam,"Hill, Ann",Print,Desk,91000
Jam,Paper jam,,,Field,77000
"""


@pytest.fixture
def sheaf_index(sample, monkeypatch):
    monkeypatch.setattr("searchui.sources.management.commands.index.migrate", lambda: None)

    def run(path, *flags):
        call_command("index", path, "--name", "notes", *flags, stdout=(output := io.StringIO()))
        return output.getvalue()

    return run


@pytest.fixture
def files(tmp_path, sheaf_index):
    page = "<meta charset=iso-8859-2><p>Łódź trams".encode("iso-8859-2")
    given = {"sub/report.pdf": REPORT, "page.html": page, "memo.docx": word("Walrus"), "a.txt": b"Oak\r\n"}
    sheaf_index(folder_of(tmp_path / "private-place", given), "--public")
    return tmp_path / "private-place"


def urls(client, query):
    found = client.get("/search", {"q": query, "source": "notes", "format": "json"}).json()
    return [result["url"] for result in found["results"]]


@pytest.mark.parametrize(("query", "page"), [("otters", "page=3"), ('"red fox"', "page=4"), ("rivers", "")])
def test_a_hit_opens_its_pdf_at_the_page_that_matched(client, files, query, page):
    [url] = urls(client, query)
    reply = client.get(url)
    assert (urlsplit(url).fragment, reply["Content-Type"], reply.getvalue()) == (
        page,
        "application/pdf",
        REPORT,
    )
    assert reply["Content-Disposition"] == 'inline; filename="report.pdf"'


def test_each_kind_of_file_is_sent_as_what_it_is(client, files):
    page, memo, text = (client.get(urls(client, query)[0]) for query in ("lodz", "walrus", "oak"))
    assert page.getvalue().decode() == "\ufeff<meta charset=iso-8859-2><p>Łódź trams"
    assert (text["Content-Type"], text.getvalue()) == ("text/plain; charset=utf-8", b"Oak\r\n")
    assert memo["Content-Disposition"].startswith("attachment") and memo.getvalue().startswith(b"PK")
    for reply in (page, memo, text):
        assert reply["Content-Security-Policy"].startswith("sandbox;")
        assert (reply["X-Content-Type-Options"], "no-store" in reply["Cache-Control"]) == ("nosniff", True)


def test_a_file_is_for_those_who_may_search_its_collection_now(client, admin_client, files):
    [url] = urls(client, "otter")
    Source.objects.filter(name="notes").update(public=False)
    assert client.get(url)["Location"].startswith("/sign-in")
    assert admin_client.get(url).getvalue() == REPORT
    assert client.get(url.replace("notes", "sample"), follow=True).status_code == 404


def test_the_file_is_the_one_that_was_indexed_whatever_happens_to_either(client, files, monkeypatch):
    assertNotContains(client.get("/search?q=otter&source=notes", follow=True), files.name)
    shutil.rmtree(files)
    for module in (manifest, rebuilding, index.searching):
        monkeypatch.setattr(module, "current_rules", lambda: "later")
    assert client.get(urls(client, "otter")[0]).getvalue() == REPORT


def test_a_file_swapped_during_indexing_is_not_kept(tmp_path):
    folder = folder_of(tmp_path, {"in/a.txt": b"Oak", "secret.txt": b"Key", "index/.keep": b""})
    records = list(map(with_file, read_entries(folder / "in")))
    (folder / "in/a.txt").unlink()
    (folder / "in/a.txt").symlink_to(folder / "secret.txt")
    index.build(folder / "index", records)
    assert list((folder / "index/files").iterdir()) == []


def test_without_its_files_a_collection_opens_their_text(client, files, sheaf_index):
    [earlier] = urls(client, "otter")
    sheaf_index(files, "--no-files")
    assert "download its files" not in sheaf_index(files)
    for url in (earlier, *urls(client, "otter")):
        assertContains(client.get(url, follow=True), "An otter dives.")


def test_whoever_indexes_a_folder_again_is_told_who_gets_its_files(files, sheaf_index):
    assert "It is public, so anyone can download its files whole" in sheaf_index(files)
    assert "Whoever may search it can download" in sheaf_index(files, "--no-public")


def test_the_admins_form_says_that_a_public_folder_hands_out_its_files(admin_client, files):
    pages = (
        f"/admin/sources/source/{Source.objects.get(name=name).pk}/change/" for name in ("notes", "sample")
    )
    assert ["download its files" in admin_client.get(url).text for url in pages] == [True, False]


def test_a_hit_of_two_collections_is_exported_with_the_longer_text(client, sample, collect):
    whole = f"An otter dives. {' '.join(FILLER * 3)} The end."
    for name, text in (("abstracts", "An otter dives."), ("papers", whole)):
        collect([Record("Otters", text, identifiers={"doi": "10.1000/otter"})], name=name)
    reply = client.get("/search?q=otter&source=abstracts&source=papers&format=csv")
    [row] = csv.DictReader(io.StringIO(reply.text))
    assert whole in row.values()


def test_find_knows_that_a_long_document_has_the_words_that_found_it(client, sample, collect):
    collect([Record("Notes", f"An otter dives. {' '.join(FILLER * 3)} A red fox sleeps.")])

    def find(query, typed):
        url = client.get("/search", {"q": query, "source": "notes"})["Location"]
        page = client.get(f"{url}&find={typed}")
        assertContains(page, "Find reads only a passage")
        return len(page.context["rows"])

    assert [find('otter "red fox"', typed) for typed in ("otter fox", "-otter", "walrus")] == [1, 0, 0]
    assert find("otter OR walrus", "walrus") == 0


def exported(client, query):
    reply = client.get("/search", {"q": query, "source": "notes", "format": "csv"})
    return list(csv.DictReader(io.StringIO(reply.text)))


def test_a_collection_shows_only_the_columns_that_were_named(client, tmp_path, sheaf_index):
    (file := tmp_path / "a.csv").write_text(TICKETS)

    def shown():
        pages = [client.get(url).text for url in urls(client, "jam")]
        stored = str(ResultSet.objects.latest("created").hits)
        words = ("Hill", "Desk", "Field", "91000", "Secret")
        assert [each in "".join(pages) for each in words] == [each in stored for each in words]
        return [each for each in words if each in stored]

    assert "kept, but not shown: Team, Salary." in sheaf_index(file, "--public")
    assert shown() == ["Hill"]
    assert urls(client, "91000") == []
    sheaf_index(file, "--show-columns", "team")
    assert shown() == ["Hill", "Desk", "Field"]
    sheaf_index(file, "--show-columns", "*")
    file.write_text(TICKETS.replace("Salary", "Salary,Note").replace("000\n", "000,Secret\n"))
    sheaf_index(file)
    assert shown() == ["Hill", "Desk", "Field", "91000"]


def test_an_admin_shows_a_column_without_indexing_again(admin_client, collect):
    source = collect([Record("Jam", columns={"Team": "Desk"})])
    fields = {"title": "notes", "weight": 1, "config_shown_columns": "Team"}
    admin_client.post(f"/admin/sources/source/{source.pk}/change/", fields)
    assertContains(admin_client.get(urls(admin_client, "jam")[0]), "Desk")


def test_an_export_has_the_whole_text_while_the_entry_lasts(client, sample, collect, monkeypatch):
    collect([Record("Notes", f"An otter dives. {' '.join(FILLER * 3)} The end.")])
    path = client.get("/search?q=otter&source=notes", follow=True).request["PATH_INFO"]
    assert all("The end." in client.get(f"{path}/export.{ending}").text for ending in FORMATS)
    monkeypatch.setattr(full_texts, "MAX_CHARACTERS", 1000)
    assertContains(client.get(f"{path}/export.csv"), "a folder at a time", status_code=413)
    collect(["Other notes"])
    assertContains(client.get(f"{path}/export.csv"), "An otter dives.")


@pytest.fixture
def tickets(sample, collect):
    return collect([f"{subject} {n}" for subject in ("Printer jam", "Lost password") for n in range(60)])


def test_an_empty_search_box_browses_a_tabs_collections_and_asks_no_other_source(client, tickets):
    Tab.objects.get(name="web").sources.add(tickets)
    assertContains(client.get("/"), 'href="/search?q=&amp;source=notes"')
    page = client.get("/search?q=&tab=web&limit=100&live=1", follow=True)
    result_set = page.context["result_set"]
    assert (len(result_set.hits), result_set.source_names, result_set.title) == (120, ["notes"], "notes")
    assert len(client.get(page.context["retry_url"], follow=True).context["result_set"].hits) == 120
    ResultSet.objects.all().delete()
    assertContains(client.get(page.redirect_chain[-1][0]), "Browse again", status_code=410)


def test_beyond_the_limit_browsing_takes_documents_from_the_whole_file(client, tickets, monkeypatch):
    monkeypatch.setattr(forms, "MOST_BROWSED", 4)
    titles = ["Printer jam 0", "Printer jam 30", "Lost password 0", "Lost password 30"]
    assert [row["title"] for row in exported(client, "")] == titles
    assert "It holds 120 documents" in ResultSet.objects.get().outcomes[0]["caveat"]


@pytest.mark.parametrize("path", ["/search?format=json&q=", "/api/v1/search?q="])
def test_a_program_browses_only_a_collection_that_it_names(client, tickets, path):
    assert [client.get(f"{path}{more}").status_code for more in ("", "&source=wikipedia")] == [400, 400]
    assert len(client.get(f"{path}&source=notes").json()["results"]) == 120
    assert len(client.get(f"{path}&source=notes&limit=50").json()["results"]) == 50


def test_find_marks_the_wanted_words_and_offers_a_spelling(client, tickets):
    url = client.get("/search?q=&source=notes", follow=True).redirect_chain[-1][0]
    page = client.get(f"{url}&find=jam OR -(printer OR lost)")
    assert "Printer <mark>jam</mark>" in page.text
    assertContains(client.get(f"{url}&find=pasword"), ">password</a>?")
