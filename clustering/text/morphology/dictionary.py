"""Dictionary forms, from simplemma's word lists."""

import threading
from collections.abc import Mapping

# Where simplemma's name for a language is not ours.
NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs"}

_loaded: dict[str, Mapping[str, str]] = {"en": {}, "und": {}}  # English has its own lexicon.
_loading = threading.Lock()


def dictionary(code: str) -> Mapping[str, str]:
    """Map each known form to its lemma; letter case matters. Empty for a language that has no list."""
    if code not in _loaded:
        with _loading:
            if code not in _loaded:
                _loaded[code] = load(NAMES.get(code, code))
    return _loaded[code]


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
