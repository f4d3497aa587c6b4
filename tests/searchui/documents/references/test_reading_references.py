import csv
import random
import re
from dataclasses import replace

import pytest

from searchui.documents.readers import Notes, ReadError, base, read, read_entries
from searchui.documents.readers.references import rows
from searchui.documents.record import Record

WORK = Record(
    "Tidal power in Łódź",
    "It works, 5% of the time.",
    date="2020-03",
    identifiers={"doi": "10.1000/x_y", "pmid": "12"},
    authors=["Müller, Anna", "van Dam, J"],
    venue="Sea & Shore",
    volume="4",
    issue="2",
    pages="10-19",
    keywords=["tides", "Power, electric"],
    columns={"ISSN": "1234-5678", "Language": "English"},
)
RIS = """TY  - JOUR
TI  - Tidal power
in Łódź
AU  - Müller, Anna
AU  - van Dam, J
T2  - Sea & Shore
AB  - It works, 5% of the time.
PY  - 2020/03//
VL  - 4
IS  - 2
SP  - 10
EP  - 19
KW  - tides
Power, electric
DO  - 10.1000/x_y
AN  - 12
SN  - 1234-5678
LA  - English
DB  - PubMed
ER  -

"""
NBIB = """PMID- 12
IS  - 1234-5678
VI  - 4
IP  - 2
DP  - 2020 Mar-Apr
TI  - Tidal power
      in Łódź
PG  - 10-19
LID - S1 [pii]
LID - 10.1000/x_y [doi]
AB  - It works, 5% of the time.
FAU - Müller, Anna
AU  - Müller A
FAU - van Dam, J
AU  - van Dam J
LA  - English
PT  - Comparative Study
PT  - Journal Article
JT  - Sea & Shore
OT  - tides
OT  - Power, electric
EDAT- 2020/03/14 09:00

"""
BIBTEX = r"""% Encoding: UTF-8
@String{sea = "Sea"}
@Article{muller2020,
  Title = {Tidal power
           in {\L}\'od{\'z}},
  author = "Anna M{\"u}ller and van Dam, J",
  % to be checked
  journal = SEA # " \& " # {Shore},
  abstract = {It \emph{works}, 5% of the time.},
  year = 2020, month = mar,
  volume = {4}, number = {2}, pages = {10--19},
  keywords = {tides, {Power, electric}},
  doi = {10.1000/x\_y}, pmid = {12}, issn = {1234-5678}, language = {English}
}
"""
WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Muller, A
   van Dam, J
AF Müller, Anna
   van Dam, J
TI Tidal power
   in Łódź
SO Sea & Shore
LA English
DT Article
DE tides; Power,
   electric
AB It works, 5% of the time.
SN 1234-5678
PD MAR
PY 2020
VL 4
IS 2
BP 10
EP 19
DI 10.1000/x_y
PM 12
ER

EF
"""
WOS_HEADER = "PT AU AF TI SO LA DT DE AB SN PD PY VL IS BP EP DI PM\n".replace(" ", "\t")
WOS_ROW = (
    "J|Muller, A; van Dam, J|Müller, Anna; van Dam, J|Tidal power in Łódź|Sea & Shore|English|Article|"
    "tides; Power, electric|It works, 5% of the time.|1234-5678|MAR|2020|4|2|10|19|10.1000/x_y|12|\n"
).replace("|", "\t")
COCHRANE = """Record #1 of 2
ID: CN-1
AU: Müller, Anna
AU: van Dam J
TI: Tidal power in Łódź
SO: Sea & Shore
YR: 2020 Mar
VL: 4
NO: 2
PG: 10\u201019
PM: PUBMED 12
PT: Journal article
KY: tides; Power, electric
DOI: 10.1000/x_y
SN: 1234-5678
LA: English
AB: It works, 5% of the time.
US: https://example.org/1

"""
ENW = """%0 Journal Article
%T Tidal power in Łódź
%A Müller, Anna
%A van Dam, J
%J Sea & Shore
%X It works, 5% of the time.
%D 2020
%8 March
%V 4
%N 2
%P 10-19
%K tides
Power, electric
%R 10.1000/x_y
%M 12
%@ 1234-5678
%G English
%W NLM

"""
ENDNOTE_RECORD = """<record><database name="My.enl">My.enl</database>
<ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Müller, Anna</style></author><author>van Dam, J</author>
</authors></contributors><titles><title><style>Tidal </style><style face="italic">power</style><style> in
Łódź</style></title><secondary-title>Sea &amp; Shore</secondary-title></titles><periodical><full-title>Sea
&amp; Shore</full-title></periodical><pages>10-19</pages><volume>4</volume><number>2</number><keywords>
<keyword>tides</keyword><keyword>Power, electric</keyword></keywords><dates><year>2020</year><pub-dates>
<date>Mar</date></pub-dates></dates><isbn>1234-5678</isbn><accession-num>12</accession-num>
<abstract>It works,\x0b5% of the time.</abstract>
<electronic-resource-num>10.1000/x_y</electronic-resource-num>
<remote-database-provider>NLM</remote-database-provider><language>English</language></record>"""
ENDNOTE_START = '<?xml version="1.0" encoding="UTF-8"?><xml><records>'
TWICE = {
    "ris": RIS * 2,
    "nbib": NBIB * 2,
    "bibtex": BIBTEX * 2,
    "wos": WOS + "\ufeff" + WOS,
    "wos table": WOS_HEADER + WOS_ROW * 2,
    "cochrane": COCHRANE * 2,
    "enw": ENW * 2,
    "endnote": f"{ENDNOTE_START}{ENDNOTE_RECORD * 2}</records></xml>",
}


def ris(*lines):
    return "".join(f"{line}\n" for line in ["TY  - JOUR", "TI  - Tides", *lines, "ER  - "])


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r")])
@pytest.mark.parametrize("kind", TWICE)
def test_every_format_gives_the_same_record_whatever_the_files_name(records, kind, encoding, line_end):
    notes = Notes()
    found = records(f"\n{TWICE[kind]}".replace("\n", line_end), notes, "export.csv", encoding)
    assert (len(found), notes.report()) == (2, [])
    for record in found:
        assert "article" in record.type.lower()
        shared = {name: record.columns[name] for name in WORK.columns}
        assert replace(record, url="", type="", columns=shared) == WORK


@pytest.mark.parametrize("kind", TWICE)
def test_a_damaged_file_gives_records_or_a_refusal(records, kind):
    chance, text, outcomes = random.Random(kind), TWICE[kind], set()
    pieces = [*'{}"@\\$%#,=;\n\t <>-²٢', "\nER  - \n", "\nN1  - Exported from Sheaf.\n", "9" * 5000, ""]
    for _ in range(30):
        damaged = text
        for _ in range(chance.choice([1, 3, 10])):
            at = chance.randrange(len(damaged) + 1)
            damaged = damaged[:at] + chance.choice(pieces) + damaged[at + chance.choice([0, 1, 9, 200]) :]
        try:
            outcomes.add(all(record.title or record.text for record in records(damaged)))
        except ReadError as error:
            assert str(error).startswith("Cannot read")
    assert outcomes == {True}


@pytest.mark.parametrize(
    ("lines", "date"),
    [
        (["DA  - SEP", "PY  - 2018"], "2018-09"),
        (["DA  - Mar 1", "PY  - 2011"], "2011-03-01"),
        (["Y1  - 2021/06//"], "2021-06"),
        (["PY  - 2021", "DA  - 1 September 2021"], "2021-09-01"),
        (["PY  - 2021", "DA  - 2020/12/30/"], "2021"),
        (["PY  - 2021", "DA  - 2021/02/31"], "2021"),
        (["PY  - 2021", "DA  - Spring"], "2021"),
        (["PY  - in press"], ""),
    ],
)
def test_a_date_is_put_together_from_its_tags(records, lines, date):
    assert records(ris(*lines))[0].date == date


@pytest.mark.parametrize(
    ("lines", "identifiers"),
    [
        (["L3  - 10.1234/e.1", "UR  - https://example.org/a"], {"doi": "10.1234/e.1"}),
        (["L1  - https://dx.doi.org/10.1234%2Fe.2"], {"doi": "10.1234/e.2"}),
        (["DO  - https://doi.org/10.1234/e.3"], {"doi": "10.1234/e.3"}),
        (["DO  - 10.1234/e.4     LK  - https://example.org/"], {"doi": "10.1234/e.4"}),
        (["L2  - https://doi.org/10.1234/a", "L2  - https://doi.org/10.1234/b"], {}),
        (["N1  - Corrects 10.1234/other"], {}),
        (["DB  - Scopus", "C2  - 12"], {"pmid": "12"}),
        (["DB  - Embase", "DB  - Medline", "C5  - 12", "AN  - 99"], {"pmid": "12"}),
        (["DB  - Ovid MEDLINE(R) <2021>", "ID  - 12"], {"pmid": "12"}),
        (["C3  - PUBMED 12,EMBASE 99"], {"pmid": "12"}),
        (["DB  - psyh", "AN  - 99"], {}),
    ],
)
def test_identifiers_are_found_where_each_vendor_puts_them(records, lines, identifiers):
    assert records(ris(*lines))[0].identifiers == identifiers


def test_a_line_that_only_looks_like_a_tag_stays_in_the_abstract(records):
    text = "Provider: Wiley\n\n1.\n" + ris("AB  - Those who were", "HIV - positive", "XY  - a vendor's own")
    [record] = records(text + "Link to the full text:\n")
    assert (record.text, record.columns) == ("Those who were HIV - positive", {"RIS XY": "a vendor's own"})


@pytest.mark.parametrize("separator", ",;")
def test_web_of_sciences_table_may_have_been_through_a_spreadsheet(records, separator):
    text = 'Keep?|ti|au|py|ab\nyes|Tides|"Roe, A; Doe, B; Poe, C"|2020.0|It works\n'.replace("|", separator)
    authors = ["Roe, A", "Doe, B", "Poe, C"]
    assert records(text) == [
        Record("Tides", "It works", "", "2020", authors=authors, columns={"Keep?": "yes"})
    ]


def test_endnotes_issue_and_group_author_are_understood(records):
    [record] = records(ris("AU  - World Health Organization,", "M1  - 3"))
    assert (record.authors, record.issue, record.columns) == (["World Health Organization"], "3", {})


def test_ebscos_notice_is_no_part_of_the_abstract(records):
    [record] = records(ris("AB  - It works.", "AB  - Copyright of Tides is the property of Sea Ltd"))
    assert (record.text, list(record.columns)) == ("It works.", ["Copyright"])


def test_erics_records_need_no_pmid_and_may_follow_pubmeds(records):
    eric = "OWN - ERIC\nTI  - Tides\nOID - EJ1\nDP  - 2020\nVI  - v4\nLID - https://example.org/?id=EJ1\n\n"
    found = records(NBIB + eric * 2 + RIS)
    assert [record.identifiers.get("pmid") for record in found] == ["12", None, None, "12"]
    columns = {"Accession number": "EJ1", "Database provider": "ERIC"}
    assert found[1] == Record("Tides", "", "https://example.org/?id=EJ1", "2020", volume="4", columns=columns)


@pytest.mark.parametrize(
    ("text", "count", "report"),
    [
        (ris() + "TY  - JOUR\nAU  - Roe, A\nER  -\n", 1, "Skipped 1 with neither title nor text: line 4."),
        ("TY  - JOUR\nTI  - Oak\n" + ris(), 2, "Check 1 record with no closing ER line.*: line 1."),
        (ris() + "TY  - JOUR\nTI  - Oak\nAB  - Cut sh", 2, "no closing ER line.*: line 4."),
        (ris() + "TI  - No type\nER  -\n", 2, "^$"),
        (WOS + WOS[:150], 2, "no closing ER line.*: line 30."),
        (NBIB + NBIB[:100], 2, "may be cut short: line 24."),
        (COCHRANE + COCHRANE[:100], 2, "may be cut short: line 20."),
        (ENDNOTE_START + ENDNOTE_RECORD + ENDNOTE_RECORD[:300], 1, "Skipped 1 .*cut short: record 2."),
        ("@misc{a, title={Oak}}\n@misc{b, year=2020}", 1, r"Skipped 1 .*: b \(line 2\)."),
        ("@misc{a, title={Oak}}\n@misc{b,\n title={Cut sh", 2, r"Check 1 record .*brace.*: b \(line 2\)."),
    ],
)
def test_a_damaged_record_is_counted_and_named(records, text, count, report):
    notes = Notes()
    assert len(records(text, notes)) == count
    assert re.search(report, " ".join(notes.report()))


@pytest.mark.parametrize(
    "entry",
    [
        "@article{a,\ntitle={Oak {bark},\nyear={2020},\nabstract={Beetles},\n}",
        "@article{a,\ntitle={Oak} bark},\nyear={2020},\nabstract={Beetles},\n}",
        "@article{a,\ntitle={Oak bark}\nyear=2020,\nabstract={Beetles}\n}",
        "@article{a,\ntitle={Oak bark},\nyear={2020},\nabstract={Beetles},\n",
        "@article{\ntitle={Oak bark},\nyear={2020},\nabstract={Beetles}}",
        "@article{a, title={Oak {bark}, year={2020}, abstract={Beetles}}",
        "@article{a, title={Oak bark}, year={2020}, year={2020}, abstract={Beetles}}",
        '@article(a, title="Oak bark", year="2020", abstract="Beetles")',
        "@comment{x}\n% @misc{old,\n% title={Gone}\n% }\n@article{a, title={Oak bark}, date={2020},\n"
        "abstract={Beetles}}",
    ],
)
def test_a_faulty_bibtex_entry_keeps_its_fields_and_spoils_no_other(records, entry):
    found = records(f"{entry}\n@book{{a, title={{Elm}}}} @book{{c, title={{Ash}}}}\n")
    assert [(each.title, each.date, each.text) for each in found] == [
        ("Oak bark", "2020", "Beetles"),
        ("Elm", "", ""),
        ("Ash", "", ""),
    ]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (
            r"\v{C}ech, Fran\c cois, Mart\'{\i}n, Erd\H{o}s, Stra\ss e, {\o}",
            "Čech, François, Martín, Erdős, Straße, ø",
        ),
        (r"{{DNA}} in \textit{E. coli} and {\em yeast}", "DNA in E. coli and yeast"),
        (r"CO$_2$, $\alpha$-helix, $^{13}$C, $O(n \log n)$, 5$\times$", "CO2, α-helix, 13C, O(n log n), 5×"),
        (r"5% of US$1.76 or $5-$10 & ~3 km", "5% of US$1.76 or $5-$10 & ~3 km"),
        (r"\$5 and \$6, ``so''---Fig.~2", "$5 and $6, “so”—Fig. 2"),
        (r"\url{http://a.org/~b_c} in C:\Users", r"http://a.org/~b_c in C:\Users"),
    ],
)
def test_latex_becomes_letters_and_plain_text_stays(records, latex, text):
    assert records(f"@misc{{a, title={{{latex}}}}}")[0].title == text


def test_bibtex_names_are_split_as_bibtex_splits_them(records):
    names = "Jan van Dam and {Barnes and Noble} AND Ana {Ruiz Gil} and King, Jr., Martin"
    assert records(f"@misc{{a, title={{Oak}}, author={{{names}}}}}")[0].authors == [
        "van Dam, Jan",
        "Barnes and Noble",
        "Ruiz Gil, Ana",
        "King, Jr., Martin",
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ris", "Some prose.", "no line starts with “TY"),
        ("a.bib", "Some prose.", "no line starts with an entry"),
        ("a.txt", "1. J Sea. 2019 Mar;4(2):10-19.\n\nTides.\n\nPMID: 1000\n", "the format “PubMed”"),
        ("a.txt", "1: Roe A. Tides. J Sea. 2019;4:10.\nPMID: 1000; PMCID: PMC1.\n", "the format “PubMed”"),
        ("a.xml", f"{ENDNOTE_START}{ENDNOTE_RECORD}<record>&</record>", "record 2 is not valid XML"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><xml><records>&b;</records></xml>', "entities"),
        ("a.bib", '@string{a="oak"}\n' + "@string{a=a#a#a#a}\n" * 40, "macros"),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_message_with_the_cause(records, name, text, cause):
    with pytest.raises(ReadError, match=cause):
        records(text, name=name)


@pytest.mark.parametrize(
    ("start", "piece"),
    [("@misc{a,\n", "b={c},"), ("PT J\nAU a\n", "   b\n"), (f"{ENDNOTE_START}<record>", "<a/>")],
)
def test_one_reference_cannot_hold_endless_values(records, monkeypatch, start, piece):
    monkeypatch.setattr(base, "MAX_VALUES", 20_000)
    with pytest.raises(ReadError, match="limit of 20,000 values"):
        records(start + piece * 20_001)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ('@book(a, title = "Tea (green)", year = 1999) @misc{b, title = {Oak}}', ["Tea (green)", "Oak"]),
        ('@misc{a, title = "A {"}tea{"}, " # {or {two}}, note = {a@b (c)}}', ['A "tea", or two']),
        ("@comment{{old} @misc{a, title = {Elm}}}\n@misc{b,\n% why\ntitle = {Oak \\} ash},}", ["Oak } ash"]),
        ('@string{a = "Tea"} @preamble("x") @misc{b, title = A}', ["Tea"]),
        ("@misc{a, title = " + "{" * 40 + "Tea" + "}" * 40 + "}", ["Tea"]),
    ],
)
def test_bibtex_may_be_bracketed_quoted_and_nested_in_any_way(records, text, titles):
    assert [each.title for each in records(text, name="a.bib")] == titles


@pytest.mark.parametrize("before", [0, 20_000, 100_000])
def test_entities_are_refused_however_far_into_the_file_they_are_declared(records, before):
    with pytest.raises(ReadError, match="entities"):
        records(f'<!DOCTYPE a [<!--{" " * before}--><!ENTITY b "c">]><a>&b;</a>', name="a.xml")


def test_endless_empty_records_are_refused_early(records, monkeypatch):
    monkeypatch.setattr(rows, "MAX_SKIPPED", 10)
    with pytest.raises(ReadError, match="more than 10 of its records"):
        records("TY  - JOUR\nER  -\n" * 1100)


@pytest.mark.parametrize("reference", [RIS, BIBTEX.replace('"', '""')])
def test_a_table_that_holds_a_reference_in_a_cell_is_a_table(records, reference):
    assert [each.title for each in records(f'title,text\nOak,"See\n{reference}"\n')] == ["Oak"]


def test_the_first_releases_export_keeps_its_marks(tmp_path):
    lines = ["AB  - 3 <b> 5", "PY  - 2020", "DA  - 2020/03//", "AN  - 12", "DB  - PubMed", "DP  - Sheaf"]
    lines += ["KW  - Cats", "KW  - Cats > Big", "N1  - Sources: pubmed; notes", "N1  - Mark: kept"]
    (tmp_path / "a.ris").write_text(ris(*lines))
    [entry] = read_entries(tmp_path / "a.ris")
    assert entry.record == Record("Tides", "3 <b> 5", "", "2020-03", {"pmid": "12"}, ["pubmed", "notes"])
    assert (entry.mark, entry.folders) == ("kept", ["Cats", "Cats > Big"])


@pytest.mark.parametrize("name", ["wos-plain.txt", "wos-tab.txt"])
def test_both_of_web_of_sciences_forms_give_its_records(shared, name):
    found = list(read(shared / "cases" / name))
    assert [(each.date, each.identifiers["doi"]) for each in found] == [
        (str(2019 + at), f"10.1234/w.{at}") for at in range(3)
    ]
    assert (found[2].title, found[2].text[:15]) == ("Insulin pump use in teenagers", "An insulin pump")


def test_the_reported_cases_read_rightly(shared):
    def case(name):
        return list(read(shared / "cases" / name))

    assert [each.date for each in case("eric.nbib")] == ["2020", "2021"]
    assert [each.date for each in case("month-in-da.ris")] == ["2018-09", "2011-03-01"]
    assert [each.identifiers["doi"] for each in case("doi-in-l3.ris")] == ["10.1234/e.1", "10.1234/e.2"]
    assert len(case("duplicates-doi.ris")) == 11
    with pytest.raises(ReadError, match="the format “PubMed”"):
        case("pubmed-abstract.txt")


@pytest.mark.parametrize("name", ["_baseline.ris", "_baseline_citavi.ris"])
def test_a_list_in_ris_agrees_with_the_same_list_as_a_table(shared, name):
    folder = shared / "data/references/vendors"
    with (folder / "_baseline.csv").open(encoding="utf-8-sig") as file:
        table = {row["DOI"]: row for row in csv.DictReader(file)}
    found = list(read(folder / name))
    assert len(found) == len(table)
    for record in found:
        row = table[record.identifiers["doi"]]
        assert (record.date[:4], record.volume, record.issue) == (
            row["Publication Year"],
            row["Volume"],
            row["Issue Number"],
        )
        assert record.identifiers.get("pmid", row["PMID"]) == row["PMID"]


def test_an_entry_inherits_what_it_lacks_from_its_crossref(records):
    child, _ = records(
        "@string{sea = {Sea Days}}\n@inproceedings{a, title={Tides}, crossref={Conf}, year=2012}\n"
        "@proceedings{conf, title=sea, year=2011, publisher={Shore}, doi={10.1234/book}}"
    )
    assert (child.title, child.venue, child.date, child.identifiers) == ("Tides", "Sea Days", "2012", {})
    assert child.columns["Publisher"] == "Shore"


def test_a_second_address_is_kept_and_others_is_no_author(records):
    [found] = records(
        "@misc{a, title={Tides}, author={Li, Bo and others}, url={http://a.example http://b.example}}"
    )
    assert (found.url, found.columns["Other URLs"]) == ("http://a.example", "http://b.example")
    assert found.authors == ["Li, Bo"]
