import re
import subprocess
import sys
from pathlib import Path

import pytest
import stopwordsiso

from clustering import Document, cluster
from clustering.text.languages import LANGUAGES
from clustering.text.morphology.headings import heading
from clustering.text.morphology.measures import is_measure
from clustering.text.morphology.stemming import stems
from clustering.text.morphology.word_classes import WordClass, word_class


def languages(*titles):
    return cluster([Document(title) for title in titles]).languages


def test_every_list_of_stop_words_has_a_language():
    assert stopwordsiso.langs() <= set(LANGUAGES)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("vi", "Ngôi nhà này nằm bên bờ sông và có một khu vườn rất lớn"),
        ("sk", "Tento dom je veľmi starý a stojí pri rieke, ktorá tečie cez mesto"),
        ("sl", "Ta hiša je zelo stara in stoji ob reki, ki teče skozi mesto"),
        ("lv", "Šī māja ir ļoti veca un atrodas pie upes"),
        ("hr", "Ova kuća je vrlo stara i nalazi se uz rijeku koja teče kroz grad"),
        ("gl", "A casa está xunto ao río e ten unha horta moi grande"),
        ("sw", "Nyumba hii iko karibu na mto na ina bustani kubwa sana"),
        ("ur", "یہ گھر دریا کے کنارے ہے اور اس میں ایک بڑا باغ ہے"),
        ("mr", "हे घर नदीच्या काठावर आहे आणि त्याला मोठी बाग आहे"),
        ("uk", "Цей будинок стоїть біля річки і має великий сад"),
        ("ka", "ეს სახლი მდინარის პირას დგას"),
        ("und", "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ ᎠᏂᏴᏫᏯ"),
        ("und", "wasiyki mayupatapi kachkan hatun muyayuq"),
    ],
)
def test_a_language_is_recognised_or_left_undetermined(code, text):
    assert languages(text) == [code]


def test_technical_english_is_english():
    assert languages("Hepatocellular carcinoma and amyloidosis", "kubectl nginx ingress error") == ["en"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("ko", "고양이 고양이가 고양이들은 고양이에게"),
        ("ko", "발견 발견했다 발견을"),
        ("ar", "وزير الوزير والوزير للوزير لوزير"),
        ("he", "ממשלה הממשלה לממשלה והממשלה"),
        ("uk", "мова мови мовою"),
        ("sk", "hrad hradu hradom"),
    ],
)
def test_inflections_share_a_stem(code, words):
    assert len(set(stems(words.split(), code))) == 1


@pytest.mark.parametrize(
    ("code", "written", "expected"),
    [
        ("pl", "zamku", "zamek"),
        ("pl", "banki", "banki"),
        ("pl", "sztucznej inteligencji", "sztuczna inteligencja"),
        ("pl", "piłki nożnej", "piłka nożna"),
        ("pl", "eksploracji danych", "eksploracja danych"),
        ("pl", "Stanów Zjednoczonych", "Stanów Zjednoczonych"),
        ("ru", "Казани", "Казань"),
        ("ru", "железной дороге", "железная дорога"),
        ("ru", "социальных сетях", "социальные сети"),
        ("ru", "чемпионата мира", "чемпионат мира"),
        ("uk", "Києві", "Київ"),
        ("cs", "vysoké škole", "vysoká škola"),
        ("de", "Kindern", "Kinder"),
        ("de", "Menschen", "Menschen"),
        ("de", "Vereinigten Staaten", "Vereinigte Staaten"),
        ("de", "künstlicher Intelligenz", "künstliche Intelligenz"),
        ("tr", "kitabın", "kitap"),
        ("tr", "kitaplar", "kitaplar"),
        ("sv", "regeringen", "regering"),
        ("ar", "بالطاقة الشمسية", "الطاقة الشمسية"),
        ("fr", "chevaux", "chevaux"),
    ],
)
def test_a_phrase_takes_a_headings_form_or_stays_as_it_is(code, written, expected):
    words = written.split()
    assert heading(words, code, False, [[word] for word in words]) == expected.split()


def test_labels_have_their_dictionary_form():
    titles = ["Historia zamku", "Noc w zamku", "Rejs po jeziorze", "Kąpiel w jeziorze"]
    found = cluster([Document(title) for title in titles], language="pl")
    assert {folder.label for folder in found.clusters} == {"Zamek", "Jezioro"}


@pytest.mark.parametrize(
    ("code", "nouns", "others"),
    [
        ("de", "Haus Regierung", "bietet schnell Obwohl"),
        ("es", "lugar ciudades", "cantaba rápidamente hermosa"),
        ("fr", "mer gouvernement", "prendre heureuse"),
        ("it", "mare ospedale", "parlavano"),
        ("pl", "miasto sieci", "określił szybko nowego"),
        ("ru", "власть окно", "назвал быстро высокими"),
        ("tr", "arama kitaplar", "geliyor"),
        ("zh", "科学家 地铁", "往往 漂亮"),
        ("ko", "학교에서", "발표했습니다"),
    ],
)
def test_nouns_are_told_from_other_words(code, nouns, others):
    words = f"{nouns} {others}".split()
    assert [word for word in words if word_class(word, code) is WordClass.NOUN] == nouns.split()


def test_dates_and_units_are_known_in_any_language():
    assert [is_measure(word, "pl") for word in ("lipca", "sobotę", "milionów", "metro")] == [
        True,
        True,
        True,
        False,
    ]


def test_english_loads_no_dictionary():
    script = """
import sys
from clustering import Document, cluster
titles = ["Red fox den", "Red fox cubs in the café", "Oak bark", "Oak bark tea"] * 10
cluster([Document(title) for title in [*titles, "Цей будинок стоїть біля річки"]])
print([name for name in ("simplemma", "icu4py", "rjieba") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_example_of_the_languages_page_runs():
    page = (Path(__file__).parents[3] / "docs" / "languages.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
