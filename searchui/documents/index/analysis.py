"""How a text becomes the terms of an index, the same for documents and for queries."""

import re
import unicodedata
from functools import cache

import Stemmer
import tantivy
from tantivy import Filter

# Scripts without spaces are indexed by character and searched as phrases. C++ and C# keep their signs.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
TOKEN = rf"[{UNSPACED}]|[\w--[_{UNSPACED}]]+(?:\+\+|#\B)?"
POLISH_LETTER = re.compile("[ąćęłńśźż]", re.IGNORECASE)
FLEETING_E = re.compile(r"(?<=\w\w)i?e(?=[kc]\b)")  # zamek, zamku


def normal(text: str) -> str:
    """One spelling for ligatures, half-width kana and accents typed apart."""
    return unicodedata.normalize("NFKC", text)


def polish_stems(text: str) -> str:
    """Tantivy has no Polish stemmer, so a document with Polish letters gets a field of these."""
    stems = Stemmer.Stemmer("polish", 0).stemWords(re.findall(r"[\w+#]+", text.lower()))
    return FLEETING_E.sub("", " ".join(stems))


@cache
def analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(TOKEN))
    for step in (Filter.remove_long(100), Filter.lowercase(), Filter.ascii_fold(), Filter.stemmer("english")):
        builder = builder.filter(step)
    return builder.build()
