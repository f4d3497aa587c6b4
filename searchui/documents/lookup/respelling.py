"""Finds a spelling of a query that has hits, among the words of the documents."""

import re
from collections.abc import Callable, Mapping
from itertools import islice, product

from clustering.text.scripts import UNSPACED_RUN, normalise
from clustering.text.searching import WORD
from clustering.text.spelling import fold, lower_case
from searchui.documents.query import parse, wanted_terms

SHORTEST, SHORTEST_WITH_TWO_SLIPS = 3, 6  # letters
MOST_WORDS, CHOICES_A_WORD, MOST_TRIES = 10, 3, 12
# A word that the documents do have is taken for a slip only beside one that is this much commoner.
COMMONER = 20


def respelt(typed: str, vocabulary: Callable[[], Mapping[str, int]], has_hits: Callable[[str], bool]) -> str:
    """The nearest spelling that has hits, or nothing. `vocabulary` counts each word's documents."""
    typed = normalise(typed)
    found = (word for term in wanted_terms(parse(typed)) for word in WORD.findall(term.text))
    words = [word for word in dict.fromkeys(found) if may_be_slip(word)]
    if not 0 < len(words) <= MOST_WORDS:
        return ""
    speller = Speller(vocabulary())
    choices = [speller.choices(word, is_known=has_hits(f'"{word}"')) for word in words]
    for chosen in islice(product(*choices), MOST_TRIES):
        changes = dict(zip(words, chosen, strict=True))
        if (query := with_changes(typed, changes)) != typed and has_hits(query):
            return query
    return ""


def may_be_slip(word: str) -> bool:
    return len(word) >= SHORTEST and not re.search(r"\d", word) and not UNSPACED_RUN.search(word)


def with_changes(typed: str, changes: Mapping[str, str]) -> str:
    return WORD.sub(lambda word: changes.get(word[0], word[0]), typed)


class Speller:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        self.words = list(counts)
        self.folded = list(map(fold, self.words))

    def choices(self, word: str, is_known: bool) -> list[str]:
        """Those with the fewest slips, the commonest first. The word itself leads only if it is known."""
        from rapidfuzz import distance, process  # few searches come this far

        lower = lower_case(word)
        slips = 1 if is_known or len(word) < SHORTEST_WITH_TWO_SLIPS else 2
        near = process.extract(
            fold(lower), self.folded, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
        )
        least = COMMONER * self.counts.get(lower, 1) if is_known else 1
        ranked = sorted((apart, -self.counts[self.words[at]], self.words[at]) for _, apart, at in near)
        others = [other for _, count, other in ranked if -count >= least][:CHOICES_A_WORD]
        return [word, *others] if is_known else [*others, word]
