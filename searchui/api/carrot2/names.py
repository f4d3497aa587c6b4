"""Carrot2's names for algorithms and languages."""

from django.conf.locale import LANG_INFO

import clustering
from clustering.text.languages import CODES

ALGORITHMS = {"Lingo": clustering.DEFAULT_ALGORITHM, "STC": "stc"} | {n: n for n in clustering.ALGORITHMS}

AUTO = "Auto"  # ours: detect the language
LANGUAGES = {
    AUTO: "",
    **{str(LANG_INFO[code]["name"]): code for code in CODES if code in LANG_INFO},
    "Brazilian": "pt",
    "Chinese-Simplified": "zh",
    "Chinese-Traditional": "zh",
    "Sesotho": "st",
    "Yiddish": "yi",
}
