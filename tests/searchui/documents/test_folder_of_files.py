import io
import os
import zipfile

import pytest

from searchui.documents.readers import Notes, read
from searchui.documents.readers.folder import word as word_reader
from tests.support.office import folder_of, line, pdf, small_capitals, word

BODY = ["Otters dive for fish in the rivers of the north, mostly at dusk."] * 3
BOLD = "Helvetica-Bold"
POLISH = "Zażółć gęślą jaźń"


def only(tmp_path, name, content, **given):
    [record] = read(folder_of(tmp_path, {name: content}), Notes(**given))
    return record


@pytest.mark.parametrize(
    "leftover",
    [
        "",
        "Microsoft Word - draft3",
        "paper_v2.dvi",
        "untitled",
        "Slide 1",
        "C:\\\\\\\\docs",
        "JBC_2004",
        "notes",
    ],
)
def test_a_pdf_whose_title_nobody_chose_is_named_by_its_largest_type(tmp_path, leftover):
    page = [
        "Journal of Rivers 12",
        line("The Diving", 20),
        line("of Otters", 20),
        line("Ann Hill", 13),
        *BODY,
    ]
    assert only(tmp_path, "notes.pdf", pdf(page, title=leftover)).title == "The Diving of Otters"


@pytest.mark.parametrize(
    ("pages", "given", "title"),
    [
        ([[line("Large", 20), *BODY]], "COVID-19 in 2020: a review", "COVID-19 in 2020: a review"),
        ([[line("Large", 20), *BODY]], "Node.js", "Node.js"),
        ([[line("arXiv:2101.1 [q-bio]", 30, "0 1 -1 0"), line("Otters", 16), *BODY]], "", "Otters"),
        ([[line("Otters", 1, "18 0 0 18"), *BODY]], "", "Otters"),
        ([[line("7", 40), line("Otters*", 16), *BODY]], "", "Otters"),
        ([[line("A cover and no more", 24)], BODY], "", "A cover and no more"),
        ([["Vol. 3", line("On the", font=BOLD), line("Otter", font=BOLD), *BODY]], "", "On the Otter"),
        ([[small_capitals("River otters"), *BODY]], "", "RIVER OTTERS"),
        ([[line("Dear Ann,", font=BOLD), *BODY]], "", "notes"),
        ([[*BODY, *BODY, line("Their food", font=BOLD), *BODY]], "", "notes"),
        ([[line(text, font=BOLD) for text in BODY]], "", "notes"),
        ([[line("Abstract", 14), *BODY]], "", "notes"),
        (
            [[line("The long diving of the river otters", 20), "Ann Hill"]],
            "",
            "The long diving of the river otters",
        ),
        ([["and so on", line("Figure 2", 8), *BODY]], "", "notes"),
        ([[*BODY, line("Page 1", 8)]], "", "notes"),
        ([BODY], "Microsoft Word - draft3", "notes"),
    ],
)
def test_a_pdf_has_its_real_title_or_else_its_name(tmp_path, pages, given, title):
    assert only(tmp_path, "notes.pdf", pdf(*pages, title=given)).title == title


@pytest.mark.parametrize(
    ("paragraphs", "given", "title"),
    [
        ([("Large", "Title"), *BODY], "River Survey", "River Survey"),
        (["Internal", ("Otters", "Title"), *BODY], "Document1", "Otters"),
        ([("Otters", "Heading 1"), *BODY, ("Food", "Heading 2")], "", "Otters"),
        (BODY, "", "notes"),
    ],
)
def test_a_word_file_has_its_real_title_or_else_its_name(tmp_path, paragraphs, given, title):
    assert only(tmp_path, "notes.docx", word(*paragraphs, title=given)).title == title


def test_a_word_files_title_may_be_merely_bold(tmp_path):
    assert only(tmp_path, "a.docx", word(*BODY, bold="River otters")).title == "River otters"


def test_a_word_file_gives_its_headings_tables_and_footnotes(tmp_path):
    content = word(("Prices", "Heading 1"), "As agreed:", table=["Tea", "4 euros"], footnote="With tax.")
    assert only(tmp_path, "a.docx", content).text == "Prices As agreed: Tea 4 euros With tax."


def test_a_word_file_in_strict_open_xml_reads_like_any_other(tmp_path):
    usual = word(("River otters", "Title"), *BODY, table=["Tea", "4 euros"], footnote="With tax.")
    with zipfile.ZipFile(io.BytesIO(usual)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            for family in (b"wordprocessingml", b"officeDocument", b"drawingml"):
                transitional = b"schemas.openxmlformats.org/%s/2006" % family
                content = content.replace(transitional, b"purl.oclc.org/ooxml/" + family)
            new.writestr(name, content)
    strict, other = read(folder_of(tmp_path, {"strict.docx": file.getvalue(), "usual.docx": usual}))
    assert (strict.title, strict.text) == ("River otters", other.text)


def test_a_file_is_known_by_its_content(tmp_path):
    files = {"a": pdf(["Otter"]), "b.doc": word("Oak"), "c.txt": pdf(["Elm"]), "d.pdf": b"<html><p>Ash</p>"}
    files["e.php"] = b"<html><?php $password ?>Fir"
    assert [record.text for record in read(folder_of(tmp_path, files))] == ["Otter", "Oak", "Elm", "Ash"]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.txt", POLISH.encode("iso-8859-2"), "iso-8859-2"),
        ("a.md", POLISH.encode("mac-latin2"), "mac-latin2"),
        ("a.txt", POLISH.encode("utf-16"), "cp1250"),
        ("a.html", f"<p>{POLISH}".encode("iso-8859-2"), "iso-8859-2"),
        ("a.html", f"<meta charset=ISO-8859-2><p>{POLISH}".encode("iso-8859-2"), ""),
        (
            "a.html",
            f'<meta http-equiv=Content-Type content="text/html; CHARSET=utf-8">{POLISH}'.encode(),
            "cp1250",
        ),
    ],
)
def test_a_file_is_read_in_the_encoding_that_it_or_the_user_names(tmp_path, name, content, encoding):
    assert only(tmp_path, name, content, encoding=encoding).text == POLISH


def test_a_stray_zero_byte_costs_no_file(tmp_path):
    files = {"a.txt": b"Oak\0 bark", "b.txt": bytes(range(256)) * 9}
    assert [record.text for record in read(folder_of(tmp_path, files))] == ["Oak bark"]


def test_what_is_left_out_is_named_without_the_folders_path(tmp_path, monkeypatch):
    monkeypatch.setattr(word_reader, "MAX_GROWTH", 2_000_000)
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 3_000_000)
    files = {"a.txt": b"Oak", "~$b.docx": b"lock", "b.docx": word("Elm")[:900], "c.docx": bomb.getvalue()}
    folder = folder_of(
        tmp_path / "in", files | {"sub/d.pdf": pdf([]), ".env": b"key", "../secret.txt": b"key"}
    )
    (folder / "e.txt").symlink_to(tmp_path / "secret.txt")
    (folder / "f.txt").symlink_to(folder / ".env")
    (folder / "g").symlink_to(tmp_path)
    os.mkfifo(folder / "h.txt")
    notes = Notes()
    assert [record.text for record in read(folder, notes)] == ["Oak"]
    assert notes.report() == [
        "Skipped 3 with a link that leads out of the folder: e.txt, f.txt, g.",
        "Skipped 1 with damaged, locked or unreadable content: b.docx.",
        "Skipped 1 with more than 2 MB of text once unpacked: c.docx.",
        "Skipped 1 with another format: h.txt.",
        "Skipped 1 with no text (empty or scanned): sub/d.pdf.",
    ]
