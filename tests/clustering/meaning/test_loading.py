from clustering import cluster
from clustering.meaning import multilingual

GERMAN = "Der Fuchs ist nicht in dem Wald, und die Jäger sind auch nicht dort"
FRENCH = "Le renard est dans la forêt avec les chasseurs et leurs chiens"


def test_only_the_main_languages_dictionary_is_loaded_ahead_of_need(models, monkeypatch):
    loaded = []
    monkeypatch.setattr(multilingual, "word_list", loaded.append)
    multilingual.table_in.cache_clear()
    found = cluster([f"{text} {number}" for number, text in enumerate([GERMAN] * 6 + [FRENCH] * 4)])
    assert found.languages == ["de", "fr"]
    assert loaded == ["de"]
