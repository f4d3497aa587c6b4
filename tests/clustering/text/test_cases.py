"""Faults that were reported against similar products, as whole lists."""

import csv
import re
from pathlib import Path

import pytest

from clustering import ALGORITHMS, Document, cluster

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
SUBJECTS = {"Wind Turbine": [0, 1, 2, 3], "Coral Reef": [4, 5, 6, 7], "Insulin Pump": [8, 9, 10, 11]}


def case(name):
    with (Path(__file__).parent / "cases" / f"{name}.csv").open(encoding="utf-8") as file:
        return [Document(row["title"], row["abstract"]) for row in csv.DictReader(file)]


def folders(documents, **options):
    return {folder.label: folder.documents for folder in cluster(documents, **options).clusters}


def labels(documents, **options):
    top = cluster(documents, **options).clusters
    return [folder.label for parent in top for folder in (parent, *parent.children)]


def titled(titles):
    return [Document(title) for title in titles.split(" | ")]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("tamil", "கிரிக்கெட்", "தங்கம் விலை"),
        ("thai", "กาแฟ", "ฟุตบอล"),
        ("korean", "배터리", "김치"),
        ("arabic", "نفط", "تعليم"),
    ],
)
def test_two_subjects_get_two_folders_named_by_whole_words(models, name, first, second):
    assert folders(case(name)) == {first: [0, 1, 2], second: [3, 4, 5]}


@pytest.mark.parametrize(
    ("titles", "first", "second"),
    [
        ("ລາຄາກາເຟສູງຂຶ້ນ | ປູກກາເຟຢູ່ພູ | ໂຮງຮຽນເປີດແລ້ວ | ສ້າງໂຮງຮຽນໃນບ້ານ", "ກາເຟ", "ໂຮງຮຽນ"),
        ("តម្លៃកាហ្វេឡើង | ខ្ញុំផឹកកាហ្វេ | គាត់ចូលចិត្តបាល់ទាត់ | ក្មេងលេងបាល់ទាត់", "កាហ្វេ", "បាល់ទាត់"),
        ("ကော်ဖီသောက်သည် | ကော်ဖီဈေးတက် | ဘောလုံးကစားသည် | ဘောလုံးအသင်းနိုင်", "ကော်ဖီ", "ဘောလုံး"),
        ("ক্রিকেটের খবর | ক্রিকেট দল | বন্যার ক্ষতি | বন্যা আসছে", "ক্রিকেট", "বন্যা"),
        ("క్రికెట్ జట్టు | క్రికెట్ పోటీ | బంగారం ధర | బంగారం దుకాణం", "క్రికెట్", "బంగారం"),
        ("ක්‍රිකට් තරගය | ක්‍රිකට් කණ්ඩායම | වැස්ස නිසා | වැස්ස අඩුයි", "ක්‍රිකට්", "වැස්ස"),
        ("הממשלה התכנסה | ביקורת על מֶמְשָׁלָה | אליפות בכדורגל | שחקני הכדורגל", "ממשלה", "כדורגל"),
        ("کتاب‌های تازه | فروش کِتاب | قیمت نفت | صادرات نفت", "کتاب", "نفت"),
        ("고양이가 잔다 | 고양이를 키우는 법 | 학교에서 놀자 | 학교에 가는 길", "고양이", "학교"),
        ("臺灣的網際網路 | 網際網路安全 | 運動員的訓練 | 優秀運動員", "網際網路", "運動員"),
    ],
    ids="lo km my bn te si he fa ko zh".split(),
)
def test_other_scripts_of_the_same_kinds(titles, first, second):
    assert folders(titled(titles), algorithm="lingo") == {first: [0, 1], second: [2, 3]}


@every_algorithm
def test_compounds_with_based_stay_whole(algorithm):
    expected = {"Evidence-based Nursing", "Agent-based Traffic Models", "Irrigation"}
    assert set(labels(case("based"), algorithm=algorithm)) == expected


@every_algorithm
@pytest.mark.parametrize("tail", ["related", "induced", "driven", "resistant", "like", "laden", "specific"])
def test_no_label_is_half_a_compound(algorithm, tail):
    titles = f"Heat-{tail} wheat | Drought-{tail} wheat | Drug-{tail} fungi | Drug-{tail} mice"
    found = labels(titled(titles), algorithm=algorithm)
    assert found
    assert not [label for label in found if re.search(f"^{tail}|{tail}$", label, re.IGNORECASE)]


def test_a_name_may_begin_with_a_linking_word():
    titles = "Associated Press photos | Jobs at the Associated Press | Oak bark | Oak tea"
    assert "Associated Press" in labels(titled(titles))


@pytest.mark.parametrize("name", ["latex-preamble", "copyright-lines"])
def test_folders_follow_the_subjects(name):
    assert folders(case(name)) == SUBJECTS


@every_algorithm
@pytest.mark.parametrize("name", ["latex-preamble", "copyright-lines"])
def test_no_label_comes_from_latex_or_a_publisher(name, algorithm):
    noise = "usepackage|document|ams|minimal|margin|elsevier|springer|nature|rights|informa|taylor|20"
    found = labels(case(name), algorithm=algorithm)
    assert set(SUBJECTS) <= set(found)
    assert not re.search(noise, " ".join(found), re.IGNORECASE)


@every_algorithm
def test_a_closing_line_of_any_wording_gives_no_label(algorithm):
    line = "Supplied courtesy of Harbour House Journals. Ask your librarian about bulk copies."
    documents = [
        Document(each.title, f"{each.snippet.partition(' ©')[0]} {line}") for each in case("copyright-lines")
    ]
    documents[::4] = case("copyright-lines")[::4]
    assert not re.search(
        "Harbour|Librarian|Copies|Courtesy", " ".join(labels(documents, algorithm=algorithm))
    )


@every_algorithm
def test_subscripts_belong_to_their_word(algorithm):
    assert folders(case("sub-sup"), algorithm=algorithm) == {"CO2": [0, 1, 2], "TiO2": [3, 4], "Ca2+": [5, 6]}


@every_algorithm
@pytest.mark.parametrize(
    ("query", "spelling"),
    [("veracruz", "Vera Cruz"), ("vera cruz", "Veracruz"), ("lodz", "Łódź"), ("Düsseldorf", "Duesseldorf")],
)
def test_a_spelling_of_the_query_is_no_label(algorithm, query, spelling):
    titles = (
        f"{spelling} hotels | Cheap hotels, {spelling} | {spelling} trams | Old trams, {spelling} | Oak | Elm"
    )
    assert {"Hotels"} <= set(labels(titled(titles), query=query, algorithm=algorithm)) <= {"Hotels", "Trams"}


def test_half_of_a_split_query_may_be_a_label_elsewhere():
    titles = "Vera Cruz port | Cruz wins an Oscar | Interview with Cruz | Oak bark | Oak tea"
    assert folders(titled(titles), query="veracruz")["Cruz"] == [1, 2]
