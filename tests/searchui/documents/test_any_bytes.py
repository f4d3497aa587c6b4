"""Whatever a file holds, a reader gives records or a clear refusal. FUZZ_ROUNDS=5000 looks harder."""

import json
import os
import random

import pytest

from searchui.documents.readers import ReadError, base, read
from searchui.documents.record import Record
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Result

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
HITS = [
    Record("Big cats", 'Jaguars "hunt", at night.', "https://example.org/a", "2024-01-31", {"pmid": "12"}),
    Record("Żubr", "<p>A bison</p>", "", "3/4/21", {"doi": "10.1000/a"}, ["notes"]),
]
EXPORTS = {
    f".{ending}": kind.write(Export("cats", [Result(1, hit) for hit in HITS]))
    for ending, kind in FORMATS.items()
}
ROWS = [vars(hit) for hit in HITS]
TABLE = 'title,text,date,doi\nBig cats,"Jaguars, at night",31 Jan 24,10.1000/a\nŻubr,<p>A bison</p>,45000,\n'
NBIB = "PMID- 12\nTI  - Big\n      cats\nDP  - 2020 Mar-Apr\nLID - 10.1000/a [doi]\n\nPMID- 13\nAB  - Żubr\n"
LINES = "\n".join(map(json.dumps, ROWS))
STARTS = {
    ".csv": [EXPORTS[".csv"], TABLE, f"```\nsep=;\n{TABLE.replace(',', ';')}```"],
    ".tsv": [TABLE.replace(",", "\t")],
    ".txt": [NBIB, TABLE],
    ".json": [EXPORTS[".json"], json.dumps(ROWS), json.dumps({"a": {"b": ROWS}}), LINES],
    ".jsonl": [LINES, "\n".join(map(json.dumps, json.loads(EXPORTS[".json"])["results"]))],
    ".ndjson": [LINES],
    ".xml": [EXPORTS[".xml"], "<a><query>q</query><document><title>Big cats</title></document></a>"],
    ".ris": [EXPORTS[".ris"], "TY  - JOUR\nTI  - Big cats\nPY  - 2020///\nDA  - 2020/03/04\nER  - \n"],
    ".nbib": [NBIB],
}
PIECES = [
    *(bytes([byte]) for byte in b"\0\r\n\t \"',;:[]{}<>&\\/-.\xff\x80\x1a"),
    *b"null true NaN 1e999 -0 \\ud800 \\u0000 &#0; &#xD800; <!DOCTYPE <![CDATA[ title item ``` {} []".split(),
    *(text.encode() for text in ["\ufeff", "\u2028", "٢٠٢٤", "²", "9" * 5000, "[" * 3000, "<a>" * 200]),
    b"1e99999999999999999999999",
    b"ER  - ",
]


def mutated(content, chance):
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        start = chance.randrange(len(content) + 1)
        stop = start + chance.choice([0, 0, 1, 3, 20, 1000])
        copied = content[chance.randrange(len(content) + 1) :][: chance.randrange(60)]
        piece = chance.choice([b"", copied, chance.randbytes(3), *chance.choices(PIECES, k=4)])
        content = content[:start] + piece + content[stop:]
    return content


def check(path, name):
    try:
        records = list(read(path, name=name))
    except ReadError as error:
        assert str(error).encode().startswith(f"Cannot read {name}: ".encode())
        return False
    assert records and all(record.title or record.text for record in records)
    assert json.dumps([vars(record) for record in records], ensure_ascii=False).encode()
    return True


@pytest.mark.parametrize("ending", STARTS)
def test_any_bytes_give_records_or_a_refusal(tmp_path, ending):
    chance, outcomes = random.Random(ending), set()
    for _ in range(ROUNDS):
        encoding = chance.choice(["utf-8"] * 6 + ["utf-16", "cp1250"])
        content = mutated(chance.choice(STARTS[ending]).encode(encoding, "ignore"), chance)
        (tmp_path / "file").write_bytes(content if chance.random() < 0.95 else chance.randbytes(50))
        outcomes.add(check(tmp_path / "file", f"a{ending}"))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("results.txt", "ID\turl\ttitle\tsnippet\n1.1\thttps://example.org\tBig cats\tJaguars hunt\n"),
        ("a.md", "---\ntitle: Big cats\ndate: 2024-01-31\n---\n# Jaguars\n\n| a |\n|---|\n| hunt |\n"),
        ("a.html", "<title>Big cats</title><link rel=canonical href=a><main><p>Jaguars hunt</p></main>"),
    ],
)
def test_any_bytes_in_a_folder_give_records_or_a_refusal(tmp_path, name, start):
    chance, outcomes = random.Random(name), set()
    for _ in range(ROUNDS):
        (tmp_path / name).write_bytes(mutated(start.encode(), chance))
        outcomes.add(check(tmp_path, "folder"))
    assert True in outcomes


@pytest.mark.parametrize(
    ("name", "start", "piece", "end"),
    [
        ("a.csv", "title,text\n", '"\n",', ""),
        ("a.csv", "title,doi,authors\na,,", "b;", ""),
        ("a.json", '[{"title": "a", "b": [', "{},", "{}]}]"),
        ("a.jsonl", '{"title": "a", "b": [', "{},", "{}]}"),
        ("a.xml", "<searchresult>", "<a/>", "</searchresult>"),
        ("a.ris", "TY  - JOUR\n", "KW  - a\n", ""),
    ],
)
def test_one_record_cannot_hold_endless_values(tmp_path, monkeypatch, name, start, piece, end):
    monkeypatch.setattr(base, "MAX_VALUES", 20_000)
    (tmp_path / name).write_text(start + piece * 20_001 + end)
    with pytest.raises(ReadError, match="limit of 20,000 values"):
        list(read(tmp_path / name))


@pytest.mark.parametrize("ending", FORMATS)
def test_many_records_together_may_pass_that_limit(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(base, "MAX_VALUES", 10_000)
    (file := tmp_path / f"a.{ending}").write_text(
        FORMATS[ending].write(Export("", [Result(1, HITS[0])] * 1200))
    )
    assert len(list(read(file))) == 1200


def test_deep_json_is_refused_before_its_paths_are_spelled_out(tmp_path):
    (tmp_path / "a.json").write_text('{"a": ' + "[" * 3000 + "]" * 3000 + "}")
    with pytest.raises(ReadError, match="nested too deeply"):
        list(read(tmp_path / "a.json"))


@pytest.mark.parametrize("number", ["9" * 5000, "1e" + "9" * 30], ids=["digits", "exponent"])
@pytest.mark.parametrize("before", [0, 63_000])  # the second lies across two of the parser's blocks
def test_a_huge_json_number_is_refused(tmp_path, number, before):
    (tmp_path / "a.json").write_text(f'[{{"title": "a", {" " * before} "b": {number}}}]')
    with pytest.raises(ReadError, match="a number"):
        list(read(tmp_path / "a.json"))
