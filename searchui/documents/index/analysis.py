"""How a text becomes the terms of an index, the same for documents and for queries.

The rules are the library's. Tantivy only cuts the plain text into words and takes off English endings.
"""

from functools import cache

import tantivy
from tantivy import Filter

from clustering.text.scripts import UNSPACED
from clustering.text.searching import stem_words

# Scripts without spaces are indexed by character and searched as phrases. C++ and C# keep their signs.
TOKEN = rf"[{UNSPACED}]|[\w--[_{UNSPACED}]]+(?:\+\+|#\B)?"


@cache
def analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(TOKEN))
    # Plain text has neither capitals nor accents, but the text that snippets are cut from does.
    for step in (Filter.remove_long(100), Filter.lowercase(), Filter.ascii_fold(), Filter.stemmer("english")):
        builder = builder.filter(step)
    return builder.build()


@cache
def spelling_analyzer() -> tantivy.TextAnalyzer:
    """Keeps words as they are written, to offer in place of a misspelt one."""
    return tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(Filter.remove_long(50)).build()


def stem_terms(text: str, code: str) -> list[str]:
    """Each carries its language, since one's stem may be another's word."""
    return [f"{code}:{stem}" for stem in stem_words(text, code)]
