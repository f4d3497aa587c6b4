"""Dictionary forms, from simplemma's word lists."""

import threading
from collections.abc import Mapping
from functools import cache

from clustering.memo import Memo

# Where simplemma's name for a language is not ours.
NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs"}

_loaded: dict[str, Mapping[str, str]] = {"en": {}, "und": {}}  # English has its own lexicon.
_loading = threading.Lock()


def word_list(code: str) -> Mapping[str, str]:
    if code not in _loaded:
        with _loading:
            if code not in _loaded:
                _loaded[code] = load(NAMES.get(code, code))
    return _loaded[code]


# Each search of a list decodes a stretch of it, and the rules ask about the same forms many times.
LEMMAS = Memo[tuple[str, str], str | None](lambda key: word_list(key[1]).get(key[0]))


class Dictionary:
    """Each known form's lemma; letter case matters. Empty for a language that has no list."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __contains__(self, form: str) -> bool:
        return LEMMAS[form, self.code] is not None

    def get(self, form: str) -> str | None:
        return LEMMAS[form, self.code]


dictionary = cache(Dictionary)


def load(name: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    # This factory searches the packed list in place, where the default one builds a dict of millions.
    try:
        return StreamDictionaryFactory().get_dictionary(name)
    except ValueError:
        return {}


def lemma(word: str, code: str) -> str | None:
    """Return the dictionary form of a word in lower case. A name's or a German noun's has a capital."""
    known = dictionary(code)
    return known.get(word) or known.get(word.capitalize())
