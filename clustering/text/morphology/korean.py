"""Korean writes particles and verb endings on to a word. These rules take them off."""

import re
from collections.abc import Collection

from clustering.memo import remembered

# Endings that no noun has.
SURE_ENDING = re.compile(
    r"(?<=\w)(?:들?(?:에서|에게|한테|께서|으로[서써]?|부터|까지|처럼|보다|마다|이라는|이라고|에)(?:[는도의만]|부터)?"
    r"|들[은이을의과도]|[와과로][는의]|로[서써]|로부터|입니다|이었\w+|이다|이며)$"
    r"|(?<=\w\w)(?:들|라는|라고|였\w+)$"
)
# 하다 and 되다 make a verb of a noun: 발견했다 is a use of 발견.
VERB_ENDING = re.compile(
    r"(?<=\w\w)(?:[하되][는고며여었였지기면게다어려므세]\w*|[했됐합됩]\w+|[한된]다\w*|[한된할될])$"
)

# One-syllable particles, and whether the syllable before each must end in a consonant.
AFTER_CONSONANT = {
    "은": True,
    "는": False,
    "을": True,
    "를": False,
    "이": True,
    "가": False,
    "과": True,
    "와": False,
}
AFTER_ANY = "의도만로"
# Nouns hardly ever end in these, as they do in the others: 고양이, 회의, 제주도.
NEVER_OF_A_NOUN = "은는을를"
# No real word has so many, and each costs a search of the whole word.
MAX_ENDINGS = 40


def without_ending(word: str) -> str:
    """Take off one particle or ending, if the word may have one."""
    if ending := VERB_ENDING.search(word) or SURE_ENDING.search(word):
        return word[: ending.start()]
    rest, last = word[:-1], word[-1]
    if len(rest) < (1 if last in NEVER_OF_A_NOUN + "이" else 2):
        return word
    if last in AFTER_CONSONANT and "가" <= rest[-1] <= "힣":
        closed = (ord(rest[-1]) - ord("가")) % 28 > 0  # Unicode orders the syllables by their 28 finals.
        return rest if closed == AFTER_CONSONANT[last] else word
    return rest if last in AFTER_CONSONANT or last in AFTER_ANY else word


@remembered
def stem(word: str) -> str:
    """Take off all that may be an ending. That is too much for 고양이, but alike for 고양이가."""
    for _ in range(MAX_ENDINGS):
        if (shorter := without_ending(word)) == word:
            break
        word = shorter
    return word


def has_sure_ending(word: str) -> bool:
    ending = word[len(without_ending(word)) :]
    return len(ending) > 1 or (ending != "" and ending not in "이가과와" + AFTER_ANY)


def bare_noun(word: str, uses: Collection[str]) -> str:
    """Return `word` without its particle. `uses` are all the words that share its stem."""
    nouns = {without_ending(use) if has_sure_ending(use) else use for use in uses}
    # What looks like a particle is part of the noun if another particle follows it somewhere.
    proven = {without_ending(use) for use in uses if without_ending(use) != use}
    while word not in proven or not all(noun.startswith(word) for noun in nouns):
        if (shorter := without_ending(word)) == word:
            break
        word = shorter
    return word
