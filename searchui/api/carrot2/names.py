"""Carrot2's names for algorithms and languages."""

from django.conf.locale import LANG_INFO

import clustering
from clustering.text import languages

ALGORITHMS = {"Lingo": clustering.DEFAULT_ALGORITHM, "STC": "stc"} | {n: n for n in clustering.ALGORITHMS}

AUTO = "Auto"  # ours: detect the language
LANGUAGES = {
    AUTO: "",
    **{str(LANG_INFO[code]["name"]): code for code in languages.LANGUAGES if code in LANG_INFO},
    "Brazilian": "pt",
    "Chinese-Simplified": "zh",
    "Chinese-Traditional": "zh",
    # Those that Django has no name for
    "Amharic": "am",
    "Gujarati": "gu",
    "Hausa": "ha",
    "Kurdish": "ku",
    "Lao": "lo",
    "Latin": "la",
    "Odia": "or",
    "Sesotho": "st",
    "Sinhala": "si",
    "Somali": "so",
    "Tagalog": "tl",
    "Tibetan": "bo",
    "Yiddish": "yi",
    "Yoruba": "yo",
    "Zulu": "zu",
}
