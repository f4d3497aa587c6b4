"""Find in folders, marking and collections read words as the folders do."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
import tantivy

from searchui.documents import index
from searchui.documents.index import manifest, rebuilding
from searchui.documents.readers import read
from searchui.documents.record import Record
from searchui.search.explore.finding import Finder, Texts
from searchui.search.page.marked_words import Marker

CASES = Path(__file__).parents[2] / "clustering" / "text" / "cases"


def hit_counts(folder, records, typed):
    """Of Find in folders, and of a collection."""
    index.build(folder, records)
    found = Finder(
        Texts([record.fields() for record in records], range(len(records))), SimpleNamespace(top=[])
    )
    return len(found.find(typed).positions), index.Index(folder).search(typed, 100).total


@pytest.mark.parametrize(
    ("name", "typed", "count"),
    [
        ("korean", "배터리", 3),
        ("korean", "김치", 3),
        ("korean", "김치에서", 3),
        ("arabic", "النفط", 3),
        ("arabic", "التعليم", 3),
        ("arabic", "تعليم", 3),
        ("german", "Düsseldorf", 2),
        ("german", "Duesseldorf", 2),
        ("german", "strasse", 2),
        ("german", "Häuser", 2),
        ("sub-sup", "CO2", 3),
        ("sub-sup", "CO₂", 3),
        ("sub-sup", "TiO2", 2),
        ("thai", "กาแฟ", 3),
        ("thai", "กาแฟราคา", 1),
        ("tamil", "தங்கம்", 3),
    ],
)
def test_the_cases_hits(tmp_path, name, typed, count):
    assert hit_counts(tmp_path, list(read(CASES / f"{name}.csv")), typed) == (count, count)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("lodz", "Trams of Łódź"),
        ("Łódź", "Trams of Lodz"),
        ("Muenchen", "A week in München"),
        ("München", "A week in Muenchen"),
        ("cities", "A city at night"),
        ("Казань", "Мы были в Казани"),
        ("елка", "Это наша ёлка"),
        ("Αθηνα", "Η Αθήνα τη νύχτα"),
        ("istanbul", "İSTANBUL ve Ankara"),
        ("הממשלה", "ביקורת על מֶמְשָׁלָה"),
        ("לונדון", "טיול בלונדון עם ילדים"),
        ("كتاب", "این کتاب‌ها را خواندم"),
        ("ກາເຟ", "ລາຄາກາເຟສູງຂຶ້ນ"),
        ("ha noi", "Thời tiết ở Hà Nội"),
    ],
)
def test_other_spellings_and_inflections_are_found(tmp_path, typed, text):
    records = [Record(text), Record("The house stands by a river"), Record("It is an old oak")]
    assert hit_counts(tmp_path, records, typed) == (1, 1)


def test_no_tag_is_shown():
    records = list(read(CASES / "sub-sup.csv"))
    assert records[5].title == "Ca2+ waves in glia"
    assert not [record for record in records if "<" in record.title + record.text]


@pytest.mark.parametrize(
    ("word", "text", "marked"),
    [
        ("배터리", "새 배터리를 사다", "새 <mark>배터리를</mark> 사다"),
        ("تعليم", "ميزانية للتَعْلِيم", "ميزانية <mark>للتَعْلِيم</mark>"),
        ("duesseldorf", "In Düsseldorf", "In <mark>Düsseldorf</mark>"),
        ("ตา", "เดินตามตา", "เดินตาม<mark>ตา</mark>"),
        ("má", "mà má", "mà <mark>má</mark>"),
    ],
)
def test_words_are_marked_whole(word, text, marked):
    assert Marker([word])(text) == marked


def test_a_snippet_shows_an_inflected_word(tmp_path):
    index.build(tmp_path, [Record("Поездка", "Это была долгая дорога. " * 40 + "Мы жили в Казани.")])
    assert "Казани" in index.Index(tmp_path).search("Казань", 1).records[0].text


@pytest.fixture
def old_index(tmp_path):
    """As release 0.1 left it: no manifest, and tags in its records."""
    (folder := tmp_path / "build-old").mkdir()
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("key", tokenizer_name="raw", index_option="basic")
    schema.add_text_field("title")
    schema.add_text_field("text")
    schema.add_bytes_field("record", stored=True)
    writer = tantivy.Index(schema.build(), str(folder)).writer(num_threads=1)
    for number in range(30):
        record = Record(f"CO<sub>2</sub> {number}", "gas 배터리가", identifiers={"entry": f"key{number}"})
        document = tantivy.Document(key=f"key{number}", title=record.title, text=record.text)
        document.add_bytes("record", json.dumps(vars(record)).encode())
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    return folder


def builds(folder):
    return sorted(path.name for path in folder.parent.glob("build-*"))


def test_an_old_index_is_made_again_whole_and_in_order(old_index):
    opened = index.Index(old_index)
    assert [hit.title for hit in opened.search("CO2 배터리", 50).records] == [f"CO2 {n}" for n in range(30)]
    assert opened.get("key7").title == "CO2 7"


def test_workers_make_it_once_between_them(old_index, monkeypatch):
    writes, write = [], rebuilding.write
    monkeypatch.setattr(rebuilding, "write", lambda *given: writes.append(write(*given)))
    with ThreadPoolExecutor(4) as pool:
        totals = list(pool.map(lambda _: index.Index(old_index).search("CO2", 1).total, range(4)))
    assert (totals, writes) == ([30] * 4, [30])


def test_other_rules_replace_the_last_copy_and_what_a_killed_worker_left(old_index, monkeypatch):
    first = rebuilding.up_to_date(old_index)
    shutil.copytree(first, f"{old_index}.partial")
    for module in (manifest, rebuilding):
        monkeypatch.setattr(module, "current_rules", lambda: "later")
    second = rebuilding.up_to_date(old_index)
    assert second != first
    assert (builds(old_index), list(old_index.glob("rules-*"))) == ([old_index.name], [second])


def test_with_a_full_disk_the_old_index_still_answers(old_index, monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(rebuilding, "write", fail)
    assert index.Index(old_index).search("gas", 1).total == 30
    assert builds(old_index) == [old_index.name]
