"""Tell nouns from adjectives, verbs and adverbs in languages other than English.

simplemma gives no word classes, but a word's other forms show them: the Spanish "hablar" is a verb
because "hablando" is a form of it, and "lugar" is none.
"""

import re
from enum import Enum, auto
from functools import cache

from clustering.text.morphology import korean
from clustering.text.morphology.clitics import ARABIC_ARTICLE, without_prefix
from clustering.text.morphology.dictionary import dictionary
from clustering.text.scripts import CJK_RUN
from clustering.text.spelling import word_key


class WordClass(Enum):
    NOUN = auto()
    ADJECTIVE = auto()
    VERB_OR_NOUN = auto()
    OTHER = auto()  # verbs, adverbs and function words
    UNKNOWN = auto()


# "a>b": a lemma that ends in a is of the class if it has a form that ends in b instead.
VERBS = {
    "bg": "м>ха а>ат я>ят",
    "ca": "ar>ant er>ent re>ent ir>int",
    "cs": "t>l t>li ít>il ít>eli ít>ěli át>al out>ul",
    "da": "e>ende",
    "el": "ω>ουν ώ>ούν ομαι>εται",
    "es": "ar>ando ar>aron er>iendo ir>iendo er>ía ir>ía",
    "et": "ma>b ma>vad",
    "fa": "دن>ده تن>ته",
    "fi": "a>vat ä>vät ta>nut tä>nyt da>nut dä>nyt la>lut lä>lyt ta>nnut",
    "fr": "er>é er>ez er>ait ir>ira ir>ez re>ra re>ez oir>u oir>ra",
    "gl": "ar>ando er>endo ir>indo",
    "hi": "ना>ता",
    "hr": "ti>o ti>li ći>ći",
    "hu": ">ni ik>ni >ani >eni",
    "it": "are>ando ere>endo ire>endo",
    "lt": "ti>ti tis>tis",
    "lv": "t>t ties>ties",
    "nl": "en>end",
    "no": "e>ende",
    "pl": "ć>ł eć>ał ść>dł ść>sł c>gł",
    "pt": "ar>ando er>endo ir>indo",
    "ro": "a>ând i>ind e>ând ea>ând",
    "ru": "ть>л ться>лся ти>дет ти>ли чь>гли",
    "sk": "ť>l",
    "sl": "ti>l",
    "sr": "ti>o ti>li ти>о ти>ли",
    "sv": "a>ande",
    "tr": ">mak >mek",
    "uk": "ти>в ти>ли тися>вся",
}
ADJECTIVES = {
    "bg": ">ото ен>ното и>ото",
    "ca": ">a ic>ica",
    "cs": "ý>ých í>ího",
    "da": "ig>igt sk>ske",
    "el": "ος>η ός>ή ος>α",
    "es": "o>a és>esa",
    "fr": ">e eux>euse if>ive el>elle en>enne er>ère",
    "gl": "o>a",
    "hr": "i>og >og an>nog",
    "it": "o>a",
    "lt": "as>a us>i inis>inė",
    "lv": "s>ais",
    "nl": ">e >ste",
    "no": "ig>igere sk>ske",
    "pl": "y>ych i>ich y>ej i>iej",
    "pt": "o>a ês>esa",
    "ro": ">ă",
    "ru": "ый>ых ий>их ой>ых ой>их ый>ую ий>ую ой>ую",
    "sk": "ý>ých y>ych í>ích",
    "sl": ">ega en>nega i>ega",
    "sr": "i>og >og an>nog и>ог ан>ног",
    "sv": "ig>igt sk>skt",
    "uk": "ий>их ій>іх",
}
# An adjective with one form for both genders shows itself by its adverb: "nacional", but not "hospital".
ADVERB_ENDING = {"ca": "ment", "es": "mente", "fr": "ment", "gl": "mente", "it": "mente", "pt": "mente"}
ONE_GENDER = re.compile("(?:al|ale|ar|ble|bile|vel|ique|aire)$")
# A participle serves as an adjective: "Estados Unidos".
PARTICIPLES = {"es": "[ai]d[oa]s?", "pt": "[ai]d[oa]s?", "it": "[aiu]t[oaie]", "fr": "[éiu]e?s?"}
# A lemma with the first ending is an adverb, unless it has one of these forms of a noun.
ADVERBS = {
    "cs": ("ě", "ě>ěm ě>ětem ě>í"),
    "es": ("..mente", ""),
    "fr": ("ment", ">s"),
    "it": ("..mente", ""),
    "pl": ("[oe]|ej", "o>em o>iem e>em e>a e>ami ej>eju ej>ei"),
    "pt": ("..mente", ""),
    "ru": ("[ое]|ски", "о>ом е>ем о>а ое>ого ое>ых"),
    "uk": ("[ое]", "о>ом е>ем"),
}
# Where the dictionary does not have a word, or there is none, its ending must do.
ENDINGS = {
    "es": {WordClass.OTHER: "...mente"},
    "fr": {WordClass.OTHER: "..(?:ément|amment|emment|[rtv]ement)"},
    "it": {WordClass.OTHER: "...mente"},
    "ja": {
        WordClass.OTHER: "[うくぐすつぬぶむるたてっでなにんら]",
        WordClass.ADJECTIVE: "しい|[^違舞払扱祝合]い",
    },
    "ko": {WordClass.OTHER: ".(?:[^바나소젠란]다|던|려면|으면|지만|면서|적으로|하게|히|세요|[어아]야)"},
    "pl": {WordClass.ADJECTIVE: "..(?:[sc]k(?:i|a|ie|iej)|ow[yae]|ych|ego)"},
    "pt": {WordClass.OTHER: "...mente"},
    "ru": {WordClass.ADJECTIVE: "..(?:ый|ая|ое|ые|ых|ого|ский)"},
    "tr": {
        WordClass.OTHER: "...(?:yor|[dt][ıiuü]r|m[ae]kt[ae]|[ae]r[ae]k|[ıiuü]l[ae]n|[ae]bilir)",
        WordClass.ADJECTIVE: "...(?:[sy]al|sel|s[ıiuü]z|ki|l[ıiuü])",
    },
}
TURKISH_NOUN = re.compile("(?:m[ae]|[ıiuü][şm]|[ıiuü]c[ıiuü]|^)(?:l[ae]r)?(?:s?[ıiuü])?$")
# By the first letter of jieba's tag.
CHINESE_TAGS = dict.fromkeys("njlxe", WordClass.NOUN) | dict.fromkeys("ab", WordClass.ADJECTIVE)
CHINESE_TAGS["v"] = WordClass.VERB_OR_NOUN


def word_class(form: str, code: str) -> WordClass:
    word = word_key(form)
    if code == "zh":
        return chinese_class(word)
    if code == "ko":
        return korean_class(word)
    if code == "ar":
        return arabic_class(word)
    if code == "de":
        return german_class(form)
    if code == "tr":
        return turkish_class(form)
    if code not in VERBS or not (lemma := lemma_of(form, code)):
        return class_by_ending(word, code)
    if lemma[0].isupper():
        return WordClass.NOUN
    if has_form(lemma, VERBS[code], code):
        is_participle = code in PARTICIPLES and re.search(f"(?:{PARTICIPLES[code]})$", word)
        return WordClass.ADJECTIVE if is_participle else WordClass.OTHER
    if has_form(lemma, ADJECTIVES.get(code, ""), code):
        return WordClass.ADJECTIVE
    if code in ADVERB_ENDING and ONE_GENDER.search(lemma):
        base = lemma.removesuffix("e") if code == "it" else lemma
        if base + ADVERB_ENDING[code] in dictionary(code):
            return WordClass.ADJECTIVE
    ending, noun_forms = ADVERBS.get(code, ("(?!)", ""))
    if word == lemma and re.search(f"(?:{ending})$", lemma) and not has_form(lemma, noun_forms, code):
        return WordClass.OTHER
    return WordClass.NOUN


def lemma_of(form: str, code: str) -> str | None:
    """A form with a capital is first taken for a name: "Polski" is of "Polska", and "polski" of itself."""
    known, word = dictionary(code), word_key(form)
    spellings = [word.capitalize(), word] if form[0].isupper() else [word, word.capitalize()]
    return known.get(spellings[0]) or known.get(spellings[1])


def has_form(lemma: str, changes: str, code: str) -> bool:
    known = dictionary(code)
    for old, new in pairs_of(changes):
        if lemma.endswith(old) and known.get(lemma.removesuffix(old) + new) == lemma:
            return True
    return False


@cache
def pairs_of(changes: str) -> list[list[str]]:
    return [change.split(">") for change in changes.split()]


def class_by_ending(word: str, code: str) -> WordClass:
    matching = (kind for kind, ending in ENDINGS.get(code, {}).items() if re.search(f"(?:{ending})$", word))
    return next(matching, WordClass.UNKNOWN)


def german_class(form: str) -> WordClass:
    """Every noun has a capital, but so has a sentence's first word, and an adjective in a name."""
    known, word = dictionary("de"), word_key(form)
    lemma = (known.get(word) or word) if form.islower() else lemma_of(form, "de") or word.capitalize()
    if not lemma.islower() and not form.islower():
        return WordClass.NOUN
    is_verb = lemma.endswith(("en", "ln", "rn"))
    return WordClass.OTHER if is_verb else WordClass.ADJECTIVE


def turkish_class(form: str) -> WordClass:
    """The dictionary traces a verbal noun to its verb, and many roots are both: ağ, yaz."""
    word, lemma = word_key(form), lemma_of(form, "tr")
    if (by_ending := class_by_ending(word, "tr")) is not WordClass.UNKNOWN or not lemma:
        return by_ending
    if word == lemma or not has_form(lemma, VERBS["tr"], "tr") or TURKISH_NOUN.search(word[len(lemma) :]):
        return WordClass.NOUN
    return WordClass.VERB_OR_NOUN if re.fullmatch("y?[ae]n", word[len(lemma) :]) else WordClass.OTHER


def chinese_class(word: str) -> WordClass:
    if not CJK_RUN.match(word):
        return WordClass.UNKNOWN
    import rjieba

    tags = [tag for _, tag in rjieba.tag(word)]
    if len(tags) > 1:  # not in its dictionary
        return WordClass.UNKNOWN
    return WordClass.NOUN if tags[0] in ("vn", "an") else CHINESE_TAGS.get(tags[0][0], WordClass.OTHER)


def korean_class(word: str) -> WordClass:
    if korean.VERB_ENDING.search(word):
        return WordClass.OTHER
    by_ending = class_by_ending(word, "ko")
    return WordClass.NOUN if by_ending is WordClass.UNKNOWN and korean.stem(word) != word else by_ending


def arabic_class(word: str) -> WordClass:
    """Nouns and adjectives take the article, and verbs do not."""
    known, bare = dictionary("ar"), without_prefix(word, "ar")
    lemma = known.get(bare)
    if ARABIC_ARTICLE.match(word) or (lemma and f"ال{bare}" in known):
        return WordClass.ADJECTIVE if bare.endswith("ي") and len(bare) > 3 else WordClass.NOUN
    if re.fullmatch("[يت]...+ون", bare):
        return WordClass.OTHER
    is_verb = lemma and ((bare[0] in "يتن" and lemma[0] != bare[0]) or f"ي{lemma.lstrip('اأ')}" in known)
    return WordClass.OTHER if is_verb or (word.endswith("ا") and lemma == word[:-1]) else WordClass.UNKNOWN
