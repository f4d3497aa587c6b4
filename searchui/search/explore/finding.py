"""Find in folders: which results meet the query that a visitor typed."""

import sys
from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache, partial

from clustering.text.searching import distinct_words, languages_of
from searchui.documents.lookup.conditions import Condition, Request, read_query, searched_details
from searchui.documents.lookup.respelling import respelt
from searchui.documents.lookup.scanning import Scan
from searchui.documents.query import Term
from searchui.documents.record import RecordFields
from searchui.limits import workings
from searchui.search.explore.folders import Tree, walk
from searchui.search.models import Clustering

LANGUAGE_SAMPLE = 100
BYTES_A_RESULT = 500  # besides its text
ONLY_PASSAGES = "Find reads only a passage of each long document. A search reads all of it."


@dataclass(frozen=True)
class Found:
    positions: Set[int] = frozenset()
    ranking: Sequence[int] = ()  # the same, the closest first, if the query was a question
    words: Sequence[str] = ()  # to mark
    caveat: str = ""


class Texts:
    """What Find reads of some results, whatever their folders. Threads may share it."""

    def __init__(self, hits: Sequence[RecordFields], scope: Sequence[int], query: str = "") -> None:
        """A hit of a collection has the words that `query` required, even if its passage lacks them."""
        sample = [hits[each] for each in scope[:: 1 + len(scope) // LANGUAGE_SAMPLE]]
        codes = languages_of([f"{hit['title']} {hit['text']}" for hit in sample])
        self.languages = {code for each in codes for code in each}
        searched = read_query(query, self.languages)
        required = [term.text for term in searched.required] if searched else []
        passages = {each for each in scope if is_passage(hits[each])}
        texts = {each: text_of(hits[each], required if each in passages else []) for each in scope}
        self.scan = Scan(texts, self.languages)
        self.caveat = ONLY_PASSAGES if passages else ""
        self.vocabulary = lru_cache(1)(partial(count_words, texts))  # for the next typo in the same folder
        # Each is there as written and plain, and at worst also with "ue" for "ü".
        self.bytes = 3 * sum(map(sys.getsizeof, texts.values())) + BYTES_A_RESULT * len(texts)


def texts_of(clustering: Clustering, scope: Sequence[int]) -> Texts:
    result_set = clustering.result_set
    key = "texts", result_set.cache_key, clustering.pk
    return workings.kept(key, lambda: Texts(result_set.hits.whole, scope, result_set.query))


class Finder:
    def __init__(self, texts: Texts, tree: Tree) -> None:
        self.texts, self.results, self.languages = texts, texts.scan, texts.languages
        self.folders = list(walk(tree.top))
        self.labels = Scan(dict(enumerate(folder.label for folder in self.folders)), self.languages)

    def find(self, typed: str) -> Found:
        signs = Term(typed)  # such as "€", which is no word
        request = read_query(typed, self.languages) or Request([signs], [signs], typed)
        choices = (self.meeting(condition, request) for condition in request.conditions)
        found: Set[int] = next(filter(None, choices), set())
        ranking = self.results.closest_first(request, found) if request.is_question else []
        words = [word for term in request.words for word in term.text.split()]
        caveat = f"{request.caveat(has_hits=bool(found))} {self.texts.caveat}".strip()
        return Found(found, ranking, words, caveat)

    def meeting(self, condition: Condition, request: Request) -> Set[int]:
        """The results of a folder whose label meets it count as having the label's words."""
        whole, labels = request.is_question, self.labels
        found = set(self.results.meeting(condition, self.results.texts.keys(), whole))
        for number in labels.meeting(condition, labels.texts.keys(), whole):
            if given := [word for word in request.words if labels.holding(word, {number}, whole)]:
                found |= self.results.meeting(
                    condition, {*self.folders[number].positions} - found, whole, given
                )
        return found

    def suggestion(self, typed: str, among: Collection[int]) -> str:
        """Another spelling, which finds some of these results."""
        vocabulary = partial(self.texts.vocabulary, frozenset(among))
        return respelt(typed, vocabulary, lambda other: any(at in among for at in self.find(other).positions))


def count_words(texts: Mapping[int, str], among: Set[int]) -> Counter[str]:
    """How many of these texts have each word."""
    counts: Counter[str] = Counter()
    for number in among:
        counts.update(distinct_words(texts[number]))
    return counts


def is_passage(hit: RecordFields) -> bool:
    """Whether its text was cut from a longer one in a collection."""
    return "entry" in hit["identifiers"] and (hit["text"].startswith("…") or hit["text"].endswith("…"))


def text_of(hit: RecordFields, unseen: list[str]) -> str:
    columns = hit.get("columns", {}).values()
    return "\n".join([hit["title"], hit["text"], *searched_details(hit), *columns, *unseen])
