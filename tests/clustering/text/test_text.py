import pytest
import Stemmer
from nltk.stem.porter import PorterStemmer

from clustering import Options, find_words
from clustering.text.corpus import preprocess
from clustering.text.languages import LANGUAGE_CODES, LANGUAGES
from clustering.text.morphology.stemming import stems
from clustering.text.tokens import tokenize

SENTENCES = {
    "ar": "يقع هذا المنزل في وسط المدينة وهو من أقدم البيوت",
    "ca": "Aquesta casa és molt gran i té un jardí amb arbres, però també és cara",
    "cs": "Tento dům je velmi starý a stojí na břehu řeky, která teče městem",
    "da": "Huset ligger ved havet, og det er meget gammelt, men nogle af os kan lide det",
    "de": "Das Haus steht an einem Fluss und ist nicht sehr groß",
    "el": "Το σπίτι είναι δίπλα στη θάλασσα και έχει κήπο",
    "en": "The house stands by a river and has a large garden",
    "eo": "La domo estas apud la rivero kaj ĝi havas grandan ĝardenon",
    "es": "La casa está junto al río y tiene un jardín muy grande para los niños",
    "et": "See maja on väga vana ning selle kõrval on aed, kus kasvavad õunad",
    "eu": "Etxe hau oso zaharra da eta ibaiaren ondoan dago, baina ez da handia",
    "fa": "این خانه در کنار رودخانه است و یک باغ بزرگ دارد",
    "fi": "Talo on joen rannalla ja sillä on hyvin suuri piha, mutta se ei ole uusi",
    "fr": "La maison est au bord de la rivière et elle a un très grand jardin",
    "ga": "Tá an teach in aice leis an abhainn agus tá gairdín mór aige",
    "hi": "यह घर नदी के किनारे है और इसमें एक बड़ा बगीचा है",
    "hu": "A ház a folyó mellett áll, és nagyon nagy kertje van, de nem új",
    "hy": "Այս տունը գետի մոտ է և ունի մեծ այգի",
    "id": "Rumah itu berada di dekat sungai dan memiliki taman yang sangat besar",
    "it": "La casa è vicino al fiume e ha un giardino molto grande per gli ospiti",
    "ja": "この家は川の近くにあり、大きな庭があります",
    "lt": "Šis namas yra prie upės ir turi didelį sodą, bet jis nėra naujas",
    "ne": "यो घर नदीको छेउमा छ र यसमा ठूलो बगैंचा पनि छ",
    "nl": "Het huis staat aan een rivier en heeft een zeer grote tuin",
    "no": "Huset ligger ved elva, og det ble ikke solgt etter at noen hadde vært der",
    "pl": "Ten dom stoi nad rzeką i ma bardzo duży ogród",
    "pt": "A casa fica perto do rio e tem um jardim muito grande, mas não é nova",
    "ro": "Casa este lângă râu și are o grădină foarte mare pentru copii",
    "ru": "Этот дом стоит у реки, и у него очень большой сад",
    "sr": "Ова кућа је поред реке и има велику башту која се види са пута",
    "st": "Ntlo ena e haufi le noka mme e na le serapa se seholo sa hae",
    "sv": "Huset ligger vid en å och det är inte särskilt stort",
    "ta": "இந்த வீடு ஆற்றின் அருகில் உள்ள ஒரு பெரிய வீடு",
    "tr": "Bu ev nehrin yanında ve çok büyük bir bahçesi var",
    "yi": "דאָס הויז איז לעבן דעם טײַך און האָט אַ גרויסן גאָרטן",
    "zh": "这座房子在河边，有一个很大的花园",
}


def words(text):
    forms, tokens = tokenize([text])
    return [forms[token] for token in tokens[:-1]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<b>Big</b> cats &amp;amp; kittens<br>Home", "Big cats & kittens . Home"),
        ("One ends. Two (too), three ... four", "One ends . Two . too . three … four"),
        ("IL-6 C++ C# B-52 Node.js AT&T U.S. navy", "IL-6 C++ C# B-52 Node.js AT&T U.S. navy"),
        ("open-source X-Type l'église", "open- source X-Type église"),
        ("Jaguar - Wikipedia", "Jaguar | Wikipedia"),
        ("see https://example.org/a now", "see . now"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("cafe\u0301 ＡＢＣ Java™ nul\0byte", "café ABC Java nul byte"),
    ],
)
def test_text_is_cut_into_words_and_boundaries(text, expected):
    assert words(text) == expected.split()


def test_each_snippet_of_a_mixed_list_gets_its_language():
    corpus = preprocess([("", sentence) for sentence in SENTENCES.values()], "", Options())
    assert [LANGUAGE_CODES[index] for index in corpus.document_language] == list(SENTENCES)


def test_a_snippet_with_no_sign_of_its_own_takes_the_lists_language():
    corpus = preprocess([("Zamek Kronborg", ""), ("", SENTENCES["pl"])], "", Options())
    assert corpus.languages == ["pl"]


def test_names_that_look_like_foreign_stop_words_leave_a_list_english():
    titles = ["Los Angeles", "Die Hard", "MIT", "Data Mining", SENTENCES["en"]]
    assert preprocess([(title, "") for title in titles], "", Options()).languages == ["en"]


def test_a_foreign_name_leaves_a_list_english():
    titles = ["ŁÓDŹ tram map", "Łódź trams at night", "Łódź trams today", "Oak bark", "Oak bark tea"]
    assert preprocess([(title, "") for title in titles], "", Options()).languages == ["en"]


def test_every_stemmer_of_pystemmer_has_a_language():
    variants = {"english", "dutch_porter"}
    assert set(Stemmer.algorithms()) - variants <= {language.stemmer for language in LANGUAGES.values()}


def test_english_stems_are_porters():
    sample = ["caresses", "ponies", "relational", "generalizations", "dying", "news", "hopefulness", "sky"]
    porter = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    assert stems(sample, "en") == [porter.stem(word) for word in sample]


def test_polish_inflections_share_a_stem():
    assert len(set(stems(["zamek", "zamku", "zamki", "zamkiem"], "pl"))) == 1


@pytest.mark.parametrize(
    ("text", "wanted", "marked"),
    [
        ("ŁÓDŹ tram map, 3 < 5", ["łódź", "tram"], ["ŁÓDŹ", "tram"]),
        ("Cats, a cat's catalogue", ["cat"], ["cat's"]),
        ("open-source C++ and C", ["source", "c++"], ["source", "C++"]),
        ("上海地铁线路", ["地铁", "线路"], ["地铁线路"]),
        ("anything", [], []),
    ],
)
def test_words_are_found_again_for_marking(text, wanted, marked):
    assert [text[start:end] for start, end in find_words(text, wanted)] == marked
