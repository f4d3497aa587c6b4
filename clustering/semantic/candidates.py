"""The frequent phrases that may become labels, placed in the results' space."""

from dataclasses import dataclass, field

import numpy as np

from clustering.arrays import Flags, Floats, Ints, Sparse, flag, offsets, sparse_rows, unit_rows
from clustering.options import Options
from clustering.semantic.grammar import judge_uses, names
from clustering.semantic.graph import Graph
from clustering.semantic.headlines import as_headlines
from clustering.semantic.holders import find_holders, find_stress
from clustering.text.corpus import Corpus
from clustering.text.labels import may_be_labels
from clustering.text.languages import ENGLISH
from clustering.text.phrases import Phrases, find_phrases
from clustering.text.scripts import join_words
from clustering.text.vocabulary import ENGLISH_WORD

MAX_LABEL_WORDS = 5
MIN_FIT = 0.08
# A phrase that is rarer than this names no folder of a long list.
DOCUMENTS_PER_USE = 2_500
MAX_CANDIDATES = 15_000
SHORT_LIST, MIXED = 60, 0.7
LENGTH_FIT = np.array([0, 1, 1.25, 1.25, 1.1, 0.9])
# A phrase that continues the same way in this share of its uses is a fragment: "Barrier Reef".
FRAGMENT_SHARE = 0.8
FRAGMENT_FIT = 0.6


@dataclass(frozen=True)
class Candidates:
    corpus: Corpus
    """As headlines, so its tokens are not quite those of the documents."""
    terms: Ints
    """Shape (candidates, MAX_LABEL_WORDS) at most, padded with -1."""
    fit: Floats
    """How good a label each would make, whatever it described."""
    holders: Sparse
    """Shape (candidates, nodes): 1 where the node holds the phrase, and less where its words lie apart."""
    stress: Sparse
    """The same shape: how often the node has the phrase, with more for a use in its title or opening."""
    name_share: Floats
    known_share: Floats
    """The share of each candidate's words that are names, and that the English lexicon has."""
    words: Sparse
    meanings: Floats
    """The candidates' two unit vectors."""
    bounds: Ints
    uses: Ints
    use_fit: Floats
    """Candidate i starts at the tokens uses[bounds[i]:bounds[i + 1]], and reads this well there."""
    shorter: Ints
    """Shape (2, candidates): what is left without the last word, and without the first; or -1."""
    least_holders: int
    """How many of a group must hold its label."""
    _substance: dict[int, set[int]] = field(default_factory=dict)

    def terms_of(self, candidate: int) -> list[int]:
        return [term for term in self.terms[candidate].tolist() if term >= 0]

    def text(self, candidate: int) -> str:
        """Return a candidate as one of its uses spells it."""
        start = self.uses[self.bounds[candidate]]
        tokens = self.corpus.tokens[start : start + len(self.terms_of(candidate))]
        return join_words(self.corpus.vocabulary.written(tokens))

    def substance(self, candidate: int) -> set[int]:
        """Return a candidate's terms but for stop words and the query's."""
        if candidate not in self._substance:
            terms = self.terms[candidate].tolist()
            self._substance[candidate] = set(filter(self.corpus.is_topical.item, terms))
        return self._substance[candidate]


def find_candidates(corpus: Corpus, graph: Graph, options: Options) -> Candidates:
    headlines = as_headlines(corpus, graph.space.boilerplate)
    corpus = headlines.corpus
    least = max(options.term_frequency_threshold, corpus.size // DOCUMENTS_PER_USE)
    in_main_language = np.bincount(corpus.document_language).max() / corpus.size
    if graph.space.meaning.is_multilingual and corpus.size <= SHORT_LIST and in_main_language <= MIXED:
        least = max(least - 1, 1)  # A word's other uses may be its translations.
    phrases = find_phrases(corpus.terms, least, MAX_LABEL_WORDS)
    phrase_of_use = np.arange(len(phrases.count), dtype=np.int32).repeat(phrases.count)
    is_name = names(corpus)
    # No label begins with a stop word.
    judged = corpus.is_content[corpus.terms[phrases.first]].repeat(phrases.count)
    use_fit = np.zeros(len(judged))
    use_fit[judged] = judge_uses(
        headlines, is_name, phrases.positions[judged], phrases.length[phrase_of_use[judged]], least
    )
    fit = np.bincount(phrase_of_use, use_fit) / phrases.count * LENGTH_FIT[phrases.length]
    fit[unfinished(corpus, phrases)] *= FRAGMENT_FIT
    fit[(phrases.count == 1) & (phrases.length > 1)] *= FRAGMENT_FIT
    chosen = np.flatnonzero(fit > MIN_FIT)
    terms = phrases.terms(chosen, corpus.terms)
    columns = graph.space.column[terms]
    usable = may_be_labels(corpus, terms, options) & (columns >= 0).any(axis=1) & ~repeats_a_word(columns)
    promise = np.where(usable, fit[chosen] * phrases.count[chosen], 0)
    usable[np.argsort(-promise, kind="stable")[MAX_CANDIDATES:]] = False
    chosen, terms, columns = chosen[usable], terms[usable], columns[usable]

    rows, places = np.nonzero(columns >= 0)
    space, present = graph.space, columns[rows, places]
    shape = (len(chosen), len(space.idf))
    telling = space.telling[present]
    weights = space.idf[present] * telling
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows].astype(np.float32)
    mean_telling = np.bincount(rows, telling) / np.bincount(rows)

    is_chosen = flag(chosen, len(phrases.count))[phrase_of_use]
    uses, use_fit, counts = phrases.positions[is_chosen], use_fit[is_chosen], phrases.count[chosen]
    is_phrase, shorter = phrases.length[chosen] > 1, shorter_phrases(phrases, chosen)
    del phrases, phrase_of_use  # A long list's holders need the room.
    candidate_of_use, node_of_use = (
        np.arange(len(chosen)).repeat(counts),
        graph.node[corpus.token_document[uses]],
    )
    return Candidates(
        corpus,
        terms,
        fit[chosen] * mean_telling,
        find_holders(graph, columns, is_phrase, candidate_of_use, node_of_use),
        find_stress(graph, headlines, uses, candidate_of_use, node_of_use),
        np.bincount(rows, is_name[terms[rows, places]]) / np.bincount(rows),
        np.bincount(rows, is_known(corpus, terms[rows, places])) / np.bincount(rows),
        sparse_rows(weights, rows, present, shape),
        unit_rows(sparse_rows(telling, rows, present, shape) @ space.vectors),
        offsets(counts),
        uses,
        use_fit,
        shorter,
        min(least, 2),
    )


def is_known(corpus: Corpus, terms: Ints) -> Flags:
    """Words of other languages get the benefit of the doubt."""
    vocabulary = corpus.vocabulary
    in_lexicon = vocabulary.form_traits[vocabulary.term_form[terms]] & ENGLISH_WORD > 0
    known: Flags = in_lexicon | (vocabulary.term_language[terms] != ENGLISH)
    return known


def unfinished(corpus: Corpus, phrases: Phrases) -> Ints:
    """Return the phrases that one and the same word mostly follows, even if that makes no label."""
    ends_in_word = corpus.is_content[corpus.terms[phrases.first + phrases.length - 1]]
    longer = np.flatnonzero((phrases.length > 2) & ends_in_word)
    shorter = phrases.by_place[phrases.length[longer] - 1, phrases.first[longer]]
    return shorter[phrases.count[longer] > FRAGMENT_SHARE * phrases.count[shorter]]


def repeats_a_word(columns: Ints) -> Flags:
    ordered = np.sort(columns, axis=1)
    return np.asarray(((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0)).any(axis=1))


def shorter_phrases(phrases: Phrases, chosen: Ints) -> Ints:
    candidate = np.full(len(phrases.count) + 1, -1)
    candidate[chosen] = np.arange(len(chosen))
    first, length = phrases.first[chosen], phrases.length[chosen]
    shorter = np.full((2, len(chosen)), -1)
    # A joiner goes with the word beside it, so a cut of one word may leave no candidate.
    for cut in range(1, 4):
        left = np.maximum(length - cut, 0)
        found = candidate[phrases.by_place[left, [first, first + np.minimum(cut, length - 1)]]]
        shorter = np.where(shorter < 0, found, shorter)
    return shorter
