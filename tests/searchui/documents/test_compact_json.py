import json

from searchui.documents.compact_json import CompactList
from searchui.search.models import ResultSet

HITS = [{"title": "Казань 🐆", "url": 'a\0"\\\ud800'}, {"title": "Big cats"}, {"title": "é\udc06"}]


def test_letters_are_not_escaped():
    assert "Казань \\ud83d\\udc06" in json.dumps(HITS, cls=CompactList)


def test_any_text_comes_back_from_the_database(db):
    ResultSet.objects.create(hits=HITS)
    assert ResultSet.objects.get().hits == HITS
