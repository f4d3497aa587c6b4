"""The documents as integer arrays, with the query and the word lists in the same terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np

from clustering.arrays import Flags, Ints, offsets, starts_a_run
from clustering.memo import once
from clustering.model import Document
from clustering.text.abridging import first_characters, first_tokens
from clustering.text.cleaning.notices import without_stock_endings
from clustering.text.identification import well_used
from clustering.text.languages import LANGUAGE_CODES
from clustering.text.query_spellings import read_query_spellings
from clustering.text.suffixes import stable_order
from clustering.text.synonyms import merge_synonyms, split_group
from clustering.text.tokens import END_ID, tokenize
from clustering.text.vocabulary import DESCRIPTIONS, Vocabulary, build_vocabulary

Terms = tuple[int, ...]


class WordOptions(Protocol):
    """The options that bear on words. `clustering.Options` describes them."""

    @property
    def language(self) -> str: ...
    @property
    def stop_words(self) -> Sequence[str]: ...
    @property
    def stop_labels(self) -> Sequence[str]: ...
    @property
    def pinned_labels(self) -> Sequence[str]: ...
    @property
    def synonyms(self) -> Sequence[str]: ...


class Postings(NamedTuple):
    """One entry for each document and each term in it but the stop words, by document and then term."""

    document: Ints
    term: Ints
    frequency: Ints
    first_token: Ints


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    tokens: Ints
    """Forms: each document's title, END, its snippet, END."""
    document_language: Ints
    """Indexes into LANGUAGE_CODES."""
    query_terms: Terms
    stop_labels: frozenset[Terms]
    pinned_labels: dict[Terms, str]
    preferred_names: dict[int, str]
    """How to write the term that stands for a group of synonyms."""

    @property
    def size(self) -> int:
        return len(self.document_language)

    @property
    def term_count(self) -> int:
        return len(self.vocabulary.term_form)

    @once
    def terms(self) -> Ints:
        """Each token's term, or -1 at a boundary."""
        return self.vocabulary.form_term.take(self.tokens)

    @once
    def token_field(self) -> Ints:
        return field_numbers(self.tokens)

    @once
    def token_document(self) -> Ints:
        return self.token_field >> 1

    @once
    def in_title(self) -> Flags:
        return (self.token_field & 1 ^ 1).astype(bool)

    @once
    def is_content(self) -> Flags:
        """For each term, whether it is no stop word. One more entry, False, serves the index -1."""
        return np.append(~self.vocabulary.term_is_stop, False)

    @once
    def is_topical(self) -> Flags:
        """Like `is_content`, but False for the query's words too."""
        topical = self.is_content.copy()
        topical[list(self.query_terms)] = False
        return topical

    @once
    def postings(self) -> Postings:
        positions = self.is_content.take(self.terms).nonzero()[0]
        keys = self.token_document.take(positions) * np.int64(self.term_count) + self.terms.take(positions)
        order, ordered = stable_order(keys)
        is_first = starts_a_run(ordered)
        first = positions.take(order.compress(is_first))
        counts = np.bincount(is_first.cumsum())[1:]
        return Postings(self.token_document.take(first), self.terms.take(first), counts, first)

    @once
    def posting_bounds(self) -> Ints:
        """Where each document's postings start, and where the last one's end."""
        return offsets(np.bincount(self.postings.document, minlength=self.size))

    @once
    def document_frequency(self) -> Ints:
        return np.bincount(self.postings.term, minlength=self.term_count)

    @property
    def languages(self) -> list[str]:
        sizes = np.bincount(self.document_language)
        return [LANGUAGE_CODES[index] for index in np.argsort(-sizes, kind="stable") if sizes[index]]

    @once
    def dictionary_languages(self) -> list[int]:
        """The languages other than English that enough documents are in to load their dictionaries."""
        return well_used(self.document_language)

    def content_terms(self, terms: Sequence[int]) -> Terms:
        return tuple(term for term in terms if self.is_content[term])

    def with_query(self, terms: Sequence[int]) -> Self:
        """Add these terms to the query. What was worked out and does not depend on it is kept."""
        wider = replace(self, query_terms=(*self.query_terms, *terms))
        vars(wider).update(
            {name: vars(self)[name] for name in vars(self).keys() - vars(wider).keys() - {"is_topical"}}
        )
        return wider


def field_numbers(tokens: Ints) -> Ints:
    """Number the texts, each with the END that follows it."""
    ends = (tokens == END_ID).nonzero()[0]
    sizes = ends + 1
    sizes[1:] = ends[1:] - ends[:-1]
    return np.arange(len(ends), dtype=np.int32).repeat(sizes)


def split_entries(tokens: Ints, texts: int) -> tuple[Ints, list[Ints]]:
    """Return the tokens of the first `texts` texts, and those of each one after them."""
    ends = ((tokens == END_ID).nonzero()[0][texts - 1 :] + 1).tolist()
    return tokens[: ends[0]], [tokens[start:end] for start, end in pairwise(ends)]


def preprocess_sorted(documents: Sequence[Document], query: str, options: WordOptions) -> tuple[Corpus, Ints]:
    """Sort by content, so that input order never matters. Also return each document's input position."""
    texts = [(document.title or "", document.snippet or "") for document in documents]
    positions = sorted(range(len(texts)), key=texts.__getitem__)
    return preprocess([texts[position] for position in positions], query or "", options), np.array(positions)


def preprocess(documents: Sequence[tuple[str, str]], query: str, options: WordOptions) -> Corpus:
    """Run the paper's step 1 on at least one pair of title and snippet."""
    groups = [split_group(group) for group in options.synonyms]
    stop_labels = [label for label in options.stop_labels if "*" not in label]
    # The query and the lists are read along with the documents, so that they get the same stems.
    entries = [query, *options.stop_words, *stop_labels, *options.pinned_labels]
    entries += [name for group in groups for name in group]
    texts = first_characters([text for document in without_stock_endings(documents) for text in document])
    forms, tokens = tokenize(texts + entries, options.language)
    tokens = first_tokens(tokens, END_ID, len(texts))  # short words make many of few characters

    own, (query_forms, *_) = split_entries(tokens, len(texts))
    described = DESCRIPTIONS.read(forms)
    vocabulary, languages = build_vocabulary(
        forms, described, own, field_numbers(own) >> 1, len(documents), options.language
    )

    vocabulary, tokens, respelt = read_query_spellings(vocabulary, tokens, query_forms, described["folded"])

    def read_entries() -> tuple[Ints, dict[str, Terms]]:
        own, rest = split_entries(tokens, len(texts))
        terms = (tuple(t for t in vocabulary.form_term[part].tolist() if t >= 0) for part in rest)
        return own, dict(zip(entries, terms, strict=True))

    own, terms_of = read_entries()
    preferred_names: dict[int, str] = {}
    if groups:
        vocabulary, tokens, preferred_names = merge_synonyms(vocabulary, tokens, groups, terms_of)
        own, terms_of = read_entries()
    is_stop = vocabulary.term_is_stop.copy()
    is_stop[[term for word in options.stop_words for term in terms_of[word]]] = True
    return Corpus(
        replace(vocabulary, term_is_stop=is_stop),
        own,
        languages,
        (*terms_of[query], *respelt),
        frozenset(terms_of[label] for label in stop_labels),
        {terms_of[label]: label for label in options.pinned_labels if terms_of[label]},
        preferred_names,
    )
