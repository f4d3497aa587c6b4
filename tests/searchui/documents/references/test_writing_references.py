import os
import re
import tempfile
from pathlib import Path

import bibtexparser
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from searchui.documents.author_names import family_first
from searchui.documents.markup import one_line
from searchui.documents.readers import Notes, read, read_entries
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Group, Result
from searchui.documents.writers.columns import storable

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 40))
PAPER = Record(
    "DNA in 5% of {tides}",
    "It works.",
    "https://example.org/a_b?c=%20",
    "2020-03-04",
    {"doi": "10.1000/x_y", "pmid": "12"},
    ["pubmed", "scopus.ris"],
    authors=["Müller, Anna", "Sea and Shore Group"],
    venue="Sea & Shore",
    volume="4",
    issue="2",
    pages="10-19",
    type="Journal Article",
    keywords=["tides"],
    columns={"ISSN": "1234-5678", "MeSH": "Water", "Screened by": "Ann\nBo"},
)
HOSTILE = [
    *"{ } \\ % $ # & _ ~ ^ @ \" : ; , - -- `` '' NULL <b> <p> &amp; \\'e 12 Ż and Jr PMC1".split(),
    *["; ", ": ", " ", "  ", "\n", "\t", "\xa0", "\u2028", "\ufeff", " and ", "Ann Lee", "2020", "10.1000/a"],
    *["ER  - ", "TY  - JOUR", "@misc{a,", "Exported from Sheaf.", "Folder: ", "Mark: kept", "PMID: 7"],
    *["https://doi.org/10.1000/b", "Copyright of it is the property of us", " LK  - "],
]
NAMES = """ISSN|ISBN|Notes|MeSH|Index keywords|Editors|Other URLs|Accession number|Database|Database provider|
Citation key|Comment|PMCID|Custom 2|Miscellaneous 2|Related links|Short title|Journal abbreviation|Files|
Eprint|RIS XY|RIS ER|RIS LK|BibTeX foo|BibTeX title|Publisher|title|abstract|snippet|mark|type|Status"""
letters = st.text(st.characters(exclude_categories=["Cs"]), max_size=3)
raw = st.lists(st.sampled_from(HOSTILE) | letters, max_size=4).map("".join)
lines = raw.map(one_line)
words = lines.filter(bool)
dois = words.map("10.1000/a{}".format)
labels = words.filter(lambda label: not {*label} & {*">\\"})  # which a folder's path escapes
records = st.builds(
    Record,
    title=words,
    text=lines,
    url=lines | st.sampled_from(["https://example.org/a;b?c={1}&d=%20", "a  b.txt"]),
    date=st.sampled_from(["", "1999", "2020-03", "2024-02-29"]),
    identifiers=st.fixed_dictionaries({}, optional={"doi": dois, "pmid": st.just("12")}),
    sources=st.lists(words, max_size=2, unique=True),
    authors=st.lists(words, max_size=2),
    venue=lines,
    volume=lines,
    issue=lines,
    pages=lines | st.just("1016-9"),
    type=lines | st.sampled_from(["Book", "book-chapter", "mastersthesis", "Web Page", "Generic", "misc"]),
    keywords=st.lists(words, max_size=3),
    columns=st.dictionaries(
        st.sampled_from(NAMES.replace("\n", "").split("|")) | words,
        raw.map(storable).filter(bool),
        max_size=4,
    ),
)
results = st.tuples(records, st.sampled_from(["", "kept", "rejected"]), st.lists(labels, max_size=2))


def written(ending, *hits):
    """Each hit is a record, its mark and its folders."""
    groups = [Group(label, 1, [at]) for at, (_, _, folders) in enumerate(hits) for label in folders]
    other = [at for at, (_, _, folders) in enumerate(hits) if not folders]
    listed = [Result(rank, record, mark) for rank, (record, mark, _) in enumerate(hits, 1)]
    return FORMATS[ending].write(Export("q", listed, groups, other))


def read_back(text):
    notes = Notes()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "export").write_bytes(text.encode())
        hits = [
            (each.record, each.mark, each.folders) for each in read_entries(Path(folder, "export"), notes)
        ]
    assert notes.report() == []
    return hits


def values(tag, record):
    return re.findall(rf"^{tag}  - (.*)\r$", written("ris", (record, "", [])), re.MULTILINE)


@pytest.mark.parametrize("ending", ["ris", "bib"])
@settings(derandomize=True, max_examples=ROUNDS, deadline=None, phases=[Phase.generate])
@given(hits=st.lists(results, min_size=1, max_size=2))
def test_reading_an_export_and_writing_it_again_changes_nothing(ending, hits):
    text = written(ending, *hits)
    back = read_back(text)
    assert back == hits
    assert written(ending, *back) == text


def test_ris_has_each_value_where_zotero_and_endnote_look_for_it():
    export = Export("q", [Result(1, PAPER, "kept")], [Group("Sea", 1, [0], [Group("Tides", 1, [0])])])
    assert FORMATS["ris"].write(export).split("\r\n") == [
        "TY  - JOUR",
        "TI  - DNA in 5% of {tides}",
        "AU  - Müller, Anna",
        "AU  - Sea and Shore Group,",
        "T2  - Sea & Shore",
        "PY  - 2020",
        "DA  - 2020/03/04/",
        "VL  - 4",
        "IS  - 2",
        "SP  - 10",
        "EP  - 19",
        "AB  - It works.",
        "KW  - tides",
        "KW  - Water",
        "KW  - Folder: Sea",
        "KW  - Folder: Sea > Tides",
        "DO  - 10.1000/x_y",
        "UR  - https://example.org/a_b?c=%20",
        "SN  - 1234-5678",
        "AN  - 12",
        "M2  - PMID: 12",
        "N1  - Exported from Sheaf. Mark: kept. Sources: pubmed; scopus.ris",
        "      Screened by: Ann",
        "      Screened by: Bo",
        "      MeSH: Water",
        "ER  - ",
        "",
        "",
    ]


def test_bibtex_escapes_what_latex_would_obey():
    [entry] = bibtexparser.parse_string(written("bib", (PAPER, "kept", ["Sea"]))).entries
    assert (entry.entry_type, entry.key) == ("article", "muller2020tides")
    assert {
        name: entry[name] for name in ["title", "author", "journal", "pages", "keywords", "doi", "url"]
    } == {
        "title": r"{DNA} in 5\% of {\textbraceleft}tides{\textbraceright}",
        "author": "Müller, Anna and {Sea and Shore Group}",
        "journal": r"Sea \& Shore",
        "pages": "10--19",
        "keywords": "tides, Water, Folder: Sea",
        "doi": "10.1000/x_y",
        "url": "https://example.org/a_b?c=%20",
    }


def test_bibtex_keys_are_kept_where_they_can_be_and_are_unique():
    keys = ["", "", "oaks", "Oaks", "a b", "oaks-2"]
    hits = [(Record("Oaks", columns={"Citation key": key} if key else {}), "", []) for key in keys]
    found = re.findall(r"^@misc\{(.*),$", written("bib", *hits), re.MULTILINE)
    assert found == ["oaks-3", "oaks-4", "oaks", "Oaks-5", "oaks-6", "oaks-2"]


@pytest.mark.parametrize(
    ("code", "types"),
    [
        (
            "JOUR",
            "Journal Article|article|journal-article|journalArticle|Review|Article; Early Access|preprint",
        ),
        ("JOUR", "posted-content|research-article; Journal Article|Journal article; Conference proceeding"),
        ("CHAP", "Book Section|incollection|book-chapter|bookSection|Book chapter|Article; Book Chapter"),
        ("CONF", "inproceedings|proceedings-article|Proceedings Paper"),
        ("CPAPER", "Conference paper|conferencePaper"),
        ("THES", "Thesis|dissertation|mastersthesis"),
        ("BOOK", "book|monograph|BOOK"),
        ("RPRT", "report|techreport"),
        ("ELEC", "webpage|online||a word of no standard"),
    ],
)
def test_a_type_gets_its_code_in_any_sources_words(code, types):
    for name in types.split("|"):
        assert values("TY", Record("Tides", url="https://example.org/", type=name)) == [code], name


@pytest.mark.parametrize(
    "known",
    [
        {"venue": "Sea"},
        {"identifiers": {"doi": "10.1000/a"}, "type": "online"},
        {"identifiers": {"pmid": "12"}},
        {"url": "http://arxiv.org/abs/2101.00001v1", "type": "misc"},
    ],
)
def test_a_paper_is_no_web_page(known):
    assert values("TY", Record("Tides", **{"url": "https://example.org/"} | known)) == ["JOUR"]


def test_a_lone_tag_with_a_comma_is_repeated_so_that_zotero_keeps_it_whole():
    hit = (Record("Tides"), "", ["Waves, Tides"])
    assert written("ris", hit).count("KW  - Folder: Waves, Tides\r\n") == 2
    assert read_back(written("ris", hit)) == [hit]


def test_other_topics_is_no_tag():
    assert "Other topics" not in written("ris", (PAPER, "", [])) + written("bib", (PAPER, "", []))


def test_medlines_short_last_page_is_spelled_out():
    assert values("(?:SP|EP)", Record("Tides", pages="1016-9")) == ["1016", "1019"]


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("Jan A. van Dam", "van Dam, Jan A."),
        ("Zhao T-M", "Zhao, T-M"),
        ("King ML Jr", "King, ML, Jr"),
        ("World Health Organization", "World Health Organization"),
        ("山田 太郎", "山田 太郎"),
    ],
)
def test_a_person_is_written_with_the_family_name_first(name, spelled):
    assert family_first(name) == spelled


def test_a_line_break_in_a_url_starts_no_ris_record():
    hit = Record("Fox", url="https://example.org/\nTY  - JOUR\nTI  - Forged")
    assert [record.title for record, _, _ in read_back(written("ris", (hit, "", [])))] == ["Fox"]


def test_marks_and_columns_survive_zoteros_html_notes():
    note = "<p>Exported from Sheaf. Mark: kept. Sources: a.ris<br/>Team: R&amp;D</p>"
    text = f"TY  - JOUR\nTI  - Tides\nN1  - {note}\nN1  - Read it\nKW  - Folder: Sea\nKW  - tides\nER  - \n"
    [(record, mark, folders)] = read_back(text)
    assert (record.keywords, record.columns) == (["tides"], {"Notes": "Read it", "Team": "R&D"})
    assert (mark, folders) == ("kept", ["Sea"])


COUNTS = {
    "native/borealis-scopus.bib": 1115,
    "native/borealis-wos.txt": 500,
    "native/cochrane.txt": 151,
    "native/endnote-style.xml": 1233,
    "native/pubmed-coronary.txt": 1329,
    "native/wos-plain.txt": 153,
}


@pytest.mark.slow
def test_every_real_export_is_read_whole_and_comes_back_unchanged(shared):
    folder = shared / "data/references"
    counts = {folder / name: count for name, count in COUNTS.items()}
    counts |= {path: len(re.findall(rb"TY  - |PMID- ", path.read_bytes())) for path in folder.glob("*/*.ris")}
    assert len(counts) > 30
    for path, count in counts.items():
        hits = [(record, "kept", ["Sea"]) for record in read(path)]
        assert len(hits) == count, path
        assert all(record.title and record.date and record.type for record, _, _ in hits), path
        for ending in ("ris", "bib"):
            assert read_back(written(ending, *hits)) == hits, (path, ending)


@pytest.mark.slow
def test_ris_gives_back_every_value_under_its_tag(shared):
    same = {"T1": "TI", "JF": "T2", "JO": "T2", "L3": "DO"}
    for path in (shared / "data/references/gambling").glob("*.ris"):
        text = written("ris", *((record, "", []) for record in read(path)))
        came = re.split(r"\nER  -.*", path.read_text(encoding="utf-8-sig"))
        for before, after in zip(came, text.split("\nER  -"), strict=True):
            for tag, value in re.findall(r"^(\w\w)  - (.*\S)", before, re.MULTILINE):
                # Dates and short last pages are spelled anew, and markup goes.
                if tag not in ("Y1", "DA", "EP", "AB") and not re.search(r"[<&;]", value):
                    assert f"{same.get(tag, tag)}  - {one_line(value)}\r" in after, (path, tag, value)


def test_a_record_with_no_type_says_so_in_words():
    text = written("ris", (Record("Tides", venue="Sea"), "", []))
    assert "N1  - Exported from Sheaf. Its type is a guess.\r\nER" in text
