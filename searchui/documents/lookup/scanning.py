"""Tells which of some texts meet a condition, with no index."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Set
from functools import lru_cache

import numpy as np

from clustering.memo import Memo
from clustering.text.searching import TypedPhrase, plain_texts
from searchui.documents.lookup.conditions import Condition, Request, Without
from searchui.documents.query import Term

MOST_REMEMBERED = 200  # words and phrases
UNKNOWN = -1


class Scan:
    """Texts by their numbers. No phrase runs from one line of a text into the next. Threads may share it."""

    def __init__(self, texts: Mapping[int, str], languages: Collection[str]) -> None:
        self.texts, self.languages, size = texts, languages, max(texts, default=0) + 1
        self.plain = Memo[int, list[str]](lambda number: plain_texts(texts[number]))
        # A question, a folder's label and the next click ask about the same word and text again.
        self.verdicts = lru_cache(MOST_REMEMBERED)(lambda typed, whole: np.full(size, UNKNOWN, np.int8))

    def holding(self, term: Term, among: Set[int], whole: bool) -> Set[int]:
        whole = whole or term.quoted
        verdicts, numbers = self.verdicts(term.text, whole), np.fromiter(among, int, len(among))
        if new := numbers[verdicts[numbers] == UNKNOWN].tolist():
            phrase = TypedPhrase(term.text, self.languages)
            holds = phrase.stands_in if whole else phrase.is_in
            verdicts[new] = [holds(self.texts[number], self.plain[number]) for number in new]
        return set(numbers[verdicts[numbers] == 1].tolist())

    def meeting(
        self, condition: Condition, among: Set[int], whole: bool, given: Collection[Term] = ()
    ) -> Set[int]:
        """Unless `whole`, a wanted word may be part of a longer one. Every text is taken to hold `given`."""
        if isinstance(condition, Term):
            return among if condition in given else self.holding(condition, among, whole)
        if isinstance(condition, Without):  # -art is not to hide "heart"
            return among - self.meeting(condition.part, among, True, given)
        met: set[int] = set()
        counts: Counter[int] = Counter()
        for done, part in enumerate(condition.parts, 1):
            counts.update(self.meeting(part, among, whole, given))
            met.update(number for number in among if counts.get(number, 0) >= condition.count)
            needed = condition.count - (len(condition.parts) - done)
            among = {number for number in among - met if counts.get(number, 0) >= needed}
        return met

    def closest_first(self, request: Request, found: Set[int]) -> list[int]:
        """By the number of telling words in a text, then their rarity, its function words and its brevity."""
        held: Counter[int] = Counter()
        rarity = dict.fromkeys(found, 0.0)
        for word in request.words:
            holders = self.holding(word, self.texts.keys(), whole=True)
            held.update(holders)
            for number in holders & found:
                rarity[number] += math.log(len(self.texts) / len(holders))
        slight = Counter(each for word in request.function_words for each in self.holding(word, found, True))
        return sorted(found, key=lambda at: (-held[at], -rarity[at], -slight[at], len(self.texts[at]), at))
