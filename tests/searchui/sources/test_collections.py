import shutil
from math import inf

import pytest

from searchui.documents import bundled_sample
from searchui.documents.readers import ReadError, read
from searchui.documents.record import Record
from searchui.sources.collections.builds import CollectionError, ensure_sample
from searchui.sources.collections.local import LocalCollection
from searchui.sources.models import Source


def hits(source, query):
    return LocalCollection(source).search(query, 1000, inf).hits


def titles(query, name="notes"):
    return [hit.title for hit in hits(Source.objects.get(name=name), query)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("zamek", "Dzieje zamków śląskich"),
        ("śląski zamku", "Dzieje zamków śląskich"),
        ("北京天气", "北京今天的天气预报"),
        ("ラーメン", "東京のﾗｰﾒﾝ屋"),
    ],
)
def test_polish_chinese_and_japanese_words_are_found(collect, query, expected):
    collect(["Dzieje zamków śląskich", "Zamiana żon", "北京今天的天气预报", "北京地铁", "東京のﾗｰﾒﾝ屋"])
    assert titles(query) == [expected]


def test_a_reindex_keeps_who_may_search_unless_told(collect):
    told = [None, True, None, False, None]
    assert [collect(["fox"], public=each).public for each in told] == [False, True, True, False, False]


def test_a_collection_never_replaces_another_kind_of_source(collect):
    Source.objects.create(name="notes", kind="solr")
    with pytest.raises(CollectionError, match="no collection"):
        collect(["fox"])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("foxes", ["Red fox", "Fox, red or grey"]),
        ('"red fox"', ["Red fox"]),
        ("fox -grey", ["Red fox"]),
        ('grey: (fox"', ["Fox, red or grey"]),
        ("lodz", ["ŁÓDŹ trams"]),
        ("c++", ["C++ guide"]),
        ("C#", ["C# guide"]),
        ("寿司", ["宅配寿司の出前"]),
        ("* ?", []),
        ("-fox -guide", ["ŁÓDŹ trams", "宅配寿司の出前"]),
        ("lodz OR wolf", ["ŁÓDŹ trams"]),
    ],
)
def test_queries_match_as_people_expect(collect, query, expected):
    collect(["Red fox", "Fox, red or grey", "ŁÓDŹ trams", "C++ guide", "C# guide", "宅配寿司の出前"])
    assert titles(query) == expected


def test_a_long_text_is_cut_around_the_query(collect):
    source = collect(
        [Record("Notes", "Żółć and filler. " * 100 + "The otter dives. " + "More filler. " * 100)]
    )
    (hit,) = hits(source, "otter")
    assert "otter" in hit.text
    assert hit.text.startswith("… ") and hit.text.endswith(" …") and len(hit.text) < 400
    assert hits(source, "notes")[0].text.startswith("Żółć and filler.")


def test_a_failed_reindex_leaves_the_old_collection_whole(collect, data):
    def broken():
        yield "new fox"
        raise ReadError("cut short")

    collect(["old fox"])
    with pytest.raises(ReadError):
        collect(broken())
    assert titles("fox") == ["old fox"]
    collect(["new fox"])
    assert titles("fox") == ["new fox"]
    assert len(list((data / "indexes/notes").iterdir())) == 1


def test_deleting_a_collection_deletes_its_index(collect, data, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        collect(["fox"]).delete()
    assert not list((data / "indexes/notes").iterdir())


def test_each_sample_query_finds_all_its_entries(sample):
    assert "jaguar" in bundled_sample.queries()
    for query, file in zip(bundled_sample.queries(), bundled_sample.files(), strict=True):
        entries = [record.title for record in read(file)]
        assert len(entries) >= 70
        assert set(entries) - set(titles(query, "sample")) == set()


def test_the_sample_is_indexed_again_only_when_it_changes(data, tmp_path, monkeypatch):
    monkeypatch.setattr(bundled_sample, "FOLDER", shutil.copytree(bundled_sample.FOLDER, tmp_path / "sample"))
    ensure_sample()
    config = Source.objects.get(name="sample").config
    ensure_sample()
    assert Source.objects.get(name="sample").config == config
    (bundled_sample.FOLDER / "quokka.jsonl").write_text('{"title": "Quokka"}')
    ensure_sample()
    assert titles("quokka", "sample") == ["Quokka"]


@pytest.mark.parametrize(
    ("query", "sent", "caveat", "suggestion"),
    [
        ('fox OR wolf -"grey fox"', '(fox OR wolf) AND NOT "grey fox"', "", ""),
        ("where is the fox?", "most of (where is the fox)", "read as a question", ""),
        ("ti:fox", "fox", "only the words of ti:fox", ""),
        ("red fxo", "red AND fxo", "", "red fox"),
    ],
)
def test_the_answer_says_how_the_query_was_read(collect, query, sent, caveat, suggestion):
    answer = LocalCollection(collect(["Red fox"])).search(query, 10, inf)
    assert (answer.sent, answer.suggestion) == (sent, suggestion)
    assert caveat in answer.caveat if caveat else not answer.caveat
