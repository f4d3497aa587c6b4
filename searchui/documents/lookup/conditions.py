"""Turns a query into what a document has to hold. A question asks for most of its words, and not for all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from clustering.text.scripts import UNSPACED_RUN, normalise
from clustering.text.searching import typed_words
from clustering.text.spelling import word_key
from clustering.text.stopwords import stop_words
from searchui.documents.query import AnyOf, Not, Query, Term, parse, parts_of, wanted_terms
from searchui.documents.record import RecordFields

PUNCTUATION = "?!,;:*'‘’…¿¡。、؟"
ASKING_WORDS = frozenset("how what why when where which who whose can could should does".split())
# How many words make a question: with a question mark or an asking word, and with function words alone.
SHORTEST_QUESTION, SHORTEST_SENTENCE = 3, 5
UNSPACED_LANGUAGES = ("zh", "ja", "th")
AS_QUESTION = "This was read as a question, so a result need not have all its words. The closest come first."
AS_PLAIN_WORDS = "Fields, * and ~ do not work here, so only the words of {} were looked for."


@dataclass(frozen=True)
class AtLeast:
    count: int
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Without:
    part: "Condition"


Condition = Term | AtLeast | Without


@dataclass(frozen=True)
class Request:
    conditions: list[Condition]
    """The strictest first. The first that any document meets decides."""
    words: list[Term]
    """Those that are looked for, but for a question's function words."""
    in_words: str
    """How the query was read."""
    is_question: bool = False
    function_words: Sequence[Term] = ()
    foreign: Sequence[Term] = ()
    """The terms in some service's own syntax."""

    @property
    def required(self) -> list[Term]:
        """The words and phrases that every document found has."""
        return required_by(self.conditions[-1])

    def caveat(self, has_hits: bool) -> str:
        plain = [AS_PLAIN_WORDS.format(", ".join(map(str, self.foreign)))] if self.foreign else []
        return " ".join([AS_QUESTION, *plain] if self.is_question and has_hits else plain)


def required_by(condition: Condition) -> list[Term]:
    if isinstance(condition, AtLeast) and condition.count == len(condition.parts):
        return [term for part in condition.parts for term in required_by(part)]
    return [condition] if isinstance(condition, Term) else []


def searched_details(record: RecordFields) -> list[str]:
    """Where a query's words count, besides the title and the text."""
    return [*record.get("authors", ()), *filter(None, [record.get("venue")]), *record.get("keywords", ())]


def read_query(typed: str, languages: Collection[str]) -> Request | None:
    """None if it has no word. `languages` are those of the documents, besides English."""
    typed = normalise(typed)
    if (query := parse(typed)) is None:
        return None
    words = list(dict.fromkeys(word for term in wanted_terms(query) for word in words_of(term)))
    condition, parts = as_condition(query), parts_of(query)
    request = Request([condition], words, in_words(condition))
    if all(isinstance(part, Not) or (isinstance(part, Term) and not part.quoted) for part in parts):
        slight = function_words(words, languages)
        if len(slight) < len(words) and is_question(typed, words, slight):
            exclusions = [as_condition(part) for part in parts if isinstance(part, Not)]
            request = question(words, slight, exclusions)
    terms = [*wanted_terms(query), *wanted_terms(query, wanted=False)]
    return replace(request, foreign=[each for each in terms if each.field or each.suffix or "*" in each.text])


def words_of(term: Term) -> list[Term]:
    if term.quoted:
        return [Term(term.text, quoted=True)]
    return [Term(word) for word in typed_words(term.text.rstrip(f".{PUNCTUATION}").lstrip(PUNCTUATION))]


def as_condition(query: Query) -> Condition:
    if isinstance(query, Term):
        return all_of(words_of(query))
    if isinstance(query, Not):
        return Without(as_condition(query.part))
    parts = [as_condition(part) for part in query.parts]
    return AtLeast(1, tuple(parts)) if isinstance(query, AnyOf) else all_of(parts)


def all_of(parts: Sequence[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else AtLeast(len(parts), tuple(parts))


def function_words(words: Sequence[Term], languages: Collection[str]) -> list[Term]:
    """By the one language that has most of them, since German's "war" is a subject in English."""
    if len(words) < SHORTEST_QUESTION:
        return []
    unspaced = UNSPACED_LANGUAGES if any(UNSPACED_RUN.match(word.text) for word in words) else ()
    lists = map(stop_words, ["en", *sorted(languages), *unspaced])
    plain = [word for word in words if len(word.text) == 1 or not word.text.isupper()]  # WHO and IT are names
    return max(([word for word in plain if word_key(word.text) in known] for known in lists), key=len)


def is_question(typed: str, words: Sequence[Term], slight: Sequence[Term]) -> bool:
    if len(words) >= SHORTEST_SENTENCE and len(slight) >= 2:
        return True
    is_asked = typed.rstrip().endswith(("?", "؟")) or word_key(words[0].text) in ASKING_WORDS
    return is_asked and bool(slight)


def question(words: list[Term], slight: list[Term], exclusions: list[Condition]) -> Request:
    """A document needs most of the telling words, or half of them and most of all the words.

    If none has that, half of the telling words will do.
    """
    telling = tuple(word for word in words if word not in slight)
    half, most = max(len(telling) // 2, 1), len(telling) // 2 + 1
    alike = all_of([AtLeast((len(telling) + 1) // 2, telling), AtLeast(len(words) // 2 + 1, tuple(words))])
    choices = [AtLeast(1, (AtLeast(most, telling), alike)), AtLeast(half, telling)]
    said = [f"most of ({' '.join(word.text for word in words)})", *map(in_words, exclusions)]
    conditions = [all_of([choice, *exclusions]) for choice in choices]
    return Request(conditions, list(telling), " AND ".join(said), is_question=True, function_words=slight)


def in_words(condition: Condition, inside: bool = False) -> str:
    if isinstance(condition, Term):
        return str(condition)
    if isinstance(condition, Without):
        return f"NOT {in_words(condition.part, inside=True)}"
    sign = " OR " if condition.count == 1 else " AND "
    text = sign.join(in_words(part, inside=True) for part in condition.parts)
    return f"({text})" if inside else text
