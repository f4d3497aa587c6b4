"""Find in folders: which results meet the query that a visitor typed."""

from collections import Counter
from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass

from clustering.text.searching import WORD, languages_of, lower_text
from searchui.documents.lookup.conditions import Condition, Request, read_query, searched_details
from searchui.documents.lookup.respelling import respelt
from searchui.documents.lookup.scanning import Scan
from searchui.documents.query import Term
from searchui.documents.record import RecordFields
from searchui.search.explore.folders import Tree, walk

LANGUAGE_SAMPLE = 100
ONLY_PASSAGES = "Find reads only a passage of each long document. A search reads all of it."


@dataclass(frozen=True)
class Found:
    positions: Set[int] = frozenset()
    ranking: Sequence[int] = ()  # the same, the closest first, if the query was a question
    words: Sequence[str] = ()  # to mark
    caveat: str = ""


class Finder:
    def __init__(
        self, hits: Sequence[RecordFields], scope: Sequence[int], tree: Tree, query: str = ""
    ) -> None:
        """A hit of a collection has the words that `query` required, even if its passage lacks them."""
        sample = [hits[each] for each in scope[:: 1 + len(scope) // LANGUAGE_SAMPLE]]
        codes = languages_of([f"{hit['title']} {hit['text']}" for hit in sample])
        self.languages = {code for each in codes for code in each}
        searched = read_query(query, self.languages)
        required = [term.text for term in searched.required] if searched else []
        passages = {each for each in scope if is_passage(hits[each])}
        texts = {each: text_of(hits[each], required if each in passages else []) for each in scope}
        self.results = Scan(texts, self.languages)
        self.caveat = ONLY_PASSAGES if passages else ""
        self.folders = list(walk(tree.top))
        self.labels = Scan(dict(enumerate(folder.label for folder in self.folders)), self.languages)

    def find(self, typed: str) -> Found:
        signs = Term(typed)  # such as "€", which is no word
        request = read_query(typed, self.languages) or Request([signs], [signs], typed)
        choices = (self.meeting(condition, request) for condition in request.conditions)
        found: Set[int] = next(filter(None, choices), set())
        ranking = self.results.closest_first(request, found) if request.is_question else []
        words = [word for term in request.words for word in term.text.split()]
        return Found(found, ranking, words, f"{request.caveat(has_hits=bool(found))} {self.caveat}".strip())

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

        def vocabulary() -> Counter[str]:
            texts = (lower_text(self.results.texts[each]) for each in among)
            return Counter(word for text in texts for word in {*WORD.findall(text)})

        return respelt(typed, vocabulary, lambda other: any(at in among for at in self.find(other).positions))


def is_passage(hit: RecordFields) -> bool:
    """Whether its text was cut from a longer one in a collection."""
    return "entry" in hit["identifiers"] and (hit["text"].startswith("…") or hit["text"].endswith("…"))


def text_of(hit: RecordFields, unseen: list[str]) -> str:
    columns = hit.get("columns", {}).values()
    return "\n".join([hit["title"], hit["text"], *searched_details(hit), *columns, *unseen])
