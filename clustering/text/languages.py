"""The languages that Sheaf knows, with their stemmers and letters."""

from typing import NamedTuple

from clustering.text import scripts


class Language(NamedTuple):
    stemmer: str | None
    """Snowball's name for it."""
    letters: str
    """The letters beyond ASCII, as the inside of a character class."""


ARABIC = "\u0621-\u0652"
DEVANAGARI = "\u0900-\u097f\u200c\u200d"

# The order breaks ties, so the more widely written come first.
LANGUAGES = {
    "en": Language("porter", ""),
    "es": Language("spanish", "áéíñóúü"),
    "de": Language("german", "äöüß"),
    "fr": Language("french", "àâçèéêëîïôùûœ"),
    "pt": Language("portuguese", "àáâãçéêíóôõú"),
    "it": Language("italian", "àèéìòù"),
    "pl": Language("polish", "ąćęłńóśźż"),
    "tr": Language("turkish", "âçğıîöşûü"),
    "nl": Language("dutch", "éëï"),
    "ru": Language("russian", "а-яё"),
    "zh": Language(None, scripts.HAN),
    "ja": Language(None, scripts.CJK),
    "ar": Language("arabic", ARABIC),
    "fa": Language("persian", ARABIC + "پچژکگیۀ\u200c"),
    "hi": Language("hindi", DEVANAGARI),
    "ne": Language("nepali", DEVANAGARI),
    "id": Language("indonesian", ""),
    "cs": Language("czech", "áčďéěíňóřšťúůýž"),
    "sv": Language("swedish", "åäöé"),
    "da": Language("danish", "åæøé"),
    "no": Language("norwegian", "åæøé"),
    "fi": Language("finnish", "äö"),
    "hu": Language("hungarian", "áéíóöőúüű"),
    "ro": Language("romanian", "ăâîșțşţ"),
    "el": Language("greek", "ά-ώΐ"),
    "ca": Language("catalan", "àçèéíïòóúü·"),
    "hr": Language("serbian", "čćđšž"),
    "sr": Language("serbian", "čćđšžа-ик-шђјљњћџ"),
    "lt": Language("lithuanian", "ąčęėįšųūž"),
    "et": Language("estonian", "äöõüšž"),
    "eu": Language("basque", "ñ"),
    "ga": Language("irish", "áéíóú"),
    "eo": Language("esperanto", "ĉĝĥĵŝŭ"),
    "hy": Language("armenian", "\u0561-\u0587"),
    "ta": Language("tamil", "\u0b80-\u0bff"),
    "st": Language("sesotho", ""),
    "uk": Language(None, "а-щьюяєіїґ"),
    "bg": Language(None, "а-ъьюя"),
    "ko": Language(None, scripts.HANGUL),
    "he": Language(None, "\u05d0-\u05ea׳״"),
    "yi": Language("yiddish", "\u05b0-\u05f2"),
    "vi": Language(None, "àáâãèéêìíòóôõùúýăđĩũơư\u1ea1-\u1ef9"),
    "th": Language(None, scripts.THAI),
    "bn": Language(None, "\u0980-\u09ff\u200c\u200d"),
    "ur": Language(None, ARABIC + "پچژکگیٹڈڑںھہۂۃےۓ"),
    "mr": Language(None, DEVANAGARI),
    "ms": Language("indonesian", ""),
    "sk": Language(None, "áäčďéíĺľňóôŕšťúýž"),
    "sl": Language(None, "čšž"),
    "lv": Language(None, "āčēģīķļņšūž"),
    "gl": Language(None, "áéíñóúü"),
    "af": Language(None, "éèêëîïôû"),
    "sw": Language(None, ""),
    "br": Language(None, "êñù"),
    "mk": Language(None, "а-ик-шѓѕјљњќџѐѝ"),
    "sq": Language(None, "çë"),
    "is": Language(None, "áðéíóúýþæö"),
    "cy": Language(None, "âêîôûŵŷï"),
    "ka": Language(None, "\u10d0-\u10ff"),
    "te": Language(None, "\u0c00-\u0c7f\u200c\u200d"),
    "kn": Language(None, "\u0c80-\u0cff\u200c\u200d"),
    "ml": Language(None, "\u0d00-\u0d7f\u200c\u200d"),
    "pa": Language(None, "\u0a00-\u0a7f"),
    "km": Language(None, scripts.KHMER),
    "my": Language(None, scripts.MYANMAR),
    "gu": Language(None, "\u0a80-\u0aff"),
    "tl": Language(None, "ñ"),
    "ku": Language(None, ARABIC + "پچژکگیڕڤڵھۆێە\u200c"),
    "ha": Language(None, "ɓɗƙƴ"),
    "yo": Language(None, "àáèéìíòóùúńǹẹọṣ\u0300\u0301"),
    "so": Language(None, ""),
    "zu": Language(None, ""),
    "la": Language(None, ""),
    "lo": Language(None, scripts.LAO),
    "si": Language(None, "\u0d80-\u0dff\u200c\u200d"),
    "or": Language(None, "\u0b00-\u0b7f\u200c\u200d"),
    "am": Language(None, "\u1200-\u135f"),
    "bo": Language(None, scripts.TIBETAN),
}

LANGUAGE_CODES = [*LANGUAGES, "und"]
"""What a language's number stands for. "und" is ISO 639's code for one that is undetermined."""
ENGLISH = LANGUAGE_CODES.index("en")
UNKNOWN = LANGUAGE_CODES.index("und")
