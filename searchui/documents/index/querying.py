"""Turns a condition into tantivy's query."""

from collections.abc import Iterable, Sequence

import tantivy
from tantivy import Occur, Query

from clustering.text.searching import plain_texts
from searchui.documents.index.analysis import analyzer, stem_terms
from searchui.documents.lookup.conditions import Condition, Request, Without
from searchui.documents.query import Term

FIELD_BOOSTS = {"title": 2.0, "text": 1.0, "details": 1.0, "variants": 0.5, "stems": 0.5}
# More than BM25 gives a question, so that a document with one more of its telling words comes first.
WORD_SCORE = 1000.0


class Querier:
    def __init__(self, schema: tantivy.Schema, fields: Sequence[str], languages: Sequence[str]) -> None:
        self.schema, self.fields, self.languages = schema, fields, languages

    def ranked(self, condition: Condition, request: Request) -> Query:
        if not request.is_question:
            return self.meeting(condition)
        telling = list(map(self.any_spelling, request.words))
        scores = [
            *telling,
            *(Query.const_score_query(word, WORD_SCORE) for word in telling),
            *map(self.any_spelling, request.function_words),
        ]
        return unscored(self.meeting(condition), any_of(scores))

    def meeting(self, condition: Condition) -> Query:
        if isinstance(condition, Term):
            return self.any_spelling(condition)
        if isinstance(condition, Without):
            everything = Query.const_score_query(Query.all_query(), 0)
            return Query.boolean_query(
                [(Occur.Must, everything), (Occur.MustNot, self.meeting(condition.part))]
            )
        parts = list(map(self.meeting, condition.parts))
        if condition.count == len(parts):
            return Query.boolean_query([(Occur.Must, part) for part in parts])
        return Query.boolean_query([(Occur.Should, part) for part in parts], condition.count)

    def any_spelling(self, term: Term) -> Query:
        spellings = [analyzer().analyze(spelling) for spelling in plain_texts(term.text)]
        queries = [self.match(field, terms) for terms in spellings if terms for field in self.fields]
        stems = filter(None, (stem_terms(term.text, code) for code in self.languages))
        # Only the best counts, or a text would rank higher for being stemmed in several languages.
        return any_of([*queries, Query.disjunction_max_query([self.match("stems", each) for each in stems])])

    def match(self, field: str, terms: list[str]) -> Query:
        if len(terms) == 1:
            query = Query.term_query(self.schema, field, terms[0])
        else:
            query = Query.phrase_query(self.schema, field, [*terms])
        return Query.boost_query(query, FIELD_BOOSTS[field])


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def unscored(wanted: Query, scores: Query) -> Query:
    """The documents of `wanted`, in the order of `scores`."""
    return Query.boolean_query([(Occur.Must, Query.const_score_query(wanted, 0)), (Occur.Should, scores)])
